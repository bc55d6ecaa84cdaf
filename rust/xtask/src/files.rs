//! Sets of files, and writing them out without touching those that are already right.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

/// File contents by relative path, with forward slashes on every platform.
pub type Tree = BTreeMap<String, Vec<u8>>;

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(String::from_utf8_lossy(&read(path)?).into_owned())
}

/// The files below `folder`, sorted, less hidden folders such as `.godot`. A missing folder has none.
pub fn list(folder: &Path) -> Result<Vec<String>> {
    let is_hidden = |entry: &DirEntry| {
        entry.file_type().is_dir() && entry.file_name().as_encoded_bytes().starts_with(b".")
    };
    let mut found = Vec::new();
    if folder.is_dir() {
        for entry in WalkDir::new(folder).min_depth(1).into_iter().filter_entry(|entry| !is_hidden(entry)) {
            let entry = entry.with_context(|| format!("cannot list {}", folder.display()))?;
            if !entry.file_type().is_dir() {
                found.push(entry.path().strip_prefix(folder)?.to_string_lossy().replace(MAIN_SEPARATOR, "/"));
            }
        }
    }
    found.sort();
    Ok(found)
}

/// Reads the files below `folder` that `wanted` accepts.
pub fn read_tree(folder: &Path, wanted: impl Fn(&str) -> bool) -> Result<Tree> {
    let names = list(folder)?.into_iter().filter(|name| wanted(name));
    names.map(|name| read(&folder.join(&name)).map(|bytes| (name, bytes))).collect()
}

pub fn under(folder: &str, tree: Tree) -> Tree {
    tree.into_iter().map(|(name, bytes)| (format!("{folder}/{name}"), bytes)).collect()
}

/// Gives `path` these contents and says whether that changed it. The file is replaced by a rename,
/// because writing into a library that a running editor has mapped crashes the editor.
pub fn write(path: &Path, contents: &[u8]) -> Result<bool> {
    if fs::read(path).is_ok_and(|old| old == contents) {
        return Ok(false);
    }
    let folder = create_folder(path.with_file_name(""))?;
    // Made as any other file is, since a temporary one would be readable by its owner alone.
    tempfile::Builder::new()
        .make_in(folder, |temporary| File::create_new(temporary))
        .and_then(|mut file| file.write_all(contents).and_then(|()| Ok(file.persist(path)?)))
        .with_context(|| format!("cannot write {}", path.display()))?;
    Ok(true)
}

/// Writes `tree` below `folder` and returns the names that changed.
pub fn write_tree(folder: &Path, tree: &Tree) -> Result<Vec<String>> {
    let mut changed = Vec::new();
    for (name, contents) in tree {
        if write(&folder.join(name), contents)? {
            changed.push(name.clone());
        }
    }
    Ok(changed)
}

/// As [`write_tree`], and deletes all else but what Godot generates beside the files of `tree`.
pub fn mirror(folder: &Path, tree: &Tree) -> Result<Vec<String>> {
    let mut changed = Vec::new();
    for name in list(folder)? {
        let source = name.strip_suffix(".uid").or(name.strip_suffix(".import")).unwrap_or(&name);
        if !tree.contains_key(&name) && !tree.contains_key(source) {
            remove(&folder.join(&name))?;
            changed.push(name);
        }
    }
    changed.extend(write_tree(folder, tree)?);
    Ok(changed)
}

/// Deletes a file or a whole folder, if it is there.
pub fn remove(path: &Path) -> Result<()> {
    match fs::symlink_metadata(path) {
        Ok(found) if found.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(_) => Ok(()),
    }
    .with_context(|| format!("cannot delete {}", path.display()))
}

pub fn create_folder(path: PathBuf) -> Result<PathBuf> {
    fs::create_dir_all(&path).with_context(|| format!("cannot create {}", path.display()))?;
    Ok(path)
}

/// Keeps other runs of xtask out of `folder` until the result is dropped.
pub fn lock(folder: &Path) -> Result<File> {
    let path = create_folder(folder.to_path_buf())?.join("lock");
    let file = File::create(&path).with_context(|| format!("cannot create {}", path.display()))?;
    if file.try_lock().is_err() {
        eprintln!("Waiting for another xtask to finish with {}", folder.display());
        file.lock().with_context(|| format!("cannot lock {}", path.display()))?;
    }
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tree(files: &[(&str, &str)]) -> Tree {
        files.iter().map(|(name, text)| (name.to_string(), text.as_bytes().to_vec())).collect()
    }

    #[test]
    fn mirror_reports_changes_and_keeps_what_godot_generated() {
        let folder = tempfile::tempdir().unwrap();
        let before = [("a/kept.gd", "1"), ("a/kept.gd.uid", ""), ("edited.gd", "1"), ("gone.svg", "")];
        write_tree(folder.path(), &tree(&before)).unwrap();
        write_tree(folder.path(), &tree(&[("gone.svg.import", ""), (".godot/cache", "")])).unwrap();

        let after = tree(&[("a/kept.gd", "1"), ("edited.gd", "2"), ("new.gd", "")]);
        let changed = mirror(folder.path(), &after).unwrap();

        assert_eq!(changed, ["gone.svg", "gone.svg.import", "edited.gd", "new.gd"]);
        assert_eq!(list(folder.path()).unwrap(), ["a/kept.gd", "a/kept.gd.uid", "edited.gd", "new.gd"]);
        assert!(folder.path().join(".godot/cache").exists());
        assert!(mirror(folder.path(), &after).unwrap().is_empty());
    }

    #[test]
    fn a_replaced_file_is_not_written_into() {
        let folder = tempfile::tempdir().unwrap();
        let (library, loaded) = (folder.path().join("library"), folder.path().join("loaded"));
        write(&library, b"old").unwrap();
        fs::hard_link(&library, &loaded).unwrap();
        write(&library, b"new").unwrap();
        assert_eq!(read(&library).unwrap(), b"new");
        assert_eq!(read(&loaded).unwrap(), b"old");
    }
}

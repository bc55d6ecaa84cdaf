//! Zip files.

use std::fs::File;
use std::io::{Cursor, Read, Write};
use std::path::Path;

use anyhow::Result;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

use crate::addon;
use crate::files::Tree;

/// The same files always give the same bytes.
pub fn pack(tree: &Tree) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options =
        SimpleFileOptions::default().last_modified_time(DateTime::default()).unix_permissions(0o644);
    for (name, contents) in tree {
        zip.start_file(name, options)?;
        zip.write_all(contents)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// By path within the addon.
pub fn addon_in(path: &Path) -> Result<Tree> {
    let mut zip = ZipArchive::new(File::open(path)?)?;
    let mut tree = Tree::new();
    for index in 0..zip.len() {
        let mut entry = zip.by_index(index)?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        if let Some(name) = name.strip_prefix(&format!("{}/", addon::FOLDER)).filter(|_| entry.is_file()) {
            entry.read_to_end(tree.entry(name.into()).or_default())?;
        }
    }
    Ok(tree)
}

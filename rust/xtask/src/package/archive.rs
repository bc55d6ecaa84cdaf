//! Zip files.

use std::fs::File;
use std::io::{Cursor, Read, Write};
use std::path::Path;

use anyhow::Result;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipArchive, ZipWriter};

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

pub fn unpack(path: &Path) -> Result<Tree> {
    let mut zip = ZipArchive::new(File::open(path)?)?;
    let mut tree = Tree::new();
    for index in 0..zip.len() {
        let mut entry = zip.by_index(index)?;
        if entry.is_file() {
            let mut contents = Vec::new();
            entry.read_to_end(&mut contents)?;
            tree.insert(String::from_utf8_lossy(entry.name_raw()).into_owned(), contents);
        }
    }
    Ok(tree)
}

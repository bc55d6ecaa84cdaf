//! The licences of the crates that are linked into the libraries.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use cargo_metadata::MetadataCommand;

use crate::{cargo, files, process, workspace};

pub const NAME: &str = "THIRD-PARTY-NOTICES.txt";

/// godot-rust's crates are published without their licence's text.
const MPL_2: &str = include_str!("licences/MPL-2.0.txt");
const PREFACE: &str = "\
Sightline's libraries include the crates below, unmodified. Each crate's source is at the address beside its name.
They also include the parts of their toolchains that are named further down.
";
/// What a toolchain links in: its name, the systems for which it does, and its licence.
const RUNTIMES: [(&str, &[&str], &str); 4] = [
    (
        "the Rust standard library, with addr2line, adler2, cfg-if, compiler_builtins, gimli, hashbrown, libc, memchr, \
         miniz_oxide, object and rustc-demangle",
        &["linux", "windows", "macos", "web", "android"],
        include_str!("licences/rust.txt"),
    ),
    (
        "LLVM's libunwind and compiler-rt",
        &["linux", "windows", "macos", "web", "android"],
        include_str!("licences/libunwind.txt"),
    ),
    ("Zig's compiler runtime", &["linux", "windows"], include_str!("licences/zig.txt")),
    ("the mingw-w64 runtime", &["windows"], include_str!("licences/mingw-w64.txt")),
];

pub fn generate<'a>(libraries: impl Iterator<Item = &'a String> + Clone) -> Result<String> {
    let metadata = MetadataCommand::new().current_dir(workspace::root()).exec()?;
    // The metadata's own graph has the features of the whole workspace, and so more crates than are linked.
    let mut tree = cargo::command("tree");
    tree.args(["--package=sightline", "--edges=normal,no-proc-macro", "--target=all", "--prefix=none"]);
    let tree = process::stdout(&mut tree)?;
    let linked: BTreeSet<(&str, &str)> = tree
        .lines()
        .filter_map(|line| line.split(' ').next().zip(line.split(' ').nth(1)?.strip_prefix('v')))
        .collect();

    let mut notices = PREFACE.to_owned();
    let mut users_by_text = BTreeMap::<String, Vec<&str>>::new();
    for package in &metadata.packages {
        let (name, version) = (package.name.as_str(), package.version.to_string());
        // The workspace's own crates have no source.
        if package.source.is_none() || !linked.contains(&(name, &version)) {
            continue;
        }
        let licence = package.license.as_deref().unwrap_or_default();
        notices +=
            &format!("\n{name} {version} ({licence}) {}", package.repository.as_deref().unwrap_or_default());
        let folder = package.manifest_path.with_file_name("");
        for text in texts(folder.as_std_path(), licence).with_context(|| format!("the licence of {name}"))? {
            users_by_text.entry(text).or_default().push(name);
        }
    }
    for (name, text) in runtimes(libraries) {
        users_by_text.entry(text.trim_end().into()).or_default().push(name);
    }
    for (text, users) in users_by_text {
        notices += &format!("\n\n{}\nFor {}:\n\n{text}", "=".repeat(80), users.join(", "));
    }
    Ok(notices + "\n")
}

fn runtimes<'a>(
    libraries: impl Iterator<Item = &'a String> + Clone,
) -> impl Iterator<Item = (&'static str, &'static str)> {
    let is_built_for = move |os: &&str| libraries.clone().any(|name| name.contains(&format!(".{os}.")));
    RUNTIMES
        .into_iter()
        .filter(move |(_, systems, _)| systems.iter().any(&is_built_for))
        .map(|(name, _, text)| (name, text))
}

fn texts(folder: &Path, licence: &str) -> Result<Vec<String>> {
    let is_licence = |name: &str| {
        let name = name.to_uppercase();
        ["LICENSE", "LICENCE", "COPYING", "NOTICE", "UNLICENSE"].iter().any(|start| name.starts_with(start))
    };
    let shipped = files::read_tree(folder, is_licence)?;
    let mut texts: Vec<String> =
        shipped.values().map(|text| String::from_utf8_lossy(text).into_owned()).collect();
    if texts.is_empty() {
        ensure!(licence == "MPL-2.0", "the crate holds no text of \"{licence}\"");
        texts.push(MPL_2.into());
    }
    Ok(texts.iter().map(|text| text.replace("\r\n", "\n").trim_end().to_owned()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_runtime_is_named_only_where_a_library_has_it() {
        let has_mingw =
            |name: &str| runtimes([name.to_owned()].iter()).any(|(name, _)| name.contains("mingw"));
        assert!(has_mingw("bin/sightline.windows.arm64.dll") && !has_mingw("bin/sightline.web.wasm"));
    }

    #[test]
    fn a_crate_is_never_shipped_without_its_licence() {
        let folder = tempfile::tempdir().unwrap();
        assert!(texts(folder.path(), "MIT").is_err());
        assert!(
            texts(folder.path(), "MPL-2.0").unwrap()[0].starts_with("Mozilla Public License Version 2.0")
        );
        files::write(&folder.path().join("License-MIT"), b"Copyright\r\nsomeone\r\n").unwrap();
        assert_eq!(texts(folder.path(), "MIT").unwrap(), ["Copyright\nsomeone"]);
    }
}

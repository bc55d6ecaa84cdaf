//! `package` and `install`: the addon as users get it.

pub mod archive;
pub mod notices;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::files::{self, Tree};
use crate::library::{self, Flavour, Profile};
use crate::{addon, process, project, workspace};

const MACOS_TARGETS: [&str; 2] = ["aarch64-apple-darwin", "x86_64-apple-darwin"];

#[derive(clap::Args, Default)]
pub struct Options {
    /// Add the libraries from zips that this command wrote on other platforms
    #[arg(long, value_name = "ZIP", num_args = 1..)]
    merge: Vec<PathBuf>,
    /// Build nothing, and take every library from --merge
    #[arg(long, requires = "merge", conflicts_with = "universal")]
    no_build: bool,
    /// On macOS, build for both Apple and Intel processors
    #[arg(long)]
    universal: bool,
}

/// Writes the zip and returns its path.
pub fn run(options: &Options) -> Result<PathBuf> {
    ensure!(!options.universal || cfg!(target_os = "macos"), "--universal works only on macOS");
    let mut libraries = Tree::new();
    for zip in &options.merge {
        libraries.extend(libraries_in(zip).with_context(|| format!("cannot merge {}", zip.display()))?);
    }
    if !options.no_build {
        libraries.extend(build(options.universal)?);
    }
    let zip = workspace::path(&format!("target/dist/sightline-{}.zip", env!("CARGO_PKG_VERSION")));
    files::write(&zip, &archive::pack(&release(libraries)?)?)?;
    Ok(zip)
}

pub fn install(project: &Path) -> Result<()> {
    ensure!(
        project.join("project.godot").is_file(),
        "{} is not a Godot project: it has no project.godot",
        project.display()
    );
    files::write_tree(project, &release(build(false)?)?)?;
    project::register_extension(project)?;
    println!("Installed Sightline in {}", project.join(addon::FOLDER).display());
    Ok(())
}

/// All that goes into a user's project, by its path there.
fn release(libraries: Tree) -> Result<Tree> {
    let mut addon = addon::assemble(libraries)?;
    addon.insert(notices::NAME.into(), notices::generate()?.into_bytes());
    Ok(files::under(addon::FOLDER, addon))
}

fn build(universal: bool) -> Result<Tree> {
    let mut libraries = Tree::new();
    for flavour in [Flavour::Editor, Flavour::Game] {
        let path = if universal {
            build_universal(flavour)?
        } else {
            library::build(Profile::Release, flavour, None)?
        };
        libraries.insert(library::name(flavour), files::read(&path)?);
    }
    Ok(libraries)
}

fn build_universal(flavour: Flavour) -> Result<PathBuf> {
    let joined = files::create_folder(workspace::path("target/universal"))?.join("libsightline.dylib");
    let mut lipo = Command::new("lipo");
    lipo.args(["-create", "-output"]).arg(&joined);
    for target in MACOS_TARGETS {
        lipo.arg(library::build(Profile::Release, flavour, Some(target))?);
    }
    process::run(&mut lipo)?;
    // The linker signs only the Apple half, and a library that is half signed does not verify.
    process::run(Command::new("codesign").args(["--force", "--sign", "-"]).arg(&joined))?;
    Ok(joined)
}

fn libraries_in(zip: &Path) -> Result<Tree> {
    let folder = format!("{}/", addon::FOLDER);
    let libraries: Tree = archive::unpack(zip)?
        .into_iter()
        .filter_map(|(name, contents)| Some((name.strip_prefix(&folder)?.to_owned(), contents)))
        .filter(|(name, _)| name.starts_with("bin/"))
        .collect();
    ensure!(!libraries.is_empty(), "it holds no libraries");
    Ok(libraries)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_that_is_no_project_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        assert!(install(folder.path()).unwrap_err().to_string().ends_with("it has no project.godot"));
        assert!(files::list(folder.path()).unwrap().is_empty());
    }

    #[test]
    fn only_libraries_are_merged() {
        let folder = tempfile::tempdir().unwrap();
        let zip = folder.path().join("other.zip");
        let merged = |names: &[&str]| {
            let tree = names.iter().map(|name| (name.to_string(), b"x".to_vec())).collect();
            files::write(&zip, &archive::pack(&files::under(addon::FOLDER, tree)).unwrap()).unwrap();
            libraries_in(&zip)
        };
        assert_eq!(
            merged(&["bin/a.dll", "README.md"]).unwrap(),
            Tree::from([("bin/a.dll".into(), b"x".into())])
        );
        assert!(merged(&["README.md"]).is_err());
    }
}

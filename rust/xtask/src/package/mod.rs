//! `package` and `install`: the addon as users get it.

pub mod archive;
pub mod notices;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::files::{self, Tree};
use crate::library::{self, Flavour, Profile};
use crate::{addon, manifest, process, project, workspace};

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
    let zip = workspace::path(&format!("target/dist/sightline-{}.zip", env!("CARGO_PKG_VERSION")));
    write(options, &zip).map(|()| zip)
}

pub fn write(options: &Options, zip: &Path) -> Result<()> {
    ensure!(!options.universal || cfg!(target_os = "macos"), "--universal works only on macOS");
    let mut libraries = Tree::new();
    for zip in &options.merge {
        libraries.extend(libraries_in(zip).with_context(|| format!("cannot merge {}", zip.display()))?);
    }
    if !options.no_build {
        libraries.extend(build(options.universal)?);
    }
    files::write(zip, &archive::pack(&release(libraries)?)?).map(drop)
}

pub fn install(project: &Path) -> Result<()> {
    ensure!(
        project.join("project.godot").is_file(),
        "{} is not a Godot project: it has no project.godot",
        project.display()
    );
    let libraries = build(false)?;
    let left_out = libraries_left_out(project, &libraries);
    files::write_tree(project, &release(libraries)?)?;
    project::register_extension(project)?;
    println!("Installed Sightline in {}", project.join(addon::FOLDER).display());
    if !left_out.is_empty() {
        println!(
            "These libraries are of another build, so the manifest no longer lists them: {}.\n\
             To export to their platforms, unzip a release or one made with `cargo xtask package --merge`.",
            left_out.join(", ")
        );
    }
    Ok(())
}

/// Those that a project's manifest lists now, and that `libraries` do not replace.
fn libraries_left_out(project: &Path, libraries: &Tree) -> Vec<String> {
    let listed = files::read_text(&project.join(addon::FOLDER).join(manifest::NAME)).unwrap_or_default();
    let left_out = manifest::libraries(&listed).into_iter().filter(|name| !libraries.contains_key(*name));
    left_out.map(String::from).collect()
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
    fn installing_over_a_release_names_the_libraries_that_it_unlists() {
        let folder = tempfile::tempdir().unwrap();
        let ours = Tree::from([("bin/a.so".into(), Vec::new())]);
        assert!(libraries_left_out(folder.path(), &ours).is_empty());
        let listed = b"[libraries]\nlinux = \"bin/a.so\"\nwindows = \"bin/a.dll\"\n";
        files::write(&folder.path().join(addon::FOLDER).join(manifest::NAME), listed).unwrap();
        assert_eq!(libraries_left_out(folder.path(), &ours), ["bin/a.dll"]);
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

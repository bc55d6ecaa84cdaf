//! `package` and `install`: the addon as users get it.

pub mod archive;
pub mod notices;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::cross::{self, Target};
use crate::files::{self, Tree};
use crate::library::{self, Profile};
use crate::{addon, manifest, process, project, workspace};

const VERSION_FILE: &str = "VERSION";

#[derive(clap::Args, Default)]
pub struct Options {
    /// Build for Linux, Windows, macOS and the web. On Linux x86-64 only; fetches its own toolchains
    #[arg(long, conflicts_with_all = ["no_build", "universal"])]
    all: bool,
    /// Build for some platforms in the same way; may be repeated
    #[arg(long, value_name = "TARGET", value_delimiter = ',', num_args = 1.., conflicts_with_all = ["no_build", "universal"])]
    target: Vec<Target>,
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

pub fn default_zip() -> PathBuf {
    workspace::path(&format!("target/dist/sightline-{}.zip", addon::VERSION))
}

/// Writes the zip and returns its path.
pub fn run(options: &Options) -> Result<PathBuf> {
    ensure!(!options.universal || cfg!(target_os = "macos"), "--universal works only on macOS");
    let mut libraries = Tree::new();
    for zip in &options.merge {
        libraries.extend(libraries_in(zip).with_context(|| format!("cannot merge {}", zip.display()))?);
    }
    let targets: BTreeSet<_> =
        Target::all().filter(|_| options.all).chain(options.target.iter().copied()).collect();
    if !targets.is_empty() {
        libraries.extend(cross::build(&Vec::from_iter(targets))?);
    } else if !options.no_build {
        libraries.extend(build(Profile::Release, options.universal)?);
    }
    write(libraries, &default_zip()).map(|()| default_zip())
}

pub fn write(libraries: Tree, zip: &Path) -> Result<()> {
    files::write(zip, &archive::pack(&release(libraries)?)?).map(drop)
}

pub fn install(project: &Path) -> Result<()> {
    ensure!(
        project.join("project.godot").is_file(),
        "{} is not a Godot project: it has no project.godot",
        project.display()
    );
    let libraries = build(Profile::Release, false)?;
    let left_out = libraries_left_out(project, &libraries);
    files::write_tree(project, &release(libraries)?)?;
    project::register_extension(project)?;
    println!("Installed Sightline in {}", project.join(addon::FOLDER).display());
    if !left_out.is_empty() {
        println!(
            "These libraries are of another build, so the manifest no longer lists them: {}.\n\
             To export to their platforms, unzip a release or one made with `cargo xtask package --all`.",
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
    let notices = notices::generate(libraries.keys())?;
    let mut addon = addon::assemble(libraries)?;
    addon.insert(notices::NAME.into(), notices.into_bytes());
    addon.insert(VERSION_FILE.into(), format!("{}\n", addon::VERSION).into_bytes());
    addon.insert("CHANGELOG.md".into(), files::read(&workspace::path("CHANGELOG.md"))?);
    Ok(files::under(addon::FOLDER, addon))
}

/// For this machine.
pub fn build(profile: Profile, universal: bool) -> Result<Tree> {
    let path = if universal { build_universal()? } else { library::build(profile, None)? };
    Ok(Tree::from([(library::name(), files::read(&path)?)]))
}

fn build_universal() -> Result<PathBuf> {
    let joined = files::create_folder(workspace::path("target/universal"))?.join("libsightline.dylib");
    let mut lipo = Command::new("lipo");
    lipo.args(["-create", "-output"]).arg(&joined);
    for target in Target::Macos.triples() {
        lipo.arg(library::build(Profile::Release, Some(target))?);
    }
    process::run(&mut lipo)?;
    // The linker signs only the Apple half, and a library that is half signed does not verify.
    process::run(Command::new("codesign").args(["--force", "--sign", "-"]).arg(&joined))?;
    Ok(joined)
}

fn libraries_in(zip: &Path) -> Result<Tree> {
    let mut libraries = archive::addon_in(zip)?;
    let version = libraries.get(VERSION_FILE).with_context(|| format!("it has no {VERSION_FILE}"))?;
    let version = String::from_utf8_lossy(version).trim().to_owned();
    libraries.retain(|name, _| name.starts_with("bin/"));
    ensure!(!libraries.is_empty(), "it holds no libraries");
    ensure!(version == addon::VERSION, "it is of version {version}, and this is {}", addon::VERSION);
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

    fn merged(names: &[&str], version: Option<&str>) -> Result<Tree> {
        let folder = tempfile::tempdir().unwrap();
        let mut tree: Tree = names.iter().map(|name| (name.to_string(), b"x".to_vec())).collect();
        tree.extend(version.map(|version| (VERSION_FILE.into(), format!("{version}\r\n").into())));
        files::write(&folder.path().join("other.zip"), &archive::pack(&files::under(addon::FOLDER, tree))?)?;
        libraries_in(&folder.path().join("other.zip"))
    }

    #[test]
    fn only_libraries_are_merged() {
        let libraries = merged(&["bin/a.dll", "README.md"], Some(addon::VERSION)).unwrap();
        assert_eq!(libraries, Tree::from([("bin/a.dll".into(), b"x".into())]));
        assert!(merged(&["README.md"], Some(addon::VERSION)).is_err());
    }

    #[test]
    fn a_zip_of_another_version_is_not_merged() {
        let error = |version| merged(&["bin/a.dll"], version).unwrap_err().to_string();
        assert_eq!(error(Some("9.9.9")), format!("it is of version 9.9.9, and this is {}", addon::VERSION));
        assert_eq!(error(None), format!("it has no {VERSION_FILE}"));
    }
}

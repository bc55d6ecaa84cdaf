//! `reference`: docs/reference, from the help that the editor shows.

mod markup;
mod page;

use anyhow::{Context, Result, ensure};

use crate::files::{self, Tree};
use crate::godot::Godot;
use crate::godot::launch::Display;
use crate::library::{self, Profile};
use crate::project::CHORE_LIMIT;
use crate::stage::{self, Stage};
use crate::{addon, log, manifest, workspace};

const FOLDER: &str = "docs/reference";

pub fn write() -> Result<()> {
    let changed = files::mirror(&workspace::path(FOLDER), &generate()?)?;
    println!("{} of the pages in {FOLDER} changed", changed.len());
    Ok(())
}

pub fn check() -> Result<()> {
    let (wanted, written) = (generate()?, files::read_tree(&workspace::path(FOLDER), |_| true)?);
    // Git may have given them Windows' line endings.
    let text = |tree: &Tree, name: &String| {
        tree.get(name).map(|bytes| String::from_utf8_lossy(bytes).replace("\r\n", "\n"))
    };
    let stale = wanted.keys().chain(written.keys()).find(|name| text(&wanted, name) != text(&written, name));
    ensure!(
        stale.is_none(),
        "{FOLDER}/{} is out of date: run `cargo xtask reference`",
        stale.map_or("", |name| name)
    );
    Ok(())
}

/// The library writes its descriptions out, and the engine merges them with the types and defaults that it knows.
fn generate() -> Result<Tree> {
    let godot = Godot::find()?;
    let library = files::read(&library::build(Profile::Dev, None)?)?;
    let stage =
        Stage::prepare(&godot, "reference", &stage::arena(Tree::from([(library::name(), library)]))?)?;
    let scratch = tempfile::tempdir()?;
    let folder = files::create_folder(scratch.path().join("doc_classes"))?;
    let mut launch = stage.project.launch(Display::Headless)?;
    launch
        .command
        .env("SIGHTLINE_HELP_FOLDER", &folder)
        .arg("--doctool")
        .arg(scratch.path())
        .arg("--gdextension-docs");
    log::require_clean("exporting the help", &launch.run(CHORE_LIMIT, |_| {})?)?;

    let manifest = files::read_text(&workspace::path(addon::FOLDER).join(manifest::NAME))?;
    let classes = manifest::classes(&manifest);
    let (mut pages, mut index) = (Tree::new(), page::INDEX.to_owned());
    for class in &classes {
        let xml = files::read_text(&folder.join(format!("{class}.xml")))?;
        let page = page::Page::parse(&xml, &classes).with_context(|| format!("the help of {class}"))?;
        index += &format!("| [{class}]({class}.md) | {} |\n", page.brief);
        pages.insert(format!("{class}.md"), page.text.into());
    }
    pages.insert("README.md".into(), index.into());
    Ok(pages)
}

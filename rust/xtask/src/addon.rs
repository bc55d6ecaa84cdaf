//! Puts together the folder that goes into a Godot project.

use anyhow::{Result, ensure};

use crate::files::{self, Tree};
use crate::{manifest, workspace};

/// Where the addon lies, in the checkout and in a project alike.
pub const FOLDER: &str = "addons/sightline";
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The committed files, the licence, `libraries`, and a manifest that lists just those.
pub fn assemble(libraries: Tree) -> Result<Tree> {
    let source = workspace::path(FOLDER);
    let full = files::read_text(&source.join(manifest::NAME))?;
    for name in libraries.keys() {
        ensure!(
            manifest::libraries(&full).contains(&name.as_str()),
            "{} has no entry for {name}",
            manifest::NAME
        );
    }
    let listed = manifest::retain_libraries(&full, |name| libraries.contains_key(name));

    let mut addon = files::read_tree(&source, |name| !name.starts_with("bin/"))?;
    addon.insert(manifest::NAME.into(), listed.into_bytes());
    addon.insert("LICENSE".into(), files::read(&workspace::path("LICENSE"))?);
    addon.extend(libraries);
    Ok(addon)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library;

    #[test]
    fn the_manifest_names_just_the_libraries_given() {
        let name = library::name();
        let addon = assemble(Tree::from([(name.clone(), Vec::new())])).unwrap();
        assert_eq!(manifest::libraries(str::from_utf8(&addon[manifest::NAME]).unwrap()), [&name]);
        assert!(addon.contains_key(&name));
    }

    #[test]
    fn a_library_that_godot_would_never_load_is_refused() {
        let error = assemble(Tree::from([("bin/other.so".into(), Vec::new())])).unwrap_err();
        assert!(error.to_string().contains("no entry for bin/other.so"));
    }

    #[test]
    fn every_icon_is_there_with_its_import_settings() {
        let addon = assemble(Tree::new()).unwrap();
        let manifest = str::from_utf8(&addon[manifest::NAME]).unwrap();
        let icons: Vec<_> = manifest.split('"').filter(|part| part.ends_with(".svg")).collect();
        assert!(!icons.is_empty());
        for icon in icons {
            assert!(addon.contains_key(icon) && addon.contains_key(&format!("{icon}.import")), "{icon}");
        }
    }
}

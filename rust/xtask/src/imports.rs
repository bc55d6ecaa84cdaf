//! Finds circles of imports, between files and between folders.
//!
//! An import is any path that starts with `crate`, `super` or the name of a module's own child.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail};
use proc_macro2::{TokenStream, TokenTree};
use syn::{Item, UseTree, Visibility};

use crate::files::{self, Tree};
use crate::workspace;

type Path = Vec<String>;

pub fn check() -> Result<()> {
    for folder in ["rust/core/src", "rust/extension/src"] {
        let sources = files::read_tree(&workspace::path(folder), |name| name.ends_with(".rs"))?;
        if let Some(circle) = Crate::read(&sources)?.find_circle() {
            bail!("in {folder}, these import each other in a circle: {}", circle.join(" -> "));
        }
    }
    Ok(())
}

#[derive(Default)]
struct Crate {
    /// Each module, and the paths that it names.
    modules: BTreeMap<Path, Vec<Path>>,
    /// Where each re-exported name comes from.
    exports: BTreeMap<Path, Path>,
}

impl Crate {
    fn read(sources: &Tree) -> Result<Self> {
        let module_of = |name: &str| -> Path {
            name.trim_end_matches(".rs")
                .split('/')
                .filter(|part| !matches!(*part, "mod" | "lib"))
                .map(String::from)
                .collect()
        };
        let mut known = Self {
            modules: sources.keys().map(|name| (module_of(name), Vec::new())).collect(),
            ..Self::default()
        };
        for (name, bytes) in sources {
            let (module, text) = (module_of(name), std::str::from_utf8(bytes)?);
            let mut named = Vec::new();
            for item in syn::parse_file(text).with_context(|| format!("cannot parse {name}"))?.items {
                let Item::Use(item) = item else { continue };
                for (path, alias) in leaves(&item.tree) {
                    let Some(path) = known.absolute(&module, &path) else { continue };
                    match item.vis {
                        Visibility::Inherited => named.push(path),
                        _ => _ = known.exports.insert([module.clone(), vec![alias]].concat(), path),
                    }
                }
            }
            let tokens = text.parse().ok().with_context(|| format!("cannot parse {name}"))?;
            named.extend(inline_paths(tokens, true).iter().filter_map(|path| known.absolute(&module, path)));
            known.modules.insert(module, named);
        }
        Ok(known)
    }

    /// None for a path into another crate.
    fn absolute(&self, module: &[String], path: &[String]) -> Option<Path> {
        match path.first()?.as_str() {
            "crate" => Some(path[1..].to_vec()),
            "super" => {
                let ups = path.iter().take_while(|part| *part == "super").count();
                Some([&module[..module.len().checked_sub(ups)?], &path[ups..]].concat())
            }
            _ => self.modules.contains_key(&[module, &path[..1]].concat()).then(|| [module, path].concat()),
        }
    }

    /// The module that defines what a path names.
    fn home(&self, path: &[String]) -> Path {
        let length =
            (0..=path.len()).rfind(|&length| self.modules.contains_key(&path[..length])).unwrap_or(0);
        match path.get(..length + 1).and_then(|name| self.exports.get(name).filter(|source| *source != name))
        {
            Some(source) => self.home(source),
            None => path[..length].to_vec(),
        }
    }

    /// An import counts between the two neighbours, in one folder, that its ends lie under.
    fn find_circle(&self) -> Option<Vec<String>> {
        let mut graph = BTreeMap::<String, BTreeSet<String>>::new();
        for (from, paths) in &self.modules {
            for to in paths.iter().map(|path| self.home(path)).filter(|to| to != from) {
                let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
                let name = |end: &Path| match end.get(..=shared) {
                    Some(neighbour) => neighbour.join("/"),
                    None => [end.join("/"), "mod".into()].join("/"),
                };
                graph.entry(name(from)).or_default().insert(name(&to));
            }
        }
        let mut cleared = BTreeSet::new();
        graph.keys().find_map(|start| walk(&graph, start, &mut Vec::new(), &mut cleared))
    }
}

fn walk(
    graph: &BTreeMap<String, BTreeSet<String>>,
    at: &String,
    trail: &mut Vec<String>,
    cleared: &mut BTreeSet<String>,
) -> Option<Vec<String>> {
    if let Some(start) = trail.iter().position(|step| step == at) {
        return Some([&trail[start..], std::slice::from_ref(at)].concat());
    }
    if !cleared.insert(at.clone()) {
        return None;
    }
    trail.push(at.clone());
    let circle = graph.get(at).into_iter().flatten().find_map(|next| walk(graph, next, trail, cleared));
    trail.pop();
    circle
}

/// Each path of a `use`, with the name that it is given.
fn leaves(tree: &UseTree) -> Vec<(Path, String)> {
    match tree {
        UseTree::Path(step) => {
            let under = leaves(&step.tree).into_iter();
            under.map(|(rest, alias)| ([vec![step.ident.to_string()], rest].concat(), alias)).collect()
        }
        UseTree::Name(leaf) => vec![(vec![leaf.ident.to_string()], leaf.ident.to_string())],
        UseTree::Rename(leaf) => vec![(vec![leaf.ident.to_string()], leaf.rename.to_string())],
        UseTree::Glob(_) => vec![(Vec::new(), String::new())],
        UseTree::Group(group) => group.items.iter().flat_map(leaves).collect(),
    }
}

/// The paths in a file but those of its own `use` items, in macros too.
fn inline_paths(tokens: TokenStream, is_top: bool) -> Vec<Path> {
    let (mut paths, mut colons, mut is_in_use) = (Vec::<Path>::new(), 0, false);
    for token in tokens {
        let continues = std::mem::take(&mut colons);
        match token {
            TokenTree::Punct(mark) if mark.as_char() == ':' => colons = continues + 1,
            TokenTree::Punct(mark) => is_in_use &= !matches!(mark.as_char(), ';' | '<'),
            _ if is_in_use => {}
            TokenTree::Ident(name) if name == "use" => is_in_use = is_top,
            TokenTree::Ident(name) => match paths.last_mut().filter(|_| continues == 2) {
                Some(path) => path.push(name.to_string()),
                None => paths.push(vec![name.to_string()]),
            },
            TokenTree::Group(group) => paths.extend(inline_paths(group.stream(), false)),
            TokenTree::Literal(_) => {}
        }
    }
    paths.retain(|path| path.len() > 1);
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    fn circle(files: &[(&str, &str)]) -> Option<String> {
        let tree = files.iter().map(|(name, text)| (name.to_string(), text.as_bytes().to_vec())).collect();
        Crate::read(&tree).unwrap().find_circle().map(|circle| circle.join(" "))
    }

    const FOLDER: (&str, &str) = ("f/mod.rs", "pub use a::A; pub use b::{B, C as D};");

    #[test]
    fn a_name_is_followed_through_its_re_export() {
        let b = ("f/b.rs", "use super::A;");
        assert_eq!(circle(&[FOLDER, ("f/a.rs", "use std::fmt;"), b]), None);
        assert_eq!(circle(&[FOLDER, ("f/a.rs", "use crate::f::{D};"), b]).unwrap(), "f/a f/b f/a");
    }

    #[test]
    fn a_path_in_a_function_or_a_macro_counts_and_one_in_a_comment_does_not() {
        let with = |text| circle(&[("a.rs", text), ("b.rs", "use crate::a::A;")]);
        assert!(with("fn f() { crate::b::g() }").is_some());
        assert!(with("m! { x: super::b::B }").is_some());
        assert!(with("fn f() { use crate::b::g; }").is_some());
        assert_eq!(with("/// [`crate::b::B`]\nfn f() {}"), None);
    }

    #[test]
    fn two_folders_may_not_import_each_other_even_through_different_files() {
        let files = [FOLDER, ("f/a.rs", "use crate::g::G;"), ("f/b.rs", ""), ("g.rs", "use crate::f::B;")];
        assert_eq!(circle(&files).unwrap(), "f g f");
    }

    #[test]
    fn a_folders_own_file_may_use_its_children_or_be_used_by_them() {
        let child = ("f/a.rs", "use super::Own;");
        assert_eq!(circle(&[("f/mod.rs", "pub use a::A; struct Own;"), child]), None);
        assert_eq!(circle(&[("f/mod.rs", "struct Own(a::A);"), child]).unwrap(), "f/a f/mod f/a");
    }
}

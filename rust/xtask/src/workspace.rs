//! Where things are in the checkout.

use std::env;
use std::path::{Path, PathBuf};

/// A path below the root of the checkout, given with forward slashes.
pub fn path(relative: &str) -> PathBuf {
    relative.split('/').fold(root(), |path, part| path.join(part))
}

pub fn root() -> PathBuf {
    // Cargo's value at run time comes first, because a built xtask outlives a move of the checkout.
    let package = variable("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    package.ancestors().nth(2).map(Path::to_path_buf).expect("xtask lies in rust/xtask")
}

/// A path from the environment. An empty variable counts as unset.
pub fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}

//! Builds every platform's libraries on a Linux x86-64 host.

mod recipe;
mod target;
mod toolchain;

pub use recipe::{GLIBC, build, cargo_for};
pub use target::Target;
pub use toolchain::Toolchain;

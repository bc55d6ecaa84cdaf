use clap::ValueEnum;

use crate::library;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ValueEnum)]
pub enum Target {
    #[value(name = "linux-x86_64")]
    LinuxX86_64,
    LinuxArm64,
    #[value(name = "windows-x86_64")]
    WindowsX86_64,
    WindowsArm64,
    Macos,
    Web,
    WebThreads,
    /// Needs ANDROID_NDK_HOME, and is no part of --all
    AndroidArm64,
}

impl Target {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::value_variants().iter().copied().filter(|&target| target != Self::AndroidArm64)
    }

    pub fn name(self) -> String {
        self.to_possible_value().expect("no target is hidden").get_name().into()
    }

    /// The system and the architecture, as the engine's feature tags.
    pub fn tags(self) -> (&'static str, &'static str) {
        match self {
            Self::LinuxX86_64 => ("linux", "x86_64"),
            Self::LinuxArm64 => ("linux", "arm64"),
            Self::WindowsX86_64 => ("windows", "x86_64"),
            Self::WindowsArm64 => ("windows", "arm64"),
            Self::Macos => ("macos", "universal"),
            Self::Web | Self::WebThreads => ("web", "wasm32"),
            Self::AndroidArm64 => ("android", "arm64"),
        }
    }

    pub fn os(self) -> &'static str {
        self.tags().0
    }

    pub fn triples(self) -> &'static [&'static str] {
        match self {
            Self::LinuxX86_64 => &["x86_64-unknown-linux-gnu"],
            Self::LinuxArm64 => &["aarch64-unknown-linux-gnu"],
            Self::WindowsX86_64 => &["x86_64-pc-windows-gnullvm"],
            Self::WindowsArm64 => &["aarch64-pc-windows-gnullvm"],
            Self::Macos => &["aarch64-apple-darwin", "x86_64-apple-darwin"],
            Self::Web | Self::WebThreads => &["wasm32-unknown-emscripten"],
            Self::AndroidArm64 => &["aarch64-linux-android"],
        }
    }

    pub fn is_desktop(self) -> bool {
        !matches!(self.os(), "web" | "android")
    }

    /// The library's path within the addon.
    pub fn library(self) -> String {
        library::name_for(self.os(), if self == Self::WebThreads { "threads" } else { self.tags().1 })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{addon, files, manifest, workspace};

    #[test]
    fn the_manifest_has_the_library_of_each_target_under_its_own_tags() {
        let text = files::read_text(&workspace::path(addon::FOLDER).join(manifest::NAME)).unwrap();
        for &target in Target::value_variants() {
            let line = text.lines().find(|line| line.contains(&target.library())).unwrap();
            let tags: Vec<_> = line.split([' ', '.']).take_while(|&tag| tag != "=").collect();
            let (os, architecture) = target.tags();
            assert!(tags.contains(&os) && (os == "macos" || tags.contains(&architecture)), "{line}");
            assert_eq!(tags.contains(&"threads"), target == Target::WebThreads, "{line}");
        }
        assert_eq!(manifest::libraries(&text).len(), Target::value_variants().len());
    }
}

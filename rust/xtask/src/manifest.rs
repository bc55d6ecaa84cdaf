//! The `.gdextension` file. The committed one names every platform's libraries; a copy names only
//! those beside it, so that Godot says "no library for this platform" rather than "file not found".

pub const NAME: &str = "sightline.gdextension";

/// Each line of `manifest`, with the library that it names, if any.
fn lines(manifest: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let mut in_libraries = false;
    manifest.lines().map(move |line| {
        if line.starts_with('[') {
            in_libraries = line.trim() == "[libraries]";
        }
        (line, line.split('"').nth(1).filter(|_| in_libraries && !line.starts_with(';')))
    })
}

pub fn libraries(manifest: &str) -> Vec<&str> {
    lines(manifest).filter_map(|(_, library)| library).collect()
}

/// The public classes, each of which has an icon.
pub fn classes(manifest: &str) -> Vec<&str> {
    let icons = manifest.lines().skip_while(|line| line.trim() != "[icons]");
    icons.filter_map(|line| Some(line.split_once('=')?.0.trim())).collect()
}

pub fn retain_libraries(manifest: &str, is_present: impl Fn(&str) -> bool) -> String {
    lines(manifest)
        .filter(|(_, library)| library.is_none_or(&is_present))
        .flat_map(|(line, _)| [line, "\n"])
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_absent_libraries_are_dropped() {
        let manifest = "[configuration]\r\nentry = \"init\"\r\n[libraries]\r\na = \"bin/a\"\r\n\
                        b = \"bin/b\"\r\n[icons]\r\nA = \"a.svg\"\r\n";
        assert_eq!(libraries(manifest), ["bin/a", "bin/b"]);
        assert_eq!(
            retain_libraries(manifest, |library| library == "bin/b"),
            "[configuration]\nentry = \"init\"\n[libraries]\nb = \"bin/b\"\n[icons]\nA = \"a.svg\"\n"
        );
    }
}

//! What `godot --version` prints, such as `4.4.1.stable.official.49a5bc7b6`.

const MINIMUM: [u32; 2] = [4, 4];

pub struct Version {
    pub full: String,
    /// Such as `4.4` or `4.4.1`.
    pub number: String,
    parts: Vec<u32>,
    labels: Vec<String>,
}

impl Version {
    pub fn parse(line: &str) -> Option<Self> {
        let words: Vec<&str> = line.trim().split('.').collect();
        let parts: Vec<u32> = words.iter().map_while(|word| word.parse().ok()).collect();
        let (number, labels) = words.split_at(parts.len());
        (parts.len() >= 2 && !labels.is_empty()).then(|| Self {
            full: line.trim().into(),
            number: number.join("."),
            labels: labels.iter().map(|label| label.to_string()).collect(),
            parts,
        })
    }

    pub fn is_supported(&self) -> bool {
        self.parts[..2] >= MINIMUM[..]
    }

    pub fn is_official_release(&self) -> bool {
        self.labels.starts_with(&["stable".into(), "official".into()])
    }

    /// The folder in which the editor installs this version's export templates.
    pub fn template_folder(&self) -> String {
        let mono = if self.labels.iter().any(|label| label == "mono") { ".mono" } else { "" };
        format!("{}.{}{mono}", self.number, self.labels[0])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_from_4_4_on_are_supported() {
        let supported = |text| Version::parse(text).unwrap().is_supported();
        assert!(supported("4.4.stable.official.4c311cbee"));
        assert!(supported("4.10.dev1.custom_build"));
        assert!(supported("4.6.3.stable.debian4.6.3+ds-2"));
        assert!(!supported("4.3.1.stable.official.77dcf97d8"));
        assert!(!supported("3.5.2.stable.custom_build"));
    }

    #[test]
    fn other_text_is_no_version() {
        for text in ["", "4", "4.4", "WARNING: 4.4.stable", "cargo 1.95.0"] {
            assert!(Version::parse(text).is_none(), "{text}");
        }
    }

    #[test]
    fn templates_are_told_apart_by_build() {
        let official = Version::parse("4.4.1.stable.official.49a5bc7b6").unwrap();
        let mono = Version::parse("4.5.stable.mono.official.876b29033").unwrap();
        assert_eq!(official.template_folder(), "4.4.1.stable");
        assert_eq!(mono.template_folder(), "4.5.stable.mono");
        assert!(official.is_official_release() && !mono.is_official_release());
    }
}

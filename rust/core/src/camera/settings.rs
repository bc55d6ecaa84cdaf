//! The JSON that options menus and save games keep.

use std::collections::BTreeMap;

use serde::de::{DeserializeOwned, IgnoredAny, IntoDeserializer};
use serde::{Deserialize, Deserializer, Serialize};

use super::{ResetMode, Shoulder};

pub const VERSION: u32 = 1;
pub const MAX_BYTES: usize = 1 << 20;

/// Keys that this version does not know, kept only to be named in a warning.
#[derive(Debug, Default, Deserialize)]
pub struct Unknown(BTreeMap<String, IgnoredAny>);

/// A number that is still finite in single precision.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Number(pub f32);

impl TryFrom<f64> for Number {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let single = value as f32;
        if single.is_finite() { Ok(Self(single)) } else { Err(format!("the number {value:e} is too large")) }
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(expecting = "an object")]
pub struct Preferences {
    pub mouse_sensitivity: Option<Number>,
    pub stick_speed: Option<Number>,
    pub stick_deadzone: Option<Number>,
    pub stick_exponent: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stick_acceleration_time: Option<Number>,
    pub aim_sensitivity_scale: Option<Number>,
    pub invert_x: Option<bool>,
    pub invert_y: Option<bool>,
    #[serde(default, deserialize_with = "read_word")]
    pub reset_mode: Option<ResetMode>,
    pub reset_delay: Option<Number>,
    pub fov: Option<Number>,
    pub shake_angle: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub aim_toggle: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub look_y_scale: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub motion_scale: Option<Number>,
    #[serde(flatten, skip_serializing)]
    pub unknown: Unknown,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(expecting = "an object")]
pub struct SavedView {
    pub yaw: Option<Number>,
    pub pitch: Option<Number>,
    pub distance: Option<Number>,
    #[serde(default, deserialize_with = "read_word")]
    pub shoulder: Option<Shoulder>,
    #[serde(flatten, skip_serializing)]
    pub unknown: Unknown,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(expecting = "an object")]
pub struct Settings {
    #[serde(default, serialize_with = "write_version")]
    version: IgnoredAny,
    pub preferences: Option<Preferences>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<SavedView>,
    #[serde(flatten, skip_serializing)]
    unknown: Unknown,
}

/// Read first, so that a later format is refused as such, and not for what it changed.
#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Header {
    /// Godot's own JSON class writes 1 back as 1.0.
    version: Option<f64>,
    #[serde(flatten)]
    _rest: Unknown,
}

fn write_version<S: serde::Serializer>(_: &IgnoredAny, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u32(VERSION)
}

/// Through a string, since serde_json says only "expected value" of a number in an enum's place.
fn read_word<'de, D: Deserializer<'de>, T: Deserialize<'de>>(reader: D) -> Result<Option<T>, D::Error> {
    Option::<String>::deserialize(reader)?
        .map(|word| T::deserialize(word.trim().into_deserializer()))
        .transpose()
}

impl Settings {
    pub fn new(preferences: Preferences, view: Option<SavedView>) -> Self {
        Self { preferences: Some(preferences), view, ..Self::default() }
    }

    pub fn to_json(&self) -> String {
        // Only a map with keys that are not strings can fail, and there is none.
        serde_json::to_string_pretty(self).unwrap_or_default()
    }

    /// Returns the settings and the keys that were passed over, or the cause and place of a fault.
    pub fn parse(text: &str) -> Result<(Self, Vec<String>), String> {
        if text.len() > MAX_BYTES {
            return Err("the text is over the limit of 1 MiB".into());
        }
        // serde_json counts lines by line feeds alone.
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        if text.trim().is_empty() {
            return Err("the text is empty".into());
        }
        // Every key and word is lower case. Folding ASCII moves nothing, so places stay true.
        let folded = text.to_ascii_lowercase();
        match read::<Header>(&folded)?.version {
            Some(version) if version != f64::from(VERSION) => {
                return Err(format!(
                    "version: this is version {version}, and only version {VERSION} is known"
                ));
            }
            _ => {}
        }
        let settings: Self = read(&folded)?;
        let as_written = |key: &str| {
            let start = folded.find(&format!("\"{key}\""))? + 1;
            text.get(start..start + key.len())
        };
        let unknown = settings.unknown_keys().take(MAX_NAMED_KEYS);
        let unknown = unknown
            .map(|(part, key)| format!("{part}{}", abridged(as_written(key).unwrap_or(key))))
            .collect();
        Ok((settings, unknown))
    }

    fn unknown_keys(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let parts = [
            Some(("", &self.unknown)),
            self.preferences.as_ref().map(|part| ("preferences.", &part.unknown)),
            self.view.as_ref().map(|part| ("view.", &part.unknown)),
        ];
        parts
            .into_iter()
            .flatten()
            .flat_map(|(part, keys)| keys.0.keys().map(move |key| (part, key.as_str())))
    }
}

/// A file of nothing but unknown keys must not flood the log.
const MAX_NAMED_KEYS: usize = 16;

/// Messages quote the file, where one key or value may be most of a mebibyte. The place is at the end.
fn abridged(message: &str) -> String {
    const KEPT: usize = 120;
    if message.len() <= KEPT * 2 {
        return message.into();
    }
    let (head, tail) = (message.floor_char_boundary(KEPT), message.floor_char_boundary(message.len() - KEPT));
    format!("{}…{}", &message[..head], &message[tail..])
}

fn read<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = serde_path_to_error::deserialize(&mut reader).map_err(|error| {
        abridged(&if error.inner().is_data() { error.to_string() } else { error.inner().to_string() })
    })?;
    reader.end().map_err(|error| error.to_string())?;
    Ok(value)
}

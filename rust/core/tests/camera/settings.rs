use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use sightline_core::camera::settings::{Number, Preferences, Settings};

use crate::common::seeded;

const VERSION_1: &str = include_str!("../../../../tests/fixtures/settings_v1.json");

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn every_number_comes_back_to_the_bit(fov in prop::num::f32::NORMAL) {
        let saved = Settings::new(Preferences { fov: Some(Number(fov)), ..Preferences::default() }, None);
        let (loaded, _) = Settings::parse(&saved.to_json()).unwrap();
        prop_assert_eq!(loaded.preferences.unwrap().fov, Some(Number(fov)));
    }

    #[test]
    fn a_damaged_file_is_read_or_refused_with_a_place(damage in vec((any::<Index>(), any::<char>()), 1..4)) {
        let mut text: Vec<char> = VERSION_1.chars().collect();
        for (place, character) in damage {
            *place.get_mut(&mut text) = character;
        }
        if let Err(fault) = Settings::parse(&text.into_iter().collect::<String>()) {
            prop_assert!(fault.contains(" at line ") || fault.starts_with("version"), "{fault}");
        }
    }
}

#[test]
fn version_1_is_written_as_it_was() {
    let (settings, unknown) = Settings::parse(VERSION_1).unwrap();
    assert!(unknown.is_empty());
    assert!(settings.to_json().lines().eq(VERSION_1.lines()));
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    assert!((0..VERSION_1.trim_end().len()).all(|length| Settings::parse(&VERSION_1[..length]).is_err()));
}

#[test]
fn a_key_given_twice_is_refused() {
    assert!(
        Settings::parse(r#"{"view": {"yaw": 1, "Yaw": 2}}"#).unwrap_err().contains("duplicate field `yaw`")
    );
}

#[test]
fn messages_stay_short_and_few() {
    let long = "é".repeat(100_000);
    let fault = Settings::parse(&format!(r#"{{"view": {{"yaw": "{long}"}}}}"#)).unwrap_err();
    assert!(fault.len() < 300 && fault.starts_with("view.yaw") && fault.contains("at line 1"), "{fault}");

    let keys: Vec<_> = (0..100).map(|number| format!(r#""{number}{}": 0"#, &long[..2000])).collect();
    let (_, unknown) = Settings::parse(&format!("{{{}}}", keys.join(","))).unwrap();
    assert!(unknown.len() < 20 && unknown.iter().all(|key| key.len() < 300));
}

use proptest::prelude::*;
use sightline_core::text::{MAX_LENGTH, drawable, fill, magnification, spans};

use crate::common::seeded;

#[test]
fn real_writing_is_left_as_it_is() {
    for text in ["Éloïse", "Tiếng Việt", "👨‍👩‍👧‍👦 🏴󠁧󠁢󠁳󠁣󠁴󠁿", "ស្ត្រី", "བསྒྲུབས", "بِسْمِ", &"a long line ".repeat(300)]
    {
        assert_eq!(drawable(text.chars()), text);
        assert_eq!(spans(text), [text]);
    }
}

#[test]
fn a_pile_of_marks_is_cut_and_what_follows_is_kept() {
    let pile = |marks| format!("a{}bc", "\u{301}".repeat(marks));
    assert_eq!(drawable(pile(400).chars()), pile(31));
}

#[test]
fn a_format_takes_its_label_as_text() {
    assert_eq!(fill("E: %s (100%%) %d", "%s%%"), "E: %s%% (100%) %d");
    assert_eq!(fill(&"%s%%".repeat(1000), &"x".repeat(4000)).len(), MAX_LENGTH);
}

#[test]
fn a_wavering_scale_keeps_its_glyphs_and_a_round_one_gets_its_own() {
    let mut present = magnification(1.0, 1.51);
    for scale in [1.49, 1.51, 1.45, 1.55] {
        assert_eq!(magnification(present, scale), present);
    }
    for scale in [1.5, 2.0, 3.0, 1.0] {
        present = magnification(present, scale);
        assert_eq!(present, scale);
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn no_span_has_a_word_that_could_be_a_cluster_of_256(
        runs in prop::collection::vec(("[a \u{301}\u{200d}\u{1100}\u{c95}\u{ccd}👩]{1,2}", 1usize..300), 1..5),
    ) {
        let text = drawable(runs.iter().map(|(unit, count)| unit.repeat(*count)).collect::<String>().chars());
        prop_assert_eq!(spans(&text).concat(), &*text);
        let longest = spans(&text).iter().flat_map(|span| span.split(' ')).map(|word| word.chars().count()).max();
        prop_assert!(longest < Some(64));
    }

    #[test]
    fn glyphs_are_never_enlarged_nor_shrunk_by_half(before in 0.1f32..40.0, scale in 1.0f32..40.0) {
        let made = magnification(magnification(1.0, before), scale);
        prop_assert!(made > scale - 0.01 && made < scale * 1.5);
    }
}

#[test]
fn a_distance_changes_only_when_it_would_read_differently() {
    use sightline_core::distance_format::DistanceFormat;
    let rounded = |format, distance| {
        DistanceFormat::parse(format).map(|format| format.value_of(format.step_of(distance)))
    };
    let cases = [
        ("%d m", 12.0),
        ("%.0f", 12.0),
        ("%5.1f%% m", 12.3),
        ("%.2f", 12.35),
        ("%.9f", 12.346),
        ("%s", 12.346),
    ];
    for (format, expected) in cases {
        assert_eq!(rounded(format, 12.3456), Some(expected), "{format}");
    }
    assert_eq!(rounded("%d", 9.99), Some(10.0));
    for wrong in ["m", "100%%", "%", "%c", "%d of %d", "%999d"] {
        assert_eq!(rounded(wrong, 1.0), None, "{wrong}");
    }
}

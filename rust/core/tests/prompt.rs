mod common;

use std::f32::consts::TAU;

use common::seeded;
use glam::Vec2;
use proptest::collection::vec;
use proptest::prelude::*;
use sightline_core::geometry::Rect;
use sightline_core::prompt::{Layout, PadFamily, Row, outline};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn caps_and_texts_fit_and_keep_apart(
        sizes in vec((prop::option::of(4f32..90.0), 1f32..300.0, 1u8..4), 1..5), has_holds: bool,
    ) {
        let row = |&(name, width, lines): &(_, _, u8)| Row { name, text: Vec2::new(width, f32::from(lines) * 20.0) };
        let rows: Vec<_> = sizes.iter().map(row).collect();
        let layout = Layout::new(&rows, 20.0, has_holds);
        let mut parts = Vec::new();
        for (row, &(cap, text)) in rows.iter().zip(&layout.rows) {
            prop_assert!(row.name.is_none_or(|name| cap.unwrap().size().x > name));
            parts.extend(cap.map(|cap| cap.grown(layout.margin)).into_iter().chain([Rect::new(text, row.text)]));
        }
        for (index, part) in parts.iter().enumerate() {
            prop_assert!(part.min.cmpge(Vec2::ZERO).all() && part.max.cmple(layout.size + 1e-3).all());
            let is_apart = |other: &Rect| part.min.cmpge(other.max).any() || other.min.cmpge(part.max).any();
            prop_assert!(parts[..index].iter().all(is_apart));
        }
    }

    #[test]
    fn a_round_caps_ring_goes_clockwise_from_the_top(share in 0f32..1.0) {
        let ring = outline(Rect::new(Vec2::splat(-10.0), Vec2::splat(20.0)), 10.0, share);
        let (sin, cos) = (share * TAU).sin_cos();
        prop_assert!(ring.last().unwrap().distance(Vec2::new(sin, -cos) * 10.0) < 0.1);
    }
}

#[test]
fn a_button_is_called_what_is_printed_on_it() {
    let pads = ["Xbox Series Controller", "PS5 Controller", "Nintendo Switch Pro Controller", ""];
    let families = pads.map(PadFamily::of);
    assert_eq!(families.map(|family| family.button(2)), ["X", "Square", "Y", "X"]);
    assert_eq!(families.map(|family| family.axis(5, true)), ["RT", "R2", "ZR", "RT"]);
    let in_browsers = [
        "Wireless Controller (Vendor: 054c Product: 09cc)",
        "057e-2009-Pro Controller",
        "54c-ce6-Wireless",
        "045e-054c-Pad",
    ];
    assert_eq!(in_browsers.map(|name| PadFamily::of(name).button(2)), ["Square", "Y", "Square", "X"]);
    assert_eq!([families[0].button(-1), families[0].axis(9, false)], ["Button -1", "Axis 9"]);
}

//! Where a marker's parts go, and the search for a body.

use glam::Vec2;
use proptest::option;
use proptest::prelude::*;
use sightline_core::draw::Layout;
use sightline_core::geometry::Rect;
use sightline_core::marker::{IconSide, Style};
use sightline_core::view::Sweep;

use crate::common::seeded;

fn size() -> impl Strategy<Value = Vec2> {
    [1f32..90.0, 1f32..40.0].prop_map(Vec2::from)
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn parts_keep_their_spacing_and_the_extent_is_the_box_round_them(
        text in option::of(size()), distance in option::of(size()), sizes in [size(), size(), size()],
        flags: [bool; 5], detail_parts in 0u32..8, spacing in 0f32..9.0,
    ) {
        let [show_icon, show_bar, is_left, has_background, is_bare] = flags;
        let margins = Rect { min: -sizes[2], max: sizes[2] * 0.5 };
        let style = Style {
            icon_side: if is_left { IconSide::Left } else { IconSide::Below }, background: has_background.then_some(margins),
            icon_size: sizes[0], bar_size: sizes[1], pivot: Vec2::new(0.2, 1.0), detail_distance: 1.0,
            show_icon, show_bar, detail_parts, spacing, ..Style::default()
        };
        let full = Layout::stack(&style, text, distance);
        let (layout, gone) = if is_bare { (full.bare(&style, text, distance).unwrap(), detail_parts) } else { (full, 0) };
        let above_bar = if show_icon && !is_left { sizes[0].y + spacing } else { 0.0 };
        let parts = [
            text.filter(|_| gone & 1 == 0).map(|size| Rect::new(layout.text, size)),
            show_icon.then(|| Rect::new(-sizes[0] * style.pivot, sizes[0])),
            (show_bar && gone & 2 == 0).then(|| Rect::new(layout.shape.body + Vec2::new(sizes[1].x * -0.5, above_bar), sizes[1])),
            distance.filter(|_| gone & 4 == 0).map(|size| Rect::new(layout.distance, size)),
        ];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        for (number, part) in parts.iter().enumerate() {
            prop_assert!(parts[..number].iter().all(|other| other.gap(*part) > spacing - 1e-3));
        }
        let margins = style.background.unwrap_or_default();
        let whole = parts.into_iter().reduce(Rect::union).map_or(Rect::default(), |whole| Rect { min: whole.min + margins.min, max: whole.max + margins.max });
        prop_assert!(whole.min.distance(layout.shape.extent.min) + whole.max.distance(layout.shape.extent.max) < 1e-3);
        prop_assert!(show_icon || whole.point_at(style.pivot).length() < 1e-3);
    }

    #[test]
    fn a_sweep_keeps_to_its_rays_and_is_never_wrong(hidden in proptest::collection::vec(proptest::bool::weighted(0.9), 1..16), spare in 0usize..20) {
        let (mut sweep, mut verdict) = (Sweep::default(), None);
        for _ in &hidden {
            let (mut left, mut rays, was_seen) = (spare, 0, verdict == Some(false));
            verdict = sweep.take_turn(&hidden, &mut left, |&is_hidden| { rays += 1; is_hidden });
            prop_assert_eq!(rays, 1 + spare - left);
            prop_assert!(!was_seen || rays == 1);
            prop_assert!(verdict.is_none_or(|is_blocked| is_blocked == hidden.iter().all(|&is_hidden| is_hidden)));
        }
        prop_assert!(verdict.is_some());
    }
}

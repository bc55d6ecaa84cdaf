//! Holds the lanes to the scalar reference, over random styles, markers and histories.

use glam::{Affine3A, Vec2, Vec3, Vec3A, Vec3Swizzles};
use proptest::bool::weighted;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use sightline_core::draw::DrawList;
use sightline_core::geometry::{LensKind, Level, OrientedBox, Rect};
use sightline_core::layer::Layer;
use sightline_core::marker::{BakedCurve, ClampShape, Groups, Key, Marker, ProjectionMode, Shape, Style};
use sightline_core::view::{Frame, Placement};

use crate::common::{lens, oriented_box, point, pose, seeded, square_lens};
use crate::frame_of;
use crate::reference::{GAME_TIME, Reference};

const STYLES: u32 = 3;

prop_compose! {
    fn style()(
        flags in [weighted(0.6), weighted(0.4), weighted(0.85), weighted(0.5), weighted(0.3), weighted(0.3), weighted(0.3), weighted(0.2), weighted(0.2)],
        world_offset in prop_oneof![Just(Vec3A::ZERO), point(2.0)], screen_offset in point(60.0), scales in point(1.0),
        limits in select(vec![(0.0, 0.0), (0.0, 0.0), (10.0, 0.0), (5.0, 30.0)]),
        fade_time in select(vec![0.0, 0.05, 0.15]), occluded_alpha in select(vec![0.0, 0.3]),
        aging in [weighted(0.2), weighted(0.2), weighted(0.2), weighted(0.5)], center_fade_radius in select(vec![0.0, 0.0, 300.0]),
        views in select(vec![7, 7, 7, 1, 6]),
    ) -> Style {
        let [clamp_to_screen, is_round, show_on_screen, show_arrow, occlusion_enabled, grows, fades, show_frame, is_on_box] = flags;
        Style {
            projection_mode: if is_on_box { ProjectionMode::ActorScreenBox } else { ProjectionMode::ComponentPoint },
            screen_box_anchor: Vec2::new(0.3, 0.0),
            world_offset: world_offset.into(),
            screen_offset: screen_offset.xy(),
            scale: scales.z + 1.5,
            scale_2d: scales.xy() + 1.2,
            scale_curve: grows.then(|| BakedCurve::bake(|share| 2.0 - share * 1.5)),
            alpha_curve: fades.then(|| BakedCurve::bake(|share| 1.5 - share * 2.5)),
            age_scale_curve: aging[0].then(|| BakedCurve::bake(|share| 0.5 + share)),
            age_alpha_curve: aging[1].then(|| BakedCurve::bake(|share| 1.2 - share)),
            drift: if aging[2] { Vec2::new(20.0, -60.0) } else { Vec2::ZERO },
            age_loop: aging[3],
            center_fade_radius, views,
            min_distance: limits.0,
            max_distance: limits.1,
            clamp_shape: if is_round { ClampShape::Ellipse } else { ClampShape::Rect },
            fade_time, clamp_to_screen, show_on_screen, show_arrow, occlusion_enabled, occluded_alpha, show_frame,
            ..Style::default()
        }
    }
}

/// Some are nearly dead behind a camera at the origin, exactly so, or nowhere.
fn place() -> impl Strategy<Value = Vec3> {
    let in_rear_cone = point(0.5).prop_map(|near| near + Vec3A::Z * 20.0);
    let odd = select(vec![Vec3A::Z, Vec3A::ZERO, Vec3A::X, Vec3A::NAN, Vec3A::splat(1e30)]);
    prop_oneof![12 => point(25.0), 2 => in_rear_cone, 1 => odd].prop_map(Vec3::from)
}

prop_compose! {
    fn marker()(
        anchor in place(), to_origin in point(1.0), offsets in prop_oneof![Just([Vec3A::ZERO; 2]), [point(1.0), point(40.0)]],
        corner in point(40.0), size in prop_oneof![9 => point(80.0), 1 => point(1500.0)], scale in 0.5f32..2.0,
        footprint in proptest::option::of(oriented_box(12.0)),
    ) -> Reference {
        let marker = Marker { world_offset: offsets[0].into(), screen_offset: offsets[1].xy(), scale, ..Marker::default() };
        let extent = Rect::new(corner.xy(), size.xy().abs());
        Reference { marker, anchor, origin: anchor + Vec3::from(to_origin), extent, footprint, ..Reference::default() }
    }
}

#[derive(Clone, Debug)]
enum Step {
    Add(Vec<(Reference, u32)>),
    Remove(Vec<usize>),
    Toggle(usize),
    Move(usize, Vec3),
    Rays(Vec<(usize, bool)>),
    Turn(f32),
    Cut(Affine3A),
    NoCamera,
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        2 => vec((marker(), 0..STYLES), 1..12).prop_map(Step::Add),
        2 => vec(any::<usize>(), 1..8).prop_map(Step::Remove),
        2 => any::<usize>().prop_map(Step::Toggle),
        2 => (any::<usize>(), place()).prop_map(|(which, to)| Step::Move(which, to)),
        3 => vec(any::<(usize, bool)>(), 1..20).prop_map(Step::Rays),
        8 => prop_oneof![-0.001f32..0.001, -0.2f32..0.2].prop_map(Step::Turn),
        1 => prop_oneof![Just(Affine3A::IDENTITY), pose(5.0)].prop_map(Step::Cut),
        1 => Just(Step::NoCamera),
    ]
}

#[derive(Default)]
struct Pair {
    layer: Layer<()>,
    references: Vec<(Key, u32, Reference)>,
    pose: Affine3A,
}

impl Pair {
    fn add(&mut self, reference: Reference, style: u32) {
        let key = self.layer.add(());
        let (markers, index) = (&mut self.layer.markers, self.layer.payloads.len() - 1);
        markers.assign(index, style, Groups { icon: style, body: style });
        markers.describe(index, &reference.marker);
        markers.locate(index, reference.origin, reference.anchor);
        markers.set_shape(
            index,
            Shape { extent: reference.extent, has_overlay: true, ..Shape::default() },
            None,
        );
        let footprint: Option<OrientedBox> =
            reference.footprint.filter(|_| markers.style_of(index).needs_footprint());
        markers.set_footprint(index, footprint);
        self.references.push((key, style, reference));
    }

    fn with(&mut self, which: usize, act: impl FnOnce(&mut Layer<()>, Key, usize, &mut Reference)) {
        let count = self.references.len().max(1);
        if let Some((key, _, reference)) = self.references.get_mut(which % count)
            && let Some(index) = self.layer.markers.index_of_alive(*key)
        {
            act(&mut self.layer, *key, index, reference);
        }
    }

    fn take(&mut self, step: Step) {
        match step {
            Step::Add(markers) => {
                markers.into_iter().for_each(|(reference, style)| self.add(reference, style))
            }
            Step::Remove(all) => all.into_iter().for_each(|which| {
                self.with(which, |layer, key, _, reference| {
                    layer.remove(key);
                    reference.is_removed = true;
                });
            }),
            Step::Toggle(which) => self.with(which, |layer, _, index, reference| {
                layer.markers.set_visible(index, reference.is_hidden);
                reference.is_hidden ^= true;
            }),
            Step::Move(which, to) => self.with(which, |layer, _, index, reference| {
                layer.markers.locate(index, to, to);
                (reference.origin, reference.anchor, reference.is_hidden) = (to, to, false);
            }),
            Step::Rays(rays) => rays.into_iter().for_each(|(which, is_blocked)| {
                self.with(which, |layer, key, _, reference| {
                    layer.screen.record_sight(&layer.markers, key, is_blocked);
                    reference.is_blocked = Some(is_blocked);
                });
            }),
            Step::Turn(angle) => self.pose *= Affine3A::from_rotation_y(angle),
            Step::Cut(pose) => self.pose = pose,
            Step::NoCamera => {}
        }
        self.forget_the_faded();
    }

    fn forget_the_faded(&mut self) {
        self.references.retain(|(.., reference)| !reference.is_removed || reference.placement.alpha > 0.0);
    }
}

fn is_near(a: Vec2, b: Vec2) -> bool {
    a.distance(b) <= 0.01 + a.length() * 1e-4
}

fn agree(ours: &Placement, reference: &Placement) -> bool {
    let flags = |of: &Placement| [of.shown, of.on_screen, of.clamped, of.behind, of.occluded];
    let points = |of: &Placement| [of.position, of.rect.min, of.rect.max, of.toward, Vec2::X * of.distance];
    flags(ours) == flags(reference)
        && points(ours).into_iter().zip(points(reference)).all(|(a, b)| is_near(a, b))
        && (ours.alpha - reference.alpha).abs() < 1e-4
        && ours.screen_box == reference.screen_box
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_lanes_do_what_the_scalar_reference_does(
        styles in vec(style(), STYLES as usize), first in vec(marker(), 0..30), steps in vec(step(), 40),
        is_orthographic in weighted(0.2), has_keep_out: bool, marker_scale in select(vec![1.0, 1.5]),
        up in prop_oneof![Just(Vec3A::Y), point(1.0)],
    ) {
        let mut pair = Pair::default();
        (0..).zip(&styles).for_each(|(slot, style)| pair.layer.markers.set_style(slot, style.clone()));
        first.into_iter().for_each(|reference| pair.add(reference, 0));
        // These lie along an edge. The way round a corner is tested with the edges.
        let areas = [Rect::new(Vec2::new(1150.0, 20.0), Vec2::new(110.0, 640.0)), Rect::new(Vec2::new(300.0, 620.0), Vec2::new(800.0, 90.0))];
        let lens = if is_orthographic { lens(LensKind::Orthographic { size: 20.0 }) } else { square_lens() };
        let mut list = DrawList::default();
        for step in steps {
            let has_camera = !matches!(step, Step::NoCamera);
            pair.take(step);
            let frame = frame_of(pair.pose, lens, if has_keep_out { &areas } else { &[] });
            let level = Level::of(up.normalize());
            let frame = Frame { view: frame.view.filter(|_| has_camera), marker_scale, level, ..frame };
            pair.layer.update(&frame, GAME_TIME);
            let mut events = Vec::new();
            for (key, style, reference) in &mut pair.references {
                events.extend(reference.update(&styles[*style as usize], &frame).into_iter().map(|event| (*key, event)));
            }
            pair.forget_the_faded();
            let Pair { layer: Layer { markers, screen, payloads, .. }, references, .. } = &pair;
            prop_assert_eq!(payloads.iter().flatten().count(), references.len());
            for (key, _, reference) in references {
                let ours = screen.placement(markers, markers.index_of(*key).unwrap());
                prop_assert!(agree(&ours, &reference.placement), "{ours:?} and {reference:?}");
            }
            prop_assert_eq!(&pair.layer.events, &events);

            screen.draw(markers, &mut list);
            prop_assert_eq!(list.overlays(markers).len(), references.iter().filter(|(.., it)| it.placement.alpha > 0.0).count());
            for instance in list.overlays(markers) {
                let key = markers.keys()[instance.index];
                let wanted = references.iter().find(|it| it.0 == key).unwrap().2.placement;
                prop_assert!(is_near(instance.position, wanted.position) && is_near(instance.toward, wanted.toward));
                prop_assert!((instance.color.w - wanted.alpha).abs() < 1e-4);
                let rect = markers.extent(instance.index).scaled(instance.scale).moved(instance.position);
                prop_assert!(is_near(rect.min, wanted.rect.min) && is_near(rect.max, wanted.rect.max));
            }
        }
    }
}

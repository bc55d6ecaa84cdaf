//! Shows a dial that has no layer: empty in a game, and with sample markers in the editor.

use glam::{Affine2, Affine3A, Vec3A, Vec4};
use sightline_core::geometry::{Lens, LensKind, Level, View};
use sightline_core::marker::{Marker, Style};
use sightline_core::view::Frame;
use sightline_core::view::dial::ViewerPose;

use crate::binding::NodeRef;
use crate::marker::{IndicatorHandle, IndicatorStyle, Properties, Store};
use crate::render::{DialPainter, Looks, TextChanges};
use crate::view::layer::dials::{self, Request};
use crate::view::layer::ground::Ground;

const COLORS: [Vec4; 3] =
    [Vec4::new(1.0, 0.8, 0.27, 1.0), Vec4::new(1.0, 0.36, 0.3, 1.0), Vec4::new(0.35, 0.8, 1.0, 1.0)];
const LENS: Lens =
    Lens { kind: LensKind::Perspective { fov: 1.2 }, near: 0.05, keep_width: true, aspect: 1.0 };

/// Only when something has changed, or the editor would never stop drawing.
pub fn show(request: &Request, has_samples: bool) {
    let (control, id, setup) = (&request.control, request.control.instance_id(), request.setup());
    // The samples are round the world's origin.
    let request = &Request {
        ground: Ground { center: NodeRef::default(), ..request.ground.clone() },
        ..request.clone()
    };
    let map = request.ground.own_map();
    DialPainter::lend(control, true, |painter| {
        painter.veil.show(control, 1.0);
        if painter.shows(id, setup, &map) {
            return;
        }
        Store::close(id);
        let shared = Store::open(id, |_, _, _| {});
        let mut store = shared.borrow_mut();
        let style = Style {
            views: u32::MAX,
            clamp_to_screen: true,
            fade_time: 0.0,
            arrow_size: [28.0; 2].into(),
            ..Style::default()
        };
        for (world_position, modulate) in setup.samples().into_iter().zip(COLORS).filter(|_| has_samples) {
            let properties = Properties {
                world_position,
                style: Some(IndicatorStyle::from_plain(style.clone())),
                text: "Sample".into(),
                plain: Marker { modulate, ..Marker::default() },
                ..Properties::default()
            };
            store.add(id, properties, IndicatorHandle::new);
        }
        let frame = Frame {
            view: View::new(&Affine3A::IDENTITY, LENS, Affine2::IDENTITY),
            size: setup.size,
            distance_origin: Vec3A::ZERO,
            feet: Vec3A::ZERO,
            level: Level::default(),
            edge_margin: 0.0,
            marker_scale: 1.0,
            keep_out: &[],
            max_shown: 0,
            is_hidden: false,
            delta: 0.0,
        };
        store.refresh_styles();
        dials::attach(&mut store, std::slice::from_ref(request), 1.0);
        store.step(&frame, 0.0);
        drop(store);
        let mut looks = Looks::default();
        looks.refresh(&shared, control, 1.0, TextChanges::default());
        if control.is_instance_valid() {
            painter.paint(control, &shared, &mut looks, &ViewerPose::of(&frame, None), &map);
        }
    });
}

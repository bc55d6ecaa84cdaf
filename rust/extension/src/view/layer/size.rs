//! Gives a layer its parent's size, and warns of one that has lost it.

use glam::Vec2;
use godot::builtin::Side;
use godot::classes::control::LayoutPreset;
use godot::classes::{Control, ProjectSettings};
use godot::prelude::*;
use sightline_core::view::is_too_small;

use crate::binding::{Diagnostics, ToGlam, is_in_editor};

/// Values of `layout_mode`, which the engine does not name.
const POSITION_MODE: i32 = 0;
const ANCHORS_MODE: i32 = 1;
const SIDES: [Side; 4] = [Side::LEFT, Side::TOP, Side::RIGHT, Side::BOTTOM];
/// A container sizes a new child only at the end of its first frame.
const FRAMES_OF_GRACE: u8 = 1;

#[derive(Default)]
pub struct SizeCheck {
    frames_too_small: u8,
    /// The size that was last found to be right. Judging one takes several calls of the engine.
    accepted: Option<Vector2>,
}

pub fn fill_parent(layer: &mut Gd<Control>) {
    layer.set_anchors_preset(LayoutPreset::FULL_RECT);
    for side in SIDES {
        layer.set_offset(side, 0.0);
    }
}

/// Under another Control, the engine takes a layer that was anchored beforehand to be in Position
/// mode. It would be saved so, and lose its anchors on loading.
pub fn keep_anchors(layer: &mut Gd<Control>) {
    let is_anchored = SIDES.iter().any(|&side| layer.get_anchor(side) != 0.0);
    if is_anchored && layer.get("layout_mode") == POSITION_MODE.to_variant() {
        layer.set("layout_mode", &ANCHORS_MODE.to_variant());
    }
}

impl SizeCheck {
    /// Once in each frame. It warns once in the layer's life.
    pub fn run(&mut self, layer: &Control, diagnostics: &Diagnostics) {
        let size = layer.get_size();
        if self.frames_too_small > FRAMES_OF_GRACE || self.accepted == Some(size) || is_in_editor() {
            return;
        }
        match fault(layer) {
            None => *self = SizeCheck { frames_too_small: 0, accepted: Some(size) },
            Some(fault) if layer.is_visible_in_tree() => {
                self.frames_too_small += 1;
                if self.frames_too_small > FRAMES_OF_GRACE {
                    diagnostics.warning_each_time("size", format_args!("{}: {fault}", layer.get_name()));
                }
            }
            Some(_) => self.frames_too_small = 0,
        }
    }
}

pub fn fault(layer: &Control) -> Option<&'static str> {
    let (size, designed) = (layer.get_size().to_glam(), designed_window());
    let viewport = layer.get_viewport()?;
    let is_in_main_window = !is_in_editor() && viewport.get_parent().is_none();
    // The editor's own viewport is 2 pixels wide until its 2D screen has been shown.
    let is_editors = is_in_editor() && !viewport.is_part_of_edited_scene();
    let room = if is_editors { designed } else { viewport.get_visible_rect().size.to_glam() };
    // Offsets that leave 40 pixels of the project's window leave more of a larger one.
    let stretches = layer.get_parent_area_size().to_glam() == room
        && SIDES.map(|side| layer.get_anchor(side)) == [0.0, 0.0, 1.0, 1.0];
    let as_designed = size - room + designed;
    let was_too_small = is_in_main_window
        && stretches
        && as_designed.min_element() >= 1.0
        && is_too_small(as_designed, designed);
    if !is_too_small(size, room) && !was_too_small {
        None
    } else if size.min_element() < 1.0 {
        Some(
            "The layer has no size, so it shows nothing. Set its anchors to Full Rect, under a CanvasLayer or a Control that has a size.",
        )
    } else {
        Some(
            "The layer is too small to show markers where they belong. Set its anchors to Full Rect, under a CanvasLayer or a Control that has a size.",
        )
    }
}

fn designed_window() -> Vec2 {
    let setting = |name| ProjectSettings::singleton().get_setting(name).try_to_relaxed().unwrap_or(0.0);
    Vec2::new(setting("display/window/size/viewport_width"), setting("display/window/size/viewport_height"))
}

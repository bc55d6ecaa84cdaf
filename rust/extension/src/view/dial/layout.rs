use godot::classes::Control;
use godot::classes::control::{LayoutPreset, LayoutPresetMode};
use godot::prelude::*;

use super::compass::IndicatorCompass;
use super::radar::IndicatorRadar;
use super::ring::IndicatorRing;
use super::state::DialClass;
use crate::view::layer::keep_anchors;

const MARGIN: i32 = 20;

/// Puts a dial that the editor has just made where a HUD usually has it. Any other Control stays as it is.
pub fn lay_out_new(control: &mut Gd<Control>) {
    fn place<T: DialClass>(control: &mut Gd<Control>, preset: LayoutPreset) {
        if control.is_dynamic_class_of::<T>() {
            control.set_size(T::SIZE);
            control
                .set_anchors_and_offsets_preset_ex(preset)
                .resize_mode(LayoutPresetMode::KEEP_SIZE)
                .margin(MARGIN)
                .done();
            keep_anchors(control);
        }
    }
    place::<IndicatorCompass>(control, LayoutPreset::CENTER_TOP);
    place::<IndicatorRadar>(control, LayoutPreset::BOTTOM_RIGHT);
    place::<IndicatorRing>(control, LayoutPreset::CENTER);
}

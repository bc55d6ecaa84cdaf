//! Which objects the plugin has a say in.

use godot::prelude::*;

pub fn is_ours(object: &Object) -> bool {
    #[rustfmt::skip]
    const CLASSES: [&str; 13] = [
        "Indicator3D", "IndicatorLayer", "IndicatorStyle", "IndicatorCompass", "IndicatorRadar", "IndicatorRing",
        "IndicatorMap3D", "FocusPicker", "FocusInteractable3D", "LockPoint3D", "ShoulderChaseCamera",
        "ShoulderChaseProfile", "ShoulderChaseZone3D",
    ];
    CLASSES.contains(&object.get_class().to_string().as_str())
}

use godot::classes::{Control, IControl};
use godot::prelude::*;
use sightline_core::view::dial::{Dial, Face, Ring};

use super::state::{DialClass, DialState};
use crate::binding::{NodeRef, Range, ToEngine, sightline_class};
use crate::marker::IndicatorHandle;
use crate::view::layer::IndicatorLayer;

type RingState = DialState<Ring>;

sightline_class! {
    /// Shows where damage came from: the arrows of an [IndicatorLayer]'s markers, on a circle with ahead at the top.
    ///
    /// Put it in the middle of the HUD, beside the layer. It shows each marker whose style has Ring among its
    /// [member IndicatorStyle.views], as the preset `damage_direction` has.
    ///
    /// Its Theme items are `panel` and `line_color`, which draws the circle.
    ///
    /// ```gdscript
    /// $HUD.add_child(IndicatorRing.new())
    /// var hit: IndicatorHandle = $HUD/IndicatorLayer.add_indicator_at($Enemy.global_position)
    /// hit.style = preload("res://addons/sightline/presets/damage_direction.tres")
    /// ```
    #[class(tool, base = Control)]
    pub struct IndicatorRing(Control, RingState);

    properties {
        /// From its centre to the middle of each arrow.
        #[export]
        radius: f64 => face.radius, RANGE Range::pixels(400.0).at_least(1.0);

        /// The layer whose markers it shows. Unset: the first one on its viewport's camera.
        #[export]
        indicator_layer: NodeRef<IndicatorLayer> => layer;
        /// Multiplies the size of the markers' arrows.
        #[export]
        icon_scale: f64 => icon_scale, RANGE Range::factor(4.0);

    }

    signals_and_constants {}
}

dial_members!(IndicatorRing);

impl DialClass for IndicatorRing {
    type Face = Ring;

    const FACE: fn(Ring) -> Face = Face::Ring;
    const SIZE: Vector2 = Vector2::new(240.0, 240.0);
    const LEAST_SIZE: Vector2 = Vector2::new(0.0, 0.0);
}

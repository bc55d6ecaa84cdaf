use godot::classes::{Control, IControl};
use godot::prelude::*;
use sightline_core::view::dial::{Compass, Dial, Face};

use super::state::{DialClass, DialState};
use crate::binding::{NodeRef, Range, ToEngine, sightline_class};
use crate::marker::IndicatorHandle;
use crate::view::layer::IndicatorLayer;

type CompassState = DialState<Compass>;

sightline_class! {
    /// A compass strip that shows the markers of an [IndicatorLayer] by their bearing.
    ///
    /// Add one to the HUD, beside the layer. It shows the icon of each marker whose style has Compass among its
    /// [member IndicatorStyle.views], and the text and distance of the one nearest the middle. N, E, S and W are translated.
    ///
    /// Its Theme items are `panel`, `background_color`, `line_color`, `accent_color`, `font`, `font_size`,
    /// `font_color`, `font_outline_color` and `outline_size`.
    ///
    /// Icons move aside for each other, unless there is no room for all or there are over 64. Ahead is the way that the
    /// camera faces, or the top of the picture if it looks straight down. With no layer it logs a warning.
    ///
    /// ```gdscript
    /// var compass := IndicatorCompass.new()
    /// compass.span = deg_to_rad(120.0)
    /// $HUD.add_child(compass)
    /// ```
    #[class(tool, base = Control)]
    pub struct IndicatorCompass(Control, CompassState);

    properties {
        /// The angle that fills its width. A marker beyond it waits at the nearer end if its style has
        /// [member IndicatorStyle.clamp_to_screen].
        #[export]
        span: f64 => face.span, RANGE Range::degrees(1.0, 360.0);
        /// The yaw that faces north, as [member ShoulderChaseCamera.reset_north]. 0 is -Z.
        #[export]
        north: f64 => face.north, RANGE Range::heading();

        /// The layer whose markers it shows. Unset: the first one on its viewport's camera.
        #[export]
        indicator_layer: NodeRef<IndicatorLayer> => layer;
        /// Multiplies the size of the markers' icons.
        #[export]
        icon_scale: f64 => icon_scale, RANGE Range::factor(4.0);

    }

    signals_and_constants {}
}

dial_members!(IndicatorCompass);

impl DialClass for IndicatorCompass {
    type Face = Compass;

    const FACE: fn(Compass) -> Face = Face::Compass;
    const SIZE: Vector2 = Vector2::new(480.0, 56.0);
    const LEAST_SIZE: Vector2 = Vector2::new(96.0, 20.0);
}

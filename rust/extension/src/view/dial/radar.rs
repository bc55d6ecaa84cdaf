use godot::classes::{Control, IControl, Texture2D};
use godot::prelude::*;
use sightline_core::view::dial::{Dial, Face, Radar, RadarShape};

use super::state::{DialClass, DialState};
use crate::binding::{Choice, NodeRef, Range, ToEngine, sightline_class};
use crate::marker::IndicatorHandle;
use crate::view::layer::IndicatorLayer;

type RadarState = DialState<Radar>;

sightline_class! {
    /// A minimap that shows the markers of an [IndicatorLayer] round the player.
    ///
    /// Add one to the HUD, beside the layer. It shows the icon of each marker whose style has Radar among its
    /// [member IndicatorStyle.views]. Its middle is the layer's [member IndicatorLayer.distance_origin].
    ///
    /// Its Theme items are `panel`, `background_color`, `line_color`, `accent_color`, `font`, `font_size`,
    /// `font_color`, `font_outline_color` and `outline_size`.
    ///
    /// ```gdscript
    /// var radar := IndicatorRadar.new()
    /// radar.world_radius = 30.0
    /// $HUD.add_child(radar)
    /// ```
    #[class(tool, base = Control)]
    pub struct IndicatorRadar(Control, RadarState);

    properties {
        /// The layer whose markers it shows. Unset: the first one on its viewport's camera.
        #[export_group(name = "Markers")]
        #[export]
        indicator_layer: NodeRef<IndicatorLayer> => layer;
        /// Multiplies the size of the markers' icons.
        #[export]
        icon_scale: f64 => icon_scale, RANGE Range::factor(4.0);

        /// The distance that reaches half its shorter side. A farther marker waits on the rim if its style has
        /// [member IndicatorStyle.clamp_to_screen].
        #[export_group(name = "Radar")]
        #[export]
        world_radius: f64 => face.world_radius, RANGE Range::metres(500.0).at_least(0.01);
        /// The way that the camera faces is up. Off: north is.
        #[export]
        rotates: bool => face.rotates;
        /// The yaw that faces north, as [member ShoulderChaseCamera.reset_north]. 0 is -Z.
        #[export]
        north: f64 => face.north, RANGE Range::heading();
        /// The shape of its rim.
        #[export]
        shape: i64 => face.shape, ENUM Range::choice("Circle,Rectangle");
        /// A marker that is this far above or below the player's feet gets a small arrow. 0: none does.
        #[export]
        height_threshold: f64 => face.height_threshold, RANGE Range::metres(50.0);

        /// A picture of the world from above, with +X to the right and +Z downward.
        #[export_group(name = "Map")]
        #[export]
        map_texture: Option<Gd<Texture2D>> => map.texture;
        /// The x and z of the world that the picture covers.
        #[export]
        map_rect: Rect2 => map.rect;
    }

    signals_and_constants {
        /// The largest circle that fits the Control.
        #[constant]
        const SHAPE_CIRCLE: i32 = 0;
        /// The whole Control.
        #[constant]
        const SHAPE_RECT: i32 = 1;
    }
}

dial_members!(IndicatorRadar);

impl DialClass for IndicatorRadar {
    type Face = Radar;

    const FACE: fn(Radar) -> Face = Face::Radar;
    const SIZE: Vector2 = Vector2::new(176.0, 176.0);
    const LEAST_SIZE: Vector2 = Vector2::new(64.0, 64.0);
}

impl Choice for RadarShape {
    const ALL: &[Self] = &[Self::Circle, Self::Rect];
}

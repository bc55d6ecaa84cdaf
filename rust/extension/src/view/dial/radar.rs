use glam::{Affine2, Vec3A, Vec3Swizzles};
use godot::classes::{Control, IControl, Texture2D};
use godot::prelude::*;
use sightline_core::geometry::{InverseOrNan, Level};
use sightline_core::view::dial::{Dial, Face, Radar, RadarShape, ViewerPose};

use super::state::{DialClass, DialState};
use crate::binding::{Call, Choice, NodeRef, Range, ToEngine, ToGlam, sightline_class};
use crate::marker::IndicatorHandle;
use crate::view::layer::IndicatorLayer;

type RadarState = DialState<Radar>;

sightline_class! {
    /// A minimap that shows the markers of an [IndicatorLayer] round the player.
    ///
    /// Add one to the HUD, beside the layer. It shows the icon of each marker whose style has Radar among its
    /// [member IndicatorStyle.views]. Its middle is the player, or [member center]. With Clip Children on, it cuts
    /// its children to its shape, so a route can be drawn on it.
    ///
    /// Its Theme items are `panel`, `background_color`, `line_color`, `accent_color`, `font`, `font_size`,
    /// `font_color`, `font_outline_color` and `outline_size`.
    ///
    /// Icons are where their targets are, so they may overlap. A map stays within the `panel`'s top content margin, on
    /// every side. Its N has no outline unless the Theme gives it one.
    ///
    /// ```gdscript
    /// var radar := IndicatorRadar.new()
    /// radar.world_radius = 30.0
    /// $HUD.add_child(radar)
    /// ```
    #[class(tool, base = Control)]
    pub struct IndicatorRadar(Control, RadarState);

    properties {
        /// The distance that reaches half its shorter side. A farther marker waits on the rim if its style has
        /// [member IndicatorStyle.clamp_to_screen].
        #[export]
        world_radius: f64 => face.world_radius, RANGE Range::metres(500.0).at_least(0.01);
        /// The shape of its rim.
        #[export]
        shape: i64 => face.shape, ENUM Range::choice("Circle,Rectangle");
        /// The way that the camera faces is up. Off: north is.
        #[export]
        rotates: bool => face.rotates;

        /// The layer whose markers it shows. Unset: the first one on its viewport's camera.
        #[export_group(name = "Markers")]
        #[export]
        indicator_layer: NodeRef<IndicatorLayer> => layer;
        /// Multiplies the size of the markers' icons.
        #[export]
        icon_scale: f64 => icon_scale, RANGE Range::factor(4.0);
        /// Icons have their text, where that does not overlap another's.
        #[export]
        show_text: bool => face.show_text;

        /// A node to centre on in place of the player, whose arrow is then drawn where they are. Move it to pan a large map.
        #[export_group(name = "Radar")]
        #[export]
        center: NodeRef<Node3D> => ground.center;
        /// The yaw that faces north, as [member ShoulderChaseCamera.reset_north]. 0 is -Z.
        #[export]
        north: f64 => face.north, RANGE Range::heading();
        /// A marker that is this far above or below the player's feet gets a small arrow. 0: none does.
        #[export]
        height_threshold: f64 => face.height_threshold, RANGE Range::metres(50.0);

        /// A picture of the world from above, with +X to the right and +Z downward. Unset: that of the smallest
        /// [IndicatorMap3D] that its middle is in, or else the player.
        #[export_group(name = "Map")]
        #[export]
        map_texture: Option<Gd<Texture2D>> => ground.texture;
        /// The x and z of the world that the picture covers.
        #[export]
        map_rect: Rect2 => ground.rect;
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

#[godot_api(secondary)]
impl IndicatorRadar {
    /// Where a point of the world is, in this Control's coordinates. It may be far outside the radar.
    #[func(gd_self)]
    fn get_map_position(mut this: Gd<Self>, world: Vector3) -> Vector2 {
        let Some(_call) = Call::begin(&this, "get_map_position") else { return Vector2::ZERO };
        if !this.bind_mut().diagnostics.accepts("get_map_position", &world) {
            return Vector2::ZERO;
        }
        let (projection, origin, level) = Self::projection(&this);
        projection.transform_point2((level.to_level(world.to_glam()) - origin).xz()).to_engine()
    }

    /// The point of the world that is at a point of this Control, at the height of the radar's middle.
    #[func(gd_self)]
    fn get_world_position(mut this: Gd<Self>, point: Vector2) -> Vector3 {
        let Some(_call) = Call::begin(&this, "get_world_position") else { return Vector3::ZERO };
        if !this.bind_mut().diagnostics.accepts("get_world_position", &point) {
            return Vector3::ZERO;
        }
        let (projection, origin, level) = Self::projection(&this);
        let offset = projection.inverse_or_nan().transform_point2(point.to_glam());
        let offset = if offset.is_finite() { Vec3A::new(offset.x, 0.0, offset.y) } else { Vec3A::ZERO };
        level.to_world(origin + offset).to_engine()
    }
}

impl IndicatorRadar {
    /// With its middle, in the axes of the ground. All is as it is now, and not as it was last drawn.
    fn projection(this: &Gd<Self>) -> (Affine2, Vec3A, Level) {
        let request = Self::request(this);
        let layer = request.find_layer();
        let around = layer
            .map(|layer| layer.bind().state.read_surroundings(&layer.clone().upcast()))
            .unwrap_or_default();
        let pose =
            ViewerPose::new(around.view, &around.level, around.distance_origin, request.ground.centre());
        (this.bind().state.face.projection(this.get_size().to_glam(), &pose), pose.origin, around.level)
    }
}

impl DialClass for IndicatorRadar {
    type Face = Radar;

    const FACE: fn(Radar) -> Face = Face::Radar;
    const SIZE: Vector2 = Vector2::new(176.0, 176.0);
    const LEAST_SIZE: Vector2 = Vector2::new(64.0, 64.0);
}

impl Choice for RadarShape {
    const ALL: &[Self] = &[Self::Circle, Self::Rect];
}

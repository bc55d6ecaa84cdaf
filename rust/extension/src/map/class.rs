use glam::Vec3;
use godot::classes::Texture2D;
use godot::prelude::*;

use crate::binding::{Range, sightline_class};

pub struct MapState {
    pub size: Vec3,
    pub resolution: i32,
    pub cull_mask: u32,
    pub texture: Option<Gd<Texture2D>>,
    pub is_bake_due: bool,
}

/// The render layers that a game can use.
pub const GAME_LAYERS: u32 = (1 << 20) - 1;

impl Default for MapState {
    fn default() -> Self {
        Self {
            size: Vec3::new(100.0, 20.0, 100.0),
            resolution: 1024,
            cull_mask: GAME_LAYERS,
            texture: None,
            is_bake_due: false,
        }
    }
}

sightline_class! {
    /// A box of the world with a picture of it from above, for an [IndicatorRadar] to show.
    ///
    /// Put it over a level, or one over each floor, and press Bake in the inspector. A radar with no
    /// [member IndicatorRadar.map_texture] shows the smallest visible box that its middle is in. Over all of them, as in a jump, it
    /// shows the nearest below.
    ///
    /// The picture has the level's own colours, with no lights, and an outline round what stands up. What is above the box
    /// is left out, so a roof does not hide a room, and a wall that the box's top cuts through is dark. Fog and
    /// CharacterBody3Ds are left out too.
    ///
    /// ```gdscript
    /// var map := IndicatorMap3D.new()
    /// map.size = Vector3(60, 6, 40)
    /// map.texture = GradientTexture2D.new()  # Or call bake(), in a game that is drawn.
    /// add_child(map)
    /// ```
    #[class(tool, base = Node3D)]
    pub struct IndicatorMap3D(Node3D, MapState);

    properties {
        /// The box, round its origin. It turns with the node about Y, and is never tilted or scaled.
        #[export]
        size: Vector3 => size, RANGE Range::metres(500.0).step(0.01);
        /// The pixels on the picture's longer side, at most 8,192.
        #[export]
        resolution: i64 => resolution, RANGE Range::count(0, i32::MAX).slider(4096.0);
        /// The render layers that are in the picture.
        #[export(flags_3d_render)]
        cull_mask: i64 => cull_mask;
        /// The picture, with the node's +X to the right and +Z downward. Baking sets it, and it may be painted over or replaced.
        ///
        /// A shader that needs lights to be seen, or that fades by its distance from the camera, looks different in a
        /// baked picture.
        #[export]
        texture: Option<Gd<Texture2D>> => texture;
    }

    signals_and_constants {
        /// A new picture is in [member texture].
        #[signal]
        pub fn baked();
    }
}

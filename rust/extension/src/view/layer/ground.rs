//! Where a radar is centred, and which picture it shows there.

use glam::{Affine2, Vec3A};
use godot::classes::Texture2D;
use godot::prelude::*;

use super::surroundings::Surroundings;
use crate::binding::{NodeRef, ToGlam};
use crate::map;
use crate::render::Map;
use crate::world::Poses;

/// A radar's properties that are nodes or resources.
#[derive(Clone)]
pub struct Ground {
    pub center: NodeRef<Node3D>,
    pub texture: Option<Gd<Texture2D>>,
    pub rect: Rect2,
}

impl Default for Ground {
    fn default() -> Self {
        Self {
            center: NodeRef::default(),
            texture: None,
            rect: Rect2::from_components(-50.0, -50.0, 100.0, 100.0),
        }
    }
}

impl Ground {
    /// None: the player.
    pub fn centre(&self) -> Option<Vec3A> {
        self.center
            .in_tree()
            .map(|node| Poses::of_tree(node).position_of(node))
            .filter(|centre| centre.is_finite())
    }

    pub fn own_map(&self) -> Map {
        let covered = Affine2::from_scale_angle_translation(
            self.rect.size.to_glam(),
            0.0,
            self.rect.position.to_glam(),
        );
        Map { texture: self.texture.clone(), covered, is_baked: false }
    }

    /// Its own, or else that of an IndicatorMap3D in `world`.
    pub fn map(&self, world: Option<InstanceId>, around: &Surroundings) -> Map {
        /// In metres. Feet are on the floor, where one box may end and the next begin.
        const ANKLE_HEIGHT: f32 = 0.1;
        let baked = world.filter(|_| self.texture.is_none()).and_then(|world| {
            let ankles = around.feet + around.level.to_world(Vec3A::Y) * ANKLE_HEIGHT;
            // A map that is panned off its box keeps the player's.
            self.centre()
                .into_iter()
                .chain([ankles, around.distance_origin])
                .find_map(|point| map::map_at(point, false, world))
                .or_else(|| map::map_at(ankles, true, world))
        });
        baked.map_or_else(
            || self.own_map(),
            |(texture, area)| Map {
                texture: Some(texture),
                covered: area.covered(&around.level),
                is_baked: true,
            },
        )
    }
}

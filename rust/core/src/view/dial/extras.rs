//! What only a few markers have on a radar: an icon that turns, and a disc.

use glam::{Affine2, Vec2, Vec3A, Vec3Swizzles, Vec4};

use super::face::{Blips, faded};
use super::viewer_pose::on_map;
use crate::lanes::{LANES, Lanes};
use crate::marker::MarkerSet;
use crate::view::fade::approach;
use crate::view::frame::Frame;

pub struct Disc {
    /// In the radar's own coordinates.
    pub centre: Vec2,
    /// In metres.
    pub radius: f32,
    pub color: Vec4,
}

/// `up` is the level way that is at the radar's top. A marker with no heading stays upright.
pub fn face(blips: &mut [Blips], markers: &MarkerSet, frame: &Frame, up: Vec2) {
    if !markers.styles().iter().any(|style| style.radar_facing) {
        return;
    }
    for (block, blips) in blips.iter_mut().enumerate() {
        for lane in blips.drawn.lanes() {
            let facing = frame.level.to_level(markers.facing(block * LANES + lane).into());
            blips.facing.set(lane, on_map(facing.xz(), up).normalize_or(Vec2::NEG_Y));
        }
    }
}

/// A disc shows whether or not its marker is within the rim. `origin` is the radar's middle, in the axes of the ground.
pub fn discs(
    blips: &mut [Blips],
    markers: &MarkerSet,
    frame: &Frame,
    projection: Affine2,
    origin: Vec3A,
) -> Vec<Disc> {
    let mut discs = Vec::new();
    for (block, (blips, flags)) in blips.iter_mut().zip(markers.flags()).enumerate() {
        for lane in (flags.has_disc & flags.exists).lanes() {
            let (index, style) = (block * LANES + lane, markers.style_of(block * LANES + lane));
            let fade = approach(blips.disc_fade.get(lane), blips.wanted.get(lane).into(), style, frame.delta);
            blips.disc_fade.set(lane, fade);
            let offset = frame.level.to_level(markers.marked_point(index, &frame.level)) - origin;
            discs.extend((fade > 0.0).then(|| Disc {
                centre: projection.transform_point2(offset.xz()),
                radius: markers.radar_radius(index),
                color: faded(
                    style.icon_color * markers.tints(block)[lane],
                    fade * style.at_age(markers.age(index)).alpha,
                ),
            }));
        }
    }
    discs
}

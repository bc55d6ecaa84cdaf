//! A map round the player.

use glam::{Affine2, Mat2, Vec2, Vec3Swizzles, Vec4};

use super::face::{Letter, Plots, Sightings, Theme, circle, faded};
use super::viewer_pose::{ViewerPose, on_map, way_of};
use crate::draw::{Crop, Mesh};
use crate::geometry::Rect;
use crate::lanes::{Floats, Mask, Vec2s};

const CORNERS: usize = 96;
const RIM_WIDTH: f32 = 2.0;
/// As a share of the font's size.
const BADGE_RADIUS: f32 = 0.625;
/// A cue stays until the height is this share of the threshold.
const CUE_RELEASE: f32 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RadarShape {
    Circle,
    Rect,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Radar {
    pub world_radius: f32,
    pub rotates: bool,
    pub north: f32,
    pub shape: RadarShape,
    /// 0: no cues.
    pub height_threshold: f32,
}

impl Default for Radar {
    fn default() -> Self {
        Self {
            world_radius: 50.0,
            rotates: true,
            north: 0.0,
            shape: RadarShape::Circle,
            height_threshold: 4.0,
        }
    }
}

impl Radar {
    /// The level way that is at the top.
    pub(super) fn up(&self, viewer_pose: &ViewerPose) -> Vec2 {
        if self.rotates { viewer_pose.ahead } else { way_of(self.north) }
    }

    #[inline(always)]
    pub(super) fn plot(&self, size: Vec2, sightings: &Sightings) -> Plots {
        let from_centre = sightings.level * Vec2s::both(Floats::splat(self.scale(size)));
        let shares = from_centre * Vec2s::splat(self.half_size(size).recip());
        let excess = match self.shape {
            RadarShape::Circle => shares.length_squared().sqrt(),
            RadarShape::Rect => shares.x.abs().fast_max(shares.y.abs()),
        };
        let position =
            Vec2s::splat(size * 0.5) + from_centre * Vec2s::both(Floats::ONE / excess.fast_max(Floats::ONE));
        let threshold = if self.height_threshold > 0.0 { self.height_threshold } else { f32::INFINITY };
        let threshold = sightings.was_cued.select(Floats::splat(CUE_RELEASE), Floats::ONE) * threshold;
        Plots {
            position,
            excess,
            is_cued: Mask::of(sightings.height.abs().simd_gt(threshold)),
            cue: Vec2s { x: Floats::ZERO, y: Floats::ONE.copysign(-sightings.height) },
        }
    }

    pub(super) fn backdrop(&self, size: Vec2, theme: &Theme, mesh: &mut Mesh) {
        mesh.fill(&self.outline(size, 0.0), |_| theme.background);
        mesh.stroke(&circle(size * 0.5, size.min_element() * 0.25, CORNERS), 1.0, faded(theme.line, 0.25));
        mesh.stroke(&self.outline(size, RIM_WIDTH * 0.5), RIM_WIDTH, faded(theme.line, 0.7));
    }

    /// The part of a picture that is in view. Returns the way from a point of that to its texture, unless
    /// the picture has no size. `covered` is its place in the world.
    pub fn map(
        &self,
        size: Vec2,
        viewer_pose: &ViewerPose,
        (covered, crop): (Rect, Crop),
        theme: &Theme,
        mesh: &mut Mesh,
    ) -> Option<Affine2> {
        let (up, from) = (self.up(viewer_pose), |rect: Rect| {
            Affine2::from_scale_angle_translation(rect.size(), 0.0, rect.min)
        });
        let turn = Mat2::from_cols(on_map(Vec2::X, up), on_map(Vec2::Y, up)) * self.scale(size);
        let to_radar = Affine2::from_mat2_translation(turn, size * 0.5)
            * from(covered.moved(-viewer_pose.origin.xz()))
            * from(crop.rect);
        let to_picture = to_radar.matrix2.determinant().is_normal().then(|| to_radar.inverse())?;
        let outline = self
            .outline(size, theme.margin.max(RIM_WIDTH))
            .into_iter()
            .map(|corner| to_picture.transform_point2(corner));
        let mut shown = Crop::WHOLE.rect.clip(outline.collect());
        shown.iter_mut().for_each(|corner| *corner = to_radar.transform_point2(*corner));
        mesh.fill(&shown, |_| Vec4::ONE);
        shown.iter().all(|corner| corner.is_finite()).then(|| from(crop.uv) * to_picture)
    }

    /// What the camera sees, the player, and the badge that north's letter is on.
    pub(super) fn decorate(&self, size: Vec2, viewer_pose: &ViewerPose, theme: &Theme, mesh: &mut Mesh) {
        let (centre, ahead) = (size * 0.5, on_map(viewer_pose.ahead, self.up(viewer_pose)));
        let arc =
            (-4..=4).map(|step| Vec2::from_angle(viewer_pose.half_angle * step as f32 / 4.0).rotate(ahead));
        let cone: Vec<_> =
            [centre].into_iter().chain(arc.map(|way| centre + way * size.min_element() * 0.45)).collect();
        mesh.fill(&cone, |corner| faded(theme.line, if corner == centre { 0.3 } else { 0.0 }));
        let player = [Vec2::new(8.0, 0.0), Vec2::new(-5.0, 5.5), Vec2::new(-5.0, -5.5)]
            .map(|corner| centre + ahead.rotate(corner));
        let solid = theme.background.with_w(f32::from(theme.background.w > 0.0));
        mesh.stroke(&player, 3.0, solid);
        mesh.fill(&player, |_| theme.accent);
        let badge = circle(self.letter(size, viewer_pose, theme).centre, BADGE_RADIUS * theme.font_size, 20);
        mesh.fill(&badge, |_| solid);
    }

    /// North's, just inside the rim.
    pub(super) fn letter(&self, size: Vec2, viewer_pose: &ViewerPose, theme: &Theme) -> Letter {
        let north = on_map(way_of(self.north), self.up(viewer_pose));
        let shares = north
            / (self.half_size(size) - BADGE_RADIUS * theme.font_size - theme.margin.max(RIM_WIDTH))
                .max(Vec2::ONE);
        let excess =
            if self.shape == RadarShape::Circle { shares.length() } else { shares.abs().max_element() };
        Letter { centre: size * 0.5 + north / excess, scale: 1.0 }
    }

    /// Units of the radar to one metre.
    fn scale(&self, size: Vec2) -> f32 {
        size.min_element() * 0.5 / self.world_radius
    }

    fn half_size(&self, size: Vec2) -> Vec2 {
        0.5 * if self.shape == RadarShape::Circle { Vec2::splat(size.min_element()) } else { size }
    }

    fn outline(&self, size: Vec2, inset: f32) -> Vec<Vec2> {
        let half = (self.half_size(size) - inset).max(Vec2::ZERO);
        match self.shape {
            RadarShape::Circle => circle(size * 0.5, half.x, CORNERS),
            RadarShape::Rect => Rect::new(size * 0.5 - half, half * 2.0).corners().into(),
        }
    }
}

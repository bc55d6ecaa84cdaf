//! A map round the player.

use glam::{Affine2, Mat2, Vec2, Vec3Swizzles, Vec4};

use super::face::{Letter, Plots, Sightings, Theme, faded};
use super::viewer_pose::{ViewerPose, on_map, way_of};
use crate::draw::{Crop, Mesh};
use crate::geometry::{Rect, circle, clip, clip_disc};
use crate::lanes::{Floats, Mask, Vec2s};

const CORNERS: usize = 96;
const RIM_WIDTH: f32 = 2.0;
const PLAYER_RADIUS: f32 = 10.0;
/// On a radar as large as the screen, it would wash out the map.
const LONGEST_CONE: f32 = 120.0;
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
    pub show_text: bool,
    /// Whether all that is drawn is cut to its shape, for the sake of its children.
    pub is_clipped: bool,
}

impl Default for Radar {
    fn default() -> Self {
        Self {
            world_radius: 50.0,
            rotates: true,
            north: 0.0,
            shape: RadarShape::Circle,
            height_threshold: 4.0,
            show_text: false,
            is_clipped: false,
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

    /// From a level offset from its middle, in metres, to its own coordinates.
    pub fn projection(&self, size: Vec2, viewer_pose: &ViewerPose) -> Affine2 {
        let up = self.up(viewer_pose);
        let turn = Mat2::from_cols(on_map(Vec2::X, up), on_map(Vec2::Y, up)) * self.scale(size);
        Affine2::from_mat2_translation(turn, size * 0.5)
    }

    /// The part of a picture that is in view. Returns the way from a point of that to its texture, unless
    /// the picture has no size. `covered` takes the unit square to its place on the ground.
    pub fn map(
        &self,
        size: Vec2,
        viewer_pose: &ViewerPose,
        (covered, crop): (Affine2, Crop),
        theme: &Theme,
        mesh: &mut Mesh,
    ) -> Option<Affine2> {
        let from = |rect: Rect| Affine2::from_scale_angle_translation(rect.size(), 0.0, rect.min);
        let covered = Affine2 { translation: covered.translation - viewer_pose.origin.xz(), ..covered };
        let to_radar = self.projection(size, viewer_pose) * covered * from(crop.rect);
        let to_picture = to_radar.matrix2.determinant().is_normal().then(|| to_radar.inverse())?;
        let outline = self
            .outline(size, theme.margin.max(RIM_WIDTH))
            .into_iter()
            .map(|corner| to_picture.transform_point2(corner));
        let mut shown = clip(outline.collect(), &Crop::WHOLE.rect.corners());
        shown.iter_mut().for_each(|corner| *corner = to_radar.transform_point2(*corner));
        mesh.fill(&shown, |_| Vec4::ONE);
        shown.iter().all(|corner| corner.is_finite()).then(|| from(crop.uv) * to_picture)
    }

    /// What the camera sees, the player, and the badge that north's letter is on.
    pub(super) fn decorate(&self, size: Vec2, viewer_pose: &ViewerPose, theme: &Theme, mesh: &mut Mesh) {
        let (up, mut cone_radius) = (self.up(viewer_pose), (size.min_element() * 0.45).min(LONGEST_CONE));
        let (mut centre, ahead) = (size * 0.5, on_map(viewer_pose.ahead, up));
        if let Some(player) = viewer_pose.player.filter(|player| player.is_finite()) {
            centre = self.held_within(centre + on_map(player, up) * self.scale(size), size, PLAYER_RADIUS);
            cone_radius = cone_radius.min(self.room_at(centre, size));
        }
        let arc =
            (-4..=4).map(|step| Vec2::from_angle(viewer_pose.half_angle * step as f32 / 4.0).rotate(ahead));
        let cone: Vec<_> = [centre].into_iter().chain(arc.map(|way| centre + way * cone_radius)).collect();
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
        let excess = self.excess(north, size, BADGE_RADIUS * theme.font_size + theme.margin.max(RIM_WIDTH));
        Letter { centre: size * 0.5 + north / excess, scale: 1.0 }
    }

    /// A marker's `radar_radius`. `centre` is in the radar's own coordinates, and may be far outside it.
    pub(super) fn disc(&self, size: Vec2, centre: Vec2, radius: f32, color: Vec4, mesh: &mut Mesh) {
        let outline = clip_disc(centre, radius * self.scale(size), &self.outline(size, RIM_WIDTH));
        if outline.len() > 2 && outline.iter().all(|corner| corner.is_finite()) {
            mesh.fill(&outline, |_| faded(color, 0.25));
            mesh.stroke(&outline, 1.5, faded(color, 0.8));
        }
    }

    /// What its children are cut to.
    pub fn mask(&self, size: Vec2, mesh: &mut Mesh) {
        mesh.fill(&self.outline(size, 0.0), |_| Vec4::ONE);
    }

    /// A point, moved toward the middle until it is at least `margin` inside the rim.
    pub(super) fn held_within(&self, point: Vec2, size: Vec2, margin: f32) -> Vec2 {
        let from_centre = point - size * 0.5;
        size * 0.5 + from_centre / self.excess(from_centre, size, margin).max(1.0)
    }

    /// From its middle to the rim, at some height. It is 0 above and below.
    pub(super) fn half_width_at(&self, y: f32, size: Vec2) -> f32 {
        let (half, y) = (self.half_size(size), (y - size.y * 0.5).abs());
        match self.shape {
            _ if y > half.y => 0.0,
            RadarShape::Circle => (half.x * half.x - y * y).sqrt(),
            RadarShape::Rect => half.x,
        }
    }

    /// From a point to the rim. It is negative outside.
    fn room_at(&self, point: Vec2, size: Vec2) -> f32 {
        let (from_centre, half) = (point - size * 0.5, self.half_size(size));
        if self.shape == RadarShape::Circle {
            half.x - from_centre.length()
        } else {
            (half - from_centre.abs()).min_element()
        }
    }

    /// How many times the way to `margin` inside the rim an offset from the middle is.
    fn excess(&self, from_centre: Vec2, size: Vec2, margin: f32) -> f32 {
        let shares = from_centre / (self.half_size(size) - margin).max(Vec2::ONE);
        if self.shape == RadarShape::Circle { shares.length() } else { shares.abs().max_element() }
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

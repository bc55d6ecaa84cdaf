//! Which markers one dial shows, and where.

use glam::{Vec2, Vec3A};

use super::extras::{self, Disc};
use super::face::{Blips, Plots, Sightings};
use super::names::NamedIcon;
use super::setup::{Face, Setup};
use super::spread::spread;
use super::style::DialStyles;
use super::viewer_pose::ViewerPose;
use crate::draw::{DrawBlock, DrawList, Mesh, Showing};
use crate::geometry::Rect;
use crate::lanes::{Floats, LANES, Lanes, Mask, Vec2s, Vec3s, keep_lanes, split};
use crate::marker::{Key, MarkerSet, VIEW_COMPASS, VIEW_RADAR, VIEW_RING};
use crate::view::frame::Frame;
use crate::view::projector::is_finite;

/// A marker that is this many times the range away got there by a cut. Fading at the edge would leave a ghost.
const GONE: f32 = 1.25;
/// Another marker takes the caption once it is this much nearer the middle, in the dial's units.
const CAPTION_LOYALTY: f32 = 4.0;

pub struct Dial {
    pub setup: Setup,
    /// What a radar is centred on, if that is not the player.
    pub centre: Option<Vec3A>,
    blips: Vec<Blips>,
    discs: Vec<Disc>,
    captioned: Option<Key>,
}

/// The marker that a compass names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Caption {
    pub index: usize,
    pub x: f32,
    pub distance: f32,
    pub alpha: f32,
}

impl Dial {
    pub fn new(setup: Setup) -> Self {
        Self { setup, centre: None, blips: Vec::new(), discs: Vec::new(), captioned: None }
    }

    /// False for a marker that is newer than the last update.
    pub fn is_shown(&self, index: usize) -> bool {
        self.blips.get(index / LANES).is_some_and(|blips| blips.shown.get(index % LANES))
    }

    /// Where it is, or would wait if it clamped.
    pub fn position(&self, index: usize) -> Vec2 {
        self.blips.get(index / LANES).map_or(Vec2::ZERO, |blips| blips.position.get(index % LANES))
    }

    pub fn caption(&self, markers: &MarkerSet) -> Option<Caption> {
        let index = markers.index_of(self.captioned?)?;
        let (blips, lane) = (&self.blips[index / LANES], index % LANES);
        let [x, distance, alpha] =
            [blips.position.x, blips.distance, blips.alpha].map(|values| values.get(lane));
        Some(Caption { index, x, distance, alpha })
    }

    /// Refills `list` with what the last update left to be drawn.
    pub fn draw(&self, markers: &MarkerSet, list: &mut DrawList) {
        list.clear(markers);
        let radar = self.setup.radar();
        // The markers of a batch have one icon, so their order hardly shows, and sorting them is left out.
        for (block, (flags, blips)) in markers.flags().iter().zip(&self.blips).enumerate() {
            let Blips { mut position, cue, size, alpha, draws_cue, .. } = *blips;
            if let Some(radar) = radar {
                list.note_facing(blips.facing);
                // It would be cut in half on the rim.
                for lane in (blips.drawn & if radar.is_clipped { Mask::ALL } else { Mask::NONE }).lanes() {
                    let style = markers.style_of(block * LANES + lane);
                    let margin = (style.icon_size * style.scale_2d).max_element() * size.get(lane) * 0.5;
                    if style.clamp_to_screen {
                        position.set(lane, radar.held_within(position.get(lane), self.setup.size, margin));
                    }
                }
            }
            let showing =
                Showing { drawn: blips.drawn & flags.exists, clamped: draws_cue, has_overlay: Mask::NONE };
            if showing.drawn.any() {
                list.push(
                    markers,
                    block,
                    DrawBlock { position, toward: cue, size, alpha },
                    Floats::ZERO,
                    showing,
                );
            }
        }
        list.sort();
    }

    /// The icons that a radar draws, for giving them their text.
    pub fn icons(&self, markers: &MarkerSet) -> Vec<NamedIcon> {
        let blocks = self.blips.iter().zip(markers.flags()).enumerate();
        let icons = blocks.flat_map(|(block, (blips, flags))| {
            (blips.drawn & flags.exists).lanes().map(move |lane| {
                let (index, style) = (block * LANES + lane, markers.style_of(block * LANES + lane));
                let size = style.icon_size * style.scale_2d * blips.size.get(lane);
                let rect = Rect::new(blips.position.get(lane) - size * 0.5, size);
                NamedIcon {
                    index,
                    key: markers.keys()[index],
                    priority: markers.priority(index),
                    rect,
                    alpha: blips.alpha.get(lane),
                }
            })
        });
        icons.collect()
    }

    /// The discs of markers that have a `radar_radius`.
    pub fn draw_discs(&self, mesh: &mut Mesh) {
        for (radar, disc) in
            self.setup.radar().iter().flat_map(|radar| self.discs.iter().map(move |disc| (radar, disc)))
        {
            radar.disc(self.setup.size, disc.centre, disc.radius, disc.color, mesh);
        }
    }

    pub(crate) fn is_drawn(&self, index: usize) -> bool {
        self.blips.get(index / LANES).is_some_and(|blips| blips.drawn.get(index % LANES))
    }

    pub(crate) fn keep(&mut self, kept: &[u32]) {
        keep_lanes(&mut self.blips, kept);
    }

    pub(crate) fn update(&mut self, markers: &MarkerSet, frame: &Frame) {
        let (viewer_pose, size) = (ViewerPose::of(frame, self.centre), self.setup.size);
        self.discs.clear();
        if frame.view.is_none() {
            self.blips.clear();
        }
        self.blips.resize_with(markers.blocks().len(), Blips::default);
        match self.setup.face {
            _ if frame.view.is_none() => self.captioned = None,
            Face::Compass(compass) => {
                self.place(markers, frame, VIEW_COMPASS, viewer_pose.ahead, |seen| compass.plot(size, seen));
                spread(&mut self.blips, markers, size.x, frame.delta);
                self.choose_caption(markers);
            }
            Face::Radar(radar) => {
                self.place(markers, frame, VIEW_RADAR, radar.up(&viewer_pose), |seen| radar.plot(size, seen));
                extras::face(&mut self.blips, markers, frame, radar.up(&viewer_pose));
                let projection = radar.projection(size, &viewer_pose);
                self.discs.extend(extras::discs(
                    &mut self.blips,
                    markers,
                    frame,
                    projection,
                    viewer_pose.origin,
                ));
            }
            Face::Ring(ring) => {
                self.place(markers, frame, VIEW_RING, viewer_pose.ahead, |seen| ring.plot(size, seen))
            }
        }
    }

    /// `up` is the level way that is at the top of the map that `plot` is given.
    fn place(
        &mut self,
        markers: &MarkerSet,
        frame: &Frame,
        view: u32,
        up: Vec2,
        plot: impl Fn(&Sightings) -> Plots,
    ) {
        let (origin, scale) =
            (Vec3s::splat(frame.distance_origin.into()), self.setup.icon_scale * frame.marker_scale);
        let [right, down] = [up.perp(), -up].map(|way| Vec3A::new(way.x, 0.0, way.y));
        let [right, down, above] =
            [right, down, Vec3A::Y].map(|way| Vec3s::splat(frame.level.to_world(way).into()));
        let allowed = if frame.is_hidden { Mask::NONE } else { Mask::ALL };
        let [feet, centre] = [frame.feet, self.centre.unwrap_or(frame.distance_origin)]
            .map(|point| Vec3s::splat(point.into()));
        let mut style = DialStyles::gather(markers.styles(), [0; LANES], view, frame.delta);
        let blocks = markers.blocks().iter().zip(markers.flags()).zip(&mut self.blips);
        for (number, ((block, flags), blips)) in blocks.enumerate() {
            if style.slots != flags.style {
                style = DialStyles::gather(markers.styles(), flags.style, view, frame.delta);
            }
            let offset = (style.world_offset + block.world_offset).in_world(&frame.level);
            let (target, marked) = (block.origin - origin, block.anchor + offset - centre);
            let Plots { position, excess, is_cued, cue } = plot(&Sightings {
                level: Vec2s { x: right.dot(marked), y: down.dot(marked) },
                height: above.dot(block.origin - feet),
                was_cued: blips.cued,
                last_cue: blips.cue,
            });
            let distance = target.length();
            let is_placed = flags.exists & is_finite(distance + excess + position.length_squared());
            let is_within =
                |limit: f32| is_placed & (style.clamps | Mask::of(excess.simd_le(Floats::splat(limit))));
            let is_in_range =
                Mask::of(distance.simd_ge(style.min_distance) & distance.simd_le(style.max_distance));
            blips.wanted =
                allowed & is_placed & is_in_range & flags.alive & flags.visible & !flags.screen_only;
            blips.shown = blips.wanted & is_within(1.0);

            let fade = blips.fade + blips.shown.select(style.fade_step, -style.fade_step);
            // Rounding must not leave a fade just short of its end.
            let is_over = (blips.shown & Mask::of(fade.simd_gt(Floats::splat(1.0 - 1e-5))))
                | (!blips.shown & Mask::of(fade.simd_lt(Floats::splat(1e-5))));
            let fade = is_over.select(blips.shown.keep(Floats::ONE), fade);
            blips.fade = is_within(GONE).keep(fade);
            blips.position = Vec2s::select(is_placed, position, blips.position);
            (blips.cue, blips.cued, blips.distance) = (cue, is_cued & is_placed, distance);
            (blips.excess, blips.draws_cue, blips.was_drawn) = (excess, blips.cued, blips.drawn);
            (blips.size, blips.alpha) = (style.scale * block.scale * scale, blips.fade);
            for lane in (style.ages & is_placed).lanes() {
                let index = number * LANES + lane;
                let aging = markers.style_of(index).at_age(markers.age(index));
                blips.size.set(lane, blips.size.get(lane) * aging.scale);
                blips.alpha.set(lane, blips.alpha.get(lane) * aging.alpha);
            }
            blips.drawn = Mask::of(blips.alpha.simd_gt(Floats::ZERO));
        }
    }

    fn choose_caption(&mut self, markers: &MarkerSet) {
        let middle = Floats::splat(self.setup.size.x * 0.5);
        let gaps = |blips: &Blips| {
            (blips.shown & !blips.cued)
                .select((blips.position.x - middle).abs(), Floats::splat(f32::INFINITY))
        };
        let held = self.captioned.and_then(|key| markers.index_of(key)).map(split);
        let mut least =
            held.map_or(f32::INFINITY, |(block, lane)| gaps(&self.blips[block]).get(lane) - CAPTION_LOYALTY);
        if least == f32::INFINITY {
            self.captioned = None;
        }
        for (block, gaps) in self.blips.iter().map(gaps).enumerate() {
            for lane in Mask::of(gaps.simd_lt(Floats::splat(least))).lanes() {
                if gaps.get(lane) < least {
                    (least, self.captioned) = (gaps.get(lane), Some(markers.keys()[block * LANES + lane]));
                }
            }
        }
    }
}

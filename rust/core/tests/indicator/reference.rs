//! One marker at a time, in plain scalar code: what the lanes must come to.

use glam::{FloatExt, Vec2, Vec3, Vec3A};
use sightline_core::geometry::{OrientedBox, Rect};
use sightline_core::marker::{BakedCurve, ClampShape, Marker, Style};
use sightline_core::view::{Event, Frame, Placement};

/// Of each update. Sums of it are exact.
pub const GAME_TIME: f32 = 0.125;

#[derive(Clone, Debug, Default)]
pub struct Reference {
    pub marker: Marker,
    pub origin: Vec3,
    pub anchor: Vec3,
    pub extent: Rect,
    pub footprint: Option<OrientedBox>,
    pub is_hidden: bool,
    pub is_removed: bool,
    /// Whether the last ray since it came into view was blocked.
    pub is_blocked: Option<bool>,
    pub placement: Placement,
    pub age: f32,
    pub fade: f32,
    pub dimming: f32,
    pub rear_slope: Option<Vec2>,
}

impl Reference {
    pub fn update(&mut self, style: &Style, frame: &Frame) -> Vec<Event> {
        let before = self.placement;
        (self.placement.on_screen, self.placement.clamped, self.placement.behind) = (false, false, false);
        let placed = self.place(style, frame, before.clamped);
        let now = &mut self.placement;
        let alpha = style.at_distance(&style.alpha_curve, now.distance).min(1.0);
        let in_view = placed == Some(true) && alpha > 0.0 && (style.show_on_screen || now.clamped);
        self.is_blocked = self.is_blocked.filter(|_| in_view && style.occlusion_enabled);
        now.occluded =
            style.occlusion_enabled && if in_view { self.is_blocked != Some(false) } else { now.occluded };
        now.shown = in_view && !(now.occluded && style.occluded_alpha == 0.0);

        let step = if style.fade_time > 0.0 { frame.delta / style.fade_time } else { 1.0 };
        let toward = |value: f32, goal: bool| match f32::from(goal) - value {
            gap if gap.abs() <= step + 1e-5 => f32::from(goal),
            gap => value + step.copysign(gap),
        };
        self.dimming =
            if self.fade == 0.0 { f32::from(now.occluded) } else { toward(self.dimming, now.occluded) };
        self.fade = if placed.is_some() { toward(self.fade, now.shown) } else { 0.0 };
        let dimmed_to = if style.occluded_alpha > 0.0 { style.occluded_alpha } else { 1.0 };
        let crosshair = frame.size * 0.5;
        let gap = (now.rect.min - crosshair).max(crosshair - now.rect.max).max(Vec2::ZERO).length();
        let share = if gap < style.center_fade_radius { gap / style.center_fade_radius } else { 1.0 };
        let by_crosshair = style.center_fade_alpha.lerp(1.0, 3.0 * share.powi(2) - 2.0 * share.powi(3));
        let by_age = at_age(&style.age_alpha_curve, style, self.age).min(1.0);
        now.alpha = alpha * by_age * by_crosshair * self.fade * 1f32.lerp(dimmed_to, self.dimming);
        self.age += GAME_TIME;

        let shown = (now.shown != before.shown).then_some(Event::Shown(now.shown));
        let clamped = (now.clamped != before.clamped).then_some(Event::Clamped(now.clamped));
        shown.into_iter().chain(clamped).filter(|_| !self.is_removed).collect()
    }

    /// None if it cannot be drawn. Otherwise, whether it is wanted.
    fn place(&mut self, style: &Style, frame: &Frame, was_clamped: bool) -> Option<bool> {
        let slope_before = self.rear_slope.take();
        let (view, now, centre) = (frame.view?, &mut self.placement, frame.size * 0.5);
        now.distance =
            Some(self.origin.distance(frame.distance_origin.into())).filter(|far| far.is_finite())?;
        let is_in_range = now.distance >= style.min_distance
            && (style.max_distance == 0.0 || now.distance <= style.max_distance);
        let is_wanted = is_in_range && style.views & 1 != 0 && !self.is_hidden && !self.is_removed;
        let offset = frame.level.axes().unwrap_or_default()
            * Vec3A::from(style.world_offset + self.marker.world_offset);
        let anchor = Vec3A::from(self.anchor) + offset;
        let remoteness =
            Some(view.remoteness(anchor)).filter(|far| far.is_finite() && (is_wanted || self.fade > 0.0))?;

        let mut projected = view.project(anchor);
        let footprint = self.footprint.filter(|_| style.needs_footprint());
        now.screen_box = footprint.and_then(|bounds| view.screen_box(&bounds));
        if let Some(mut moved) = footprint.filter(|_| style.projection_mode.uses_screen_box()) {
            moved.frame.translation += offset;
            if let Some(rect) = view.screen_box(&moved) {
                (projected.point, projected.is_behind) = (rect.point_at(style.screen_box_anchor), false);
            }
        }
        let toward = if projected.is_behind { projected.point } else { projected.point - centre };
        let slope = toward / (view.focal_length() * remoteness);
        self.rear_slope = (projected.is_behind && slope.length() < 0.07).then_some(slope);
        if slope_before.zip(self.rear_slope).is_none_or(|(before, now)| before.distance(now) >= 0.035) {
            now.toward = toward;
        }
        now.behind = projected.is_behind;
        if now.behind && !style.clamp_to_screen {
            return None;
        }

        now.on_screen = !now.behind && now.toward.abs().cmple(centre).all();
        let scale = style.scale * self.marker.scale * style.at_distance(&style.scale_curve, now.distance);
        let scale = scale * frame.marker_scale * at_age(&style.age_scale_curve, style, self.age);
        let drift = style.drift * looped(style, self.age);
        let (rect, offset) = (
            self.extent.scaled(style.scale_2d * scale),
            style.screen_offset + self.marker.screen_offset + drift,
        );
        let mut from_centre = now.toward;
        if style.clamp_to_screen {
            let outline = rect.moved(offset).grown(style.arrow_room() * scale);
            (from_centre, now.clamped) = clamp(now, outline, style, frame, was_clamped);
        }
        now.position = centre + from_centre + offset;
        now.rect = rect.moved(now.position);
        let is_in_layer = |rect: Rect| rect.gap(Rect::new(Vec2::ZERO, frame.size)) <= 0.0;
        let shows_frame = style.show_frame && now.screen_box.is_some_and(is_in_layer);
        (style.clamp_to_screen || is_in_layer(now.rect) || shows_frame).then_some(is_wanted)
    }
}

fn looped(style: &Style, age: f32) -> f32 {
    if style.age_loop { age.rem_euclid(style.age_time) } else { age }
}

fn at_age(curve: &Option<BakedCurve>, style: &Style, age: f32) -> f32 {
    curve.as_ref().map_or(1.0, |curve| curve.sample(looped(style, age) / style.age_time))
}

fn clamp(now: &Placement, outline: Rect, style: &Style, frame: &Frame, was_clamped: bool) -> (Vec2, bool) {
    let half = frame.size * 0.5 - frame.edge_margin;
    let (min, max) = (-half - outline.min, half - outline.max);
    let (min, max) = (min.min(min.midpoint(max)), max.max(min.midpoint(max)));
    let shares = Vec2::from([0, 1].map(|axis| {
        let room = if now.toward[axis] < 0.0 { -min[axis] } else { max[axis] };
        if room > 1e-3 { now.toward[axis].abs() / room } else { 0.0 }
    }));
    let excess =
        if style.clamp_shape == ClampShape::Ellipse { shares.length() } else { shares.max_element() };
    let is_outside = now.behind || excess > 1.0;
    let on_edge = now.toward / excess.max(1e-20);
    let is_clamped = is_outside || (was_clamped && on_edge.distance(now.toward) < 1.0);
    let mut point = if is_outside { on_edge } else { now.toward }.clamp(min, max);
    for _ in frame.keep_out.iter().filter(|_| is_clamped) {
        let barred =
            frame.keep_out.iter().map(|area| area.moved(frame.size * -0.5).swept_by(outline).grown(1.25));
        let entries =
            barred.filter(|area| area.contains(point)).map(|area| area.crossing(Vec2::ZERO, point).0);
        point *= entries.filter(|&entry| entry > 0.0).fold(1.0, f32::min);
    }
    (point, is_clamped)
}

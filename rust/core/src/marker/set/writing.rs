//! Changes to one marker, or to one style.

use glam::Vec3;

use super::columns::MarkerSet;
use crate::geometry::OrientedBox;
use crate::lanes::{LANES, Lanes};
use crate::marker::description::{Groups, Marker};
use crate::marker::style::Style;
use crate::marker::value::Value;

impl MarkerSet {
    pub fn describe(&mut self, index: usize, marker: &Marker) {
        let (block, lane) = (&mut self.blocks[index / LANES], index % LANES);
        block.world_offset.set(lane, marker.world_offset);
        block.screen_offset.set(lane, marker.screen_offset);
        block.scale.set(lane, marker.scale);
        (self.tints[index / LANES][lane], self.priorities[index / LANES][index % LANES]) =
            (marker.modulate, marker.priority);
        let flags = &mut self.flags[index / LANES];
        flags.screen_only.set(lane, marker.is_screen_only);
        flags.tip.set(lane, marker.is_tip);
        flags.near_crosshair.set(lane, marker.stays_near_crosshair);
        flags.has_disc.set(lane, marker.radar_radius > 0.0);
        let (trail_delay, details) = (self.style_of(index).bar_trail_delay, &mut self.details[index]);
        (details.bar_color, details.text_color) = (marker.bar_color.into(), marker.text_color.into());
        details.radar_radius = marker.radar_radius;
        if details.first_update == self.updates {
            details.value = Value::new(marker.value);
        } else {
            details.value.change(marker.value, self.clock, trail_delay);
        }
    }

    /// Returns whether that is a change.
    pub fn set_facing(&mut self, index: usize, facing: Vec3) -> bool {
        std::mem::replace(&mut self.details[index].facing, facing) != facing
    }

    pub fn set_leeway(&mut self, index: usize, metres: f32) {
        self.details[index].leeway = metres;
    }

    /// Shows it at a place. Returns whether it was hidden, or anchored elsewhere.
    #[inline]
    pub fn locate(&mut self, index: usize, origin: Vec3, anchor: Vec3) -> bool {
        let (block, lane) = (&mut self.blocks[index / LANES], index % LANES);
        let has_moved = block.anchor.get(lane) != anchor;
        block.origin.set(lane, origin);
        block.anchor.set(lane, anchor);
        has_moved | self.set_visible(index, true)
    }

    /// The same, with its anchor as far from its origin as it last was.
    pub fn carry_to(&mut self, index: usize, origin: Vec3) -> bool {
        let lift = self.blocks[index / LANES].anchor.get(index % LANES) - self.origin(index);
        origin != self.origin(index)
            && self.locate(index, origin, origin + if lift.is_finite() { lift } else { Vec3::ZERO })
            || self.set_visible(index, true)
    }

    /// Returns whether that is a change.
    #[inline]
    pub fn set_visible(&mut self, index: usize, is_visible: bool) -> bool {
        let (visible, lane) = (&mut self.flags[index / LANES].visible, index % LANES);
        let was_visible = visible.get(lane);
        visible.set(lane, is_visible);
        was_visible != is_visible
    }

    /// Returns whether that is a change.
    pub fn set_footprint(&mut self, index: usize, bounds: Option<OrientedBox>) -> bool {
        match (&mut self.details[index].footprint, bounds) {
            (Some(known), Some(bounds)) => std::mem::replace(&mut **known, bounds) != bounds,
            (known, _) => std::mem::replace(known, bounds.map(Box::new)).is_some() != bounds.is_some(),
        }
    }

    /// With 0, its style's starts anew.
    pub fn set_lifetime(&mut self, index: usize, seconds: f64) {
        let left = match f64::from(self.style_of(index).lifetime) {
            _ if seconds > 0.0 => seconds,
            0.0 => 0.0,
            of_style => (of_style - self.details[index].head_start).max(f64::MIN_POSITIVE),
        };
        (self.details[index].lifetime, self.details[index].has_own_lifetime) = (left, seconds > 0.0);
        self.flags[index / LANES].has_lifetime.set(index % LANES, left > 0.0);
    }

    /// Its age, and a lifetime that is its style's, start anew, and its value has no past.
    pub fn restart(&mut self, index: usize) {
        let details = &mut self.details[index];
        (details.value, details.first_update) = (Value::new(details.value.now), self.updates);
        self.set_age(index, 0.0);
    }

    /// As if it had been added, with its style, so many seconds ago.
    pub fn set_age(&mut self, index: usize, seconds: f64) {
        (self.details[index].birth, self.details[index].head_start) = (self.clock - seconds, seconds);
        self.follow_style_lifetime(index);
    }

    /// Gives it the style in a slot, which has the default values until it is filled.
    pub fn assign(&mut self, index: usize, slot: u32, groups: Groups) {
        self.make_room_for_style(slot);
        if std::mem::replace(&mut self.flags[index / LANES].style[index % LANES], slot) != slot {
            (self.details[index].footprint, self.details[index].head_start) = (None, 0.0);
            self.follow_style_lifetime(index);
        }
        self.groups[index] = groups;
        self.flags[index / LANES].unmeasured.set(index % LANES, true);
    }

    pub fn set_style(&mut self, slot: u32, style: Style) {
        self.make_room_for_style(slot);
        let lifetime = style.lifetime;
        if std::mem::replace(&mut self.styles[slot as usize], style).lifetime != lifetime {
            for index in 0..self.keys.len() {
                if self.style_slot(index) == slot {
                    self.follow_style_lifetime(index);
                }
            }
        }
    }

    fn follow_style_lifetime(&mut self, index: usize) {
        if self.is_alive(index) && !self.details[index].has_own_lifetime {
            self.set_lifetime(index, 0.0);
        }
    }

    fn make_room_for_style(&mut self, slot: u32) {
        self.styles.resize_with(self.styles.len().max(slot as usize + 1), Style::default);
    }
}

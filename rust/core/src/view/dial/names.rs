//! Chooses which of a radar's icons have their text, so that no two texts overlap.

use std::cmp::Reverse;
use std::collections::HashSet;

use glam::Vec2;

use super::radar::Radar;
use crate::geometry::Rect;
use crate::marker::Key;

/// The gap that a text needs to appear. It stays until it touches another.
const NEW_GAP: f32 = 3.0;
const RIM_GAP: f32 = 5.0;

#[derive(Clone, Copy, Debug)]
pub struct NamedIcon {
    pub index: usize,
    pub key: Key,
    pub priority: i32,
    pub rect: Rect,
    pub alpha: f32,
}

#[derive(Default)]
pub struct Names {
    shown: HashSet<Key>,
}

impl Names {
    pub fn is_shown(&self, key: Key) -> bool {
        self.shown.contains(&key)
    }

    /// By priority, then to those that have theirs, then by nearness to the middle. Returns each with its text's top left.
    ///
    /// `measure` gives the size of a text, if there is one. Shaping is slow, so it is not asked where there is plainly no room.
    pub fn place(
        &mut self,
        radar: &Radar,
        size: Vec2,
        mut icons: Vec<NamedIcon>,
        mut measure: impl FnMut(&NamedIcon) -> Option<Vec2>,
    ) -> Vec<(NamedIcon, Vec2)> {
        let before = std::mem::take(&mut self.shown);
        icons.sort_by_cached_key(|icon| {
            (
                Reverse(icon.priority),
                !before.contains(&icon.key),
                icon.rect.centre().distance(size * 0.5).to_bits(),
            )
        });
        let mut placed: Vec<(NamedIcon, Rect)> = Vec::new();
        for icon in icons {
            let foot = icon.rect.point_at(Vec2::new(0.5, 1.0));
            let is_free = |rect: Rect, gap: f32| placed.iter().all(|other| other.1.gap(rect) >= gap);
            let has_room = before.contains(&icon.key) || is_free(Rect::new(foot, Vec2::ONE), 0.0);
            let Some(rect) = has_room
                .then(|| measure(&icon))
                .flatten()
                .and_then(|text| beside(radar, size, icon.rect, text))
            else {
                continue;
            };
            if is_free(rect, if before.contains(&icon.key) { 0.0 } else { NEW_GAP }) {
                self.shown.insert(icon.key);
                placed.push((icon, rect));
            }
        }
        placed.into_iter().map(|(icon, rect)| (icon, rect.min)).collect()
    }
}

/// Under an icon, or else over it, and moved sideways as far as it must be to stay within the rim.
fn beside(radar: &Radar, size: Vec2, icon: Rect, text: Vec2) -> Option<Rect> {
    [icon.max.y, icon.min.y - text.y].into_iter().find_map(|top| {
        let half_width =
            [top, top + text.y].map(|y| radar.half_width_at(y, size)).into_iter().fold(f32::MAX, f32::min);
        let room = half_width - RIM_GAP - text.x * 0.5;
        let shift = (icon.centre().x - size.x * 0.5).max(-room).min(room);
        let rect = Rect::new(Vec2::new(size.x * 0.5 + shift - text.x * 0.5, top), text);
        (room >= 0.0 && rect.gap(icon) <= 0.01).then_some(rect)
    })
}

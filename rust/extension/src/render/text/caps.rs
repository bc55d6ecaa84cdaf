//! A prompt's key caps, and the ring round one that is to be held.

use glam::Vec2;
use godot::classes::{RenderingServer, StyleBoxFlat};
use godot::prelude::*;
use sightline_core::geometry::Rect;
use sightline_core::prompt::{Holding, Layout, Line, Row, outline};
use sightline_core::text;

use super::glyphs::Glyph;
use super::lines::{ShapedLine, Shaper};
use crate::binding::ToEngine;

/// The size of a key's name, to the text's.
const NAME_SHARE: f32 = 0.8;
const DARK: Color = Color::from_rgb(0.05, 0.06, 0.08);

/// In glyph pixels. Its name is from the middle of the prompt's top, as the other glyphs are.
pub struct KeyCap {
    pub rect: Rect,
    pub name: Vec<Glyph>,
    pub holding: Holding,
    radius: f32,
    margin: f32,
}

/// Lays out each line's cap, and its text as that was broken. Returns the caps and the size of the whole.
pub fn shape_prompt(
    lines: &[(&Line, Vec<ShapedLine>)],
    shaper: Shaper,
    glyphs: &mut Vec<Glyph>,
) -> (Vec<KeyCap>, Vec2) {
    let (size_of, server) = (|line: &ShapedLine| line.size, shaper.server);
    let name_of = |line: &Line| {
        // A ring needs something to go round.
        let name =
            line.cap.as_ref().map(|cap| &*cap.name).or((line.holding != Holding::NotNeeded).then_some(""));
        let size = (shaper.size as f32 * NAME_SHARE).round().max(1.0) as i32;
        name.map(|name| Shaper { size, ..shaper }.line(&text::drawable(name.chars())))
    };
    let names: Vec<_> = lines.iter().map(|(line, _)| name_of(line)).collect();
    let rows = lines.iter().zip(&names).map(|((_, parts), name)| Row {
        name: name.as_ref().map(|name| size_of(name).x),
        text: parts
            .iter()
            .map(size_of)
            .fold(Vec2::ZERO, |all, part| Vec2::new(all.x.max(part.x), all.y + part.y)),
    });
    let height = shaper.line("").size.y;
    let has_holds = lines.iter().any(|(line, _)| line.holding != Holding::NotNeeded);
    let layout = Layout::new(&Vec::from_iter(rows), height, has_holds);
    let (middle, mut caps) = (Vec2::X * layout.size.x * 0.5, Vec::new());
    for (((line, parts), name), (rect, mut corner)) in lines.iter().zip(names).zip(layout.rows) {
        let first = glyphs.len();
        for part in parts {
            Glyph::add_line(glyphs, part, corner - middle, server);
            corner.y += size_of(part).y;
        }
        for glyph in &mut glyphs[first..] {
            glyph.is_greyed = !line.is_available;
        }
        let Some((name, rect)) = name.zip(rect) else { continue };
        let is_round = line.cap.as_ref().is_none_or(|cap| cap.is_round);
        let radius = if is_round { height * 0.5 } else { (height * 0.2).round() };
        let mut cap = KeyCap { rect, name: Vec::new(), holding: line.holding, radius, margin: layout.margin };
        Glyph::add_line(
            &mut cap.name,
            &name,
            (rect.centre() - size_of(&name) * 0.5).round() - middle,
            server,
        );
        caps.push(cap);
    }
    (caps, layout.size)
}

/// Most of the way to mid grey. It is no more transparent, so that an outline does not show through.
pub fn greyed(color: Color) -> Color {
    color.lerp(Color::from_rgba(0.5, 0.5, 0.5, color.a), 0.75)
}

/// For the name on a cap of some colour.
pub fn contrast_to(color: Color) -> Color {
    if color.luminance() > 0.4 { DARK } else { Color::WHITE }
}

impl KeyCap {
    /// With all that is drawn round it.
    pub fn extent(&self) -> Rect {
        self.rect.grown(self.margin + 1.0)
    }

    pub fn draw(&self, item: Rid, color: Color) {
        let fill = |grown: f32, color: Color| {
            let mut plate = StyleBoxFlat::new_gd();
            plate.set_bg_color(color);
            plate.set_corner_radius_all((self.radius + grown).ceil() as i32);
            plate.draw(item, self.rect.grown(grown).to_engine());
        };
        // The rim keeps it clear against any ground.
        let is_held = self.holding != Holding::NotNeeded;
        fill(if is_held { self.margin + 1.0 } else { 1.0 }, contrast_to(color).with_alpha(0.85));
        fill(0.0, color);
        if is_held {
            self.hold_ring(item, color.with_alpha(0.35)).draw(1.0);
        }
    }

    pub fn hold_ring(&self, item: Rid, color: Color) -> HoldRing {
        let width = self.margin * 0.5;
        let grown = self.margin - width * 0.65;
        HoldRing {
            item,
            rect: self.rect.grown(grown),
            radius: self.radius + grown,
            width,
            color,
            shown: f32::NAN,
        }
    }
}

/// How far a hold has got. It has a canvas item to itself.
pub struct HoldRing {
    item: Rid,
    rect: Rect,
    radius: f32,
    width: f32,
    color: Color,
    shown: f32,
}

impl HoldRing {
    pub fn show(&mut self, progress: f32) {
        if std::mem::replace(&mut self.shown, progress) != progress {
            RenderingServer::singleton().canvas_item_clear(self.item);
            self.draw(progress);
        }
    }

    fn draw(&self, share: f32) {
        let points: PackedVector2Array =
            outline(self.rect, self.radius, share).into_iter().map(|point| point.to_engine()).collect();
        if points.len() > 1 {
            RenderingServer::singleton()
                .canvas_item_add_polyline_ex(self.item, &points, &PackedColorArray::from([self.color]))
                .width(self.width)
                .antialiased(true)
                .done();
        }
    }
}

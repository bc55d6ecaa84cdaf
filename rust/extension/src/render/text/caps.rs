//! A prompt's key caps, and the ring round one that is to be held.

use glam::Vec2;
use godot::classes::{RenderingServer, StyleBoxFlat};
use godot::prelude::*;
use sightline_core::draw::Mesh;
use sightline_core::geometry::Rect;
use sightline_core::prompt::{Cap, CapFace, Holding, Layout, Line, Row, outline};
use sightline_core::text;

use super::glyphs::Glyph;
use super::lines::{ShapedLine, Shaper};
use crate::binding::{ToEngine, ToGlam};
use crate::render::mesh::add_mesh;

/// The size of a key's name, to the text's.
const NAME_SHARE: f32 = 0.8;
/// In heights of a line.
const WIDEST_TEXTURE: f32 = 6.0;
const DARK: Color = Color::from_rgb(0.05, 0.06, 0.08);

/// In glyph pixels. Its name is from the middle of the prompt's top, as the other glyphs are.
pub struct KeyCap {
    pub rect: Rect,
    pub name: Vec<Glyph>,
    pub face: CapFace,
    pub holding: Holding,
    radius: f32,
    margin: f32,
}

/// Lays out each line's cap, and its text as that was broken. Returns the caps, and where everything is.
pub fn shape_prompt(
    lines: &[(&Line, Vec<ShapedLine>)],
    shaper: Shaper,
    glyphs: &mut Vec<Glyph>,
) -> (Vec<KeyCap>, Layout) {
    let (size_of, server) = (|line: &ShapedLine| line.size, shaper.server);
    let (height, size) = (shaper.line("").size.y, (shaper.size as f32 * NAME_SHARE).round().max(1.0) as i32);
    let name_of = |line: &Line| {
        let cap = line.cap.as_ref().filter(|cap| cap.face == CapFace::Name)?;
        Some(Shaper { size, ..shaper }.line(&text::drawable(cap.name.chars())))
    };
    let names: Vec<_> = lines.iter().map(|(line, _)| name_of(line)).collect();
    let rows = lines.iter().zip(&names).map(|((line, parts), name)| Row {
        name: line.cap.as_ref().map(|cap| match cap.face {
            CapFace::Texture { size: [x, y], .. } => {
                height * ((x as f32 / y.max(1) as f32).min(WIDEST_TEXTURE) - 0.5)
            }
            _ => name.as_ref().map_or(0.0, |name| size_of(name).x),
        }),
        text: parts
            .iter()
            .map(size_of)
            .fold(Vec2::ZERO, |all, part| Vec2::new(all.x.max(part.x), all.y + part.y)),
    });
    let has_holds = lines.iter().any(|(line, _)| line.holding != Holding::NotNeeded);
    let layout = Layout::new(&Vec::from_iter(rows), height, has_holds);
    let (middle, mut caps) = (Vec2::X * layout.size.x * 0.5, Vec::new());
    for (((line, parts), name), (rect, mut corner)) in lines.iter().zip(names).zip(layout.rows.clone()) {
        let first = glyphs.len();
        for part in parts {
            Glyph::add_line(glyphs, part, corner - middle, server);
            corner.y += size_of(part).y;
        }
        for glyph in &mut glyphs[first..] {
            glyph.is_greyed = !line.is_available;
        }
        let Some((&Cap { face, is_round, .. }, rect)) = line.cap.as_ref().zip(rect) else { continue };
        let radius = if is_round { height * 0.5 } else { (height * 0.2).round() };
        let mut cap =
            KeyCap { rect, name: Vec::new(), face, holding: line.holding, radius, margin: layout.margin };
        if let Some(name) = name {
            Glyph::add_line(
                &mut cap.name,
                &name,
                (rect.centre() - size_of(&name) * 0.5).round() - middle,
                server,
            );
        }
        caps.push(cap);
    }
    (caps, layout)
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
        let is_own = !matches!(self.face, CapFace::Texture { .. });
        if is_own || is_held {
            fill(if is_held { self.margin + 1.0 } else { 1.0 }, contrast_to(color).with_alpha(0.85));
        }
        if is_own {
            fill(0.0, color);
        }
        if let CapFace::Symbol(symbol) = self.face {
            let mut mesh = Mesh::default();
            mesh.clear(1.0);
            symbol.draw(self.rect, contrast_to(color).to_glam(), &mut mesh);
            add_mesh(item, &mesh, None);
        }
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

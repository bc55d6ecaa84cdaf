//! Breaks text into lines and shapes them.
//!
//! Under a stretch mode, text is shaped at its own size and the result is scaled, as a Label's is. A marker that is
//! scaled up is shaped at a larger size, which spaces it best, unless its font would then be out of proportion.

use glam::Vec2;
use godot::classes::text_server::{Direction, LineBreakFlag, SpacingType};
use godot::classes::{Font, TextLine, TextServer};
use godot::prelude::*;
use sightline_core::text;

use crate::binding::ToGlam;

const MOST_LINES: usize = 64;
const MOST_CUTS: usize = 6;
const ELLIPSIS: &str = "…";

/// 0: no limit.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Wrap {
    pub width: f32,
    pub lines: usize,
}

/// A font at one size.
#[derive(Clone, Copy)]
pub struct Shaper<'a> {
    pub font: &'a Gd<Font>,
    pub size: i32,
    /// Glyph pixels to one unit of that size.
    pub scale: f32,
    /// How many times larger than `size` its lines are shaped. They are broken at `size`, so that scaling never changes them.
    pub enlargement: f32,
    pub server: &'a TextServer,
}

pub struct ShapedLine {
    pub line: Gd<TextLine>,
    pub scale: f32,
    /// In glyph pixels, as is `size`.
    pub baseline: f32,
    pub size: Vec2,
    pub starts_paragraph: bool,
}

impl Shaper<'_> {
    /// `text` is [`text::drawable`].
    pub fn line(&self, text: &str) -> ShapedLine {
        self.finish(text, Direction::AUTO, true)
    }

    /// The same for text that may have several lines.
    pub fn lines(&self, text: &str, wrap: Wrap) -> Vec<ShapedLine> {
        let between_words = LineBreakFlag::WORD_BOUND | LineBreakFlag::ADAPTIVE;
        let mut all = text.lines().flat_map(|paragraph| {
            let (lines, direction) =
                self.fold(paragraph, (wrap.width > 0.0).then_some(wrap.width), between_words);
            lines.into_iter().enumerate().map(move |(number, line)| (line, direction, number == 0))
        });
        let mut lines: Vec<_> =
            all.by_ref().take(if wrap.lines == 0 { MOST_LINES } else { wrap.lines }).collect();
        if let Some((last, ..)) = lines.last_mut().filter(|_| wrap.lines > 0 && all.next().is_some()) {
            *last = self.with_ellipsis(last, wrap.width);
        }
        lines.into_iter().map(|(line, direction, is_first)| self.finish(&line, direction, is_first)).collect()
    }

    /// Cut so that it fits `width`, unless that is 0.
    fn with_ellipsis(&self, line: &str, width: f32) -> String {
        if width == 0.0 {
            return format!("{line}{ELLIPSIS}");
        }
        let width_of = |text: &str| self.shape(text, Direction::AUTO).get_size().x;
        let (mut room, mut cut) = (width - width_of(ELLIPSIS), String::new());
        // In Arabic, the letter that is now the last takes a wider form.
        for _ in 0..MOST_CUTS {
            cut = self
                .fold(line, Some(room), LineBreakFlag::GRAPHEME_BOUND)
                .0
                .into_iter()
                .next()
                .unwrap_or_default()
                + ELLIPSIS;
            let excess = width_of(&cut) - width;
            if excess <= 1.0 {
                break;
            }
            room -= excess;
        }
        cut
    }

    /// Returns the lines, and the direction of the whole, which a line that starts with a foreign word must keep.
    fn fold(&self, paragraph: &str, width: Option<f32>, flags: LineBreakFlag) -> (Vec<String>, Direction) {
        let Some(width) = width.filter(|_| !paragraph.is_empty()) else {
            return (vec![paragraph.into()], Direction::AUTO);
        };
        let (shaped, characters) =
            (self.shape(paragraph, Direction::AUTO), Vec::from_iter(paragraph.chars()));
        let breaks = self
            .server
            .shaped_text_get_line_breaks_ex(shaped.get_rid(), width.max(1.0).into())
            .break_flags(flags)
            .done();
        let lines = breaks
            .as_slice()
            .as_chunks()
            .0
            .iter()
            .filter_map(|&[from, to]| characters.get(from as usize..to as usize));
        let lines = lines.map(|line| String::from_iter(line).trim().into()).collect();
        (lines, self.server.shaped_text_get_inferred_direction(shaped.get_rid()))
    }

    fn shape(&self, line: &str, direction: Direction) -> Gd<TextLine> {
        let mut shaped = TextLine::new_gd();
        shaped.set_direction(direction);
        for span in text::spans(if line.is_empty() { " " } else { line }) {
            shaped.add_string(span, self.font, self.size);
        }
        shaped
    }

    fn finish(&self, line: &str, direction: Direction, starts_paragraph: bool) -> ShapedLine {
        let size = (self.size as f32 * self.enlargement).round().max(1.0);
        let enlarged = Self { size: size as i32, scale: self.scale / self.enlargement, ..*self };
        enlarged.measure(enlarged.shape(line, direction), starts_paragraph)
    }

    /// No line is lower than the font.
    fn measure(&self, line: Gd<TextLine>, starts_paragraph: bool) -> ShapedLine {
        let (own, least) =
            (line.get_size().to_glam(), self.font.get_height_ex().font_size(self.size).done().floor());
        let baseline = line.get_line_ascent() + (least - own.y).max(0.0) * 0.5;
        let size = (own.with_y(own.y.max(least)).ceil() * self.scale).round();
        ShapedLine { line, scale: self.scale, baseline: baseline * self.scale, size, starts_paragraph }
    }
}

/// Whether a font looks the same at every size. Spacings are in pixels, and a bitmap font may not grow at all.
pub fn is_scalable(font: &Gd<Font>, server: &TextServer) -> bool {
    font.get_rids().iter_shared().all(|face| {
        let spacings = [SpacingType::GLYPH, SpacingType::SPACE, SpacingType::TOP, SpacingType::BOTTOM];
        !has_one_resolution(face, server)
            && spacings.iter().all(|&kind| server.font_get_spacing(face, kind) == 0)
    })
}

/// As a bitmap font has, or a pixel font whose oversampling is set.
pub fn has_one_resolution(face: Rid, server: &TextServer) -> bool {
    face.is_valid() && (server.font_get_fixed_size(face) > 0 || server.font_get_oversampling(face) > 0.0)
}

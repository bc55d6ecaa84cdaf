//! Breaks text into lines, and shapes one.

use godot::classes::text_server::LineBreakFlag;
use godot::classes::{Font, TextLine, TextServer};
use godot::prelude::*;
use sightline_core::text;

const MOST_LINES: usize = 64;
const ELLIPSIS: &str = "…";

/// 0: no limit.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Wrap {
    pub width: f32,
    pub lines: usize,
}

/// `line` is [`text::drawable`].
pub fn shape_line(line: &str, font: &Gd<Font>, size: i32) -> Gd<TextLine> {
    let mut shaped = TextLine::new_gd();
    for span in text::spans(if line.is_empty() { " " } else { line }) {
        shaped.add_string(span, font, size);
    }
    shaped
}

pub fn break_lines(text: &str, font: &Gd<Font>, size: i32, wrap: Wrap, server: &TextServer) -> Vec<String> {
    let fold = |paragraph: &str, width: f32, flags: LineBreakFlag| -> Vec<String> {
        if wrap.width == 0.0 || paragraph.is_empty() {
            return vec![paragraph.into()];
        }
        let (shaped, characters) = (shape_line(paragraph, font, size), Vec::from_iter(paragraph.chars()));
        let breaks = server
            .shaped_text_get_line_breaks_ex(shaped.get_rid(), width.max(1.0).into())
            .break_flags(flags)
            .done();
        let lines = breaks
            .as_slice()
            .as_chunks()
            .0
            .iter()
            .filter_map(|&[from, to]| characters.get(from as usize..to as usize));
        lines.map(|line| String::from_iter(line).trim().into()).collect()
    };
    let between_words = LineBreakFlag::WORD_BOUND | LineBreakFlag::ADAPTIVE;
    let mut all = text.lines().flat_map(|paragraph| fold(paragraph, wrap.width, between_words));
    let mut lines: Vec<_> =
        all.by_ref().take(if wrap.lines == 0 { MOST_LINES } else { wrap.lines }).collect();
    if let Some(last) = lines.last_mut().filter(|_| wrap.lines > 0 && all.next().is_some()) {
        let room = wrap.width - shape_line(ELLIPSIS, font, size).get_size().x;
        *last =
            fold(last, room, LineBreakFlag::GRAPHEME_BOUND).into_iter().next().unwrap_or_default() + ELLIPSIS;
    }
    lines
}

//! Makes any text safe to shape, and chooses the size at which to draw it.
//!
//! The engine counts the glyphs of a cluster in a byte, and never returns from a cluster of 256.

use unicode_segmentation::UnicodeSegmentation;

/// Shaping takes time in proportion to length, and no label needs more.
pub const MAX_LENGTH: usize = 4096;
/// Unicode's stream-safe format allows 30 marks on a letter, and no language comes near that.
const LONGEST_GRAPHEME: usize = 32;
/// A character may become several glyphs, so this is well short of 256.
const LONGEST_WORD: usize = 48;
/// Glyphs that are this much larger than they need be are made again.
const MOST_SHRINKING: f32 = 1.5;

/// The text within [`MAX_LENGTH`], less the marks on any one letter that are too many to draw.
pub fn drawable(characters: impl Iterator<Item = char>) -> String {
    let text: String = characters.take(MAX_LENGTH).collect();
    text.graphemes(true).flat_map(|grapheme| grapheme.chars().take(LONGEST_GRAPHEME)).collect()
}

/// Pieces of [`drawable`] text to shape one by one. Stacked consonants make one cluster of any number
/// of graphemes, so an overlong word is cut. Ordinary text stays in one piece.
pub fn spans(line: &str) -> Vec<&str> {
    let (mut spans, mut start, mut word) = (Vec::new(), 0, 0);
    for (at, grapheme) in line.grapheme_indices(true) {
        let length = grapheme.chars().count();
        word = if grapheme == " " { 0 } else { word + length };
        if word > LONGEST_WORD {
            spans.push(&line[start..at]);
            (start, word) = (at, length);
        }
    }
    spans.push(&line[start..]);
    spans
}

/// Text that a Label can shape, which takes no spans. A zero-width space ends what could be an overlong cluster.
pub fn for_label(text: &str) -> String {
    let text = drawable(text.chars());
    let spans = spans(&text);
    let ends_in_mark =
        |span: &str| span.graphemes(true).next_back().is_some_and(|last| last.chars().count() > 1);
    let parted = spans.iter().enumerate().flat_map(|(number, &span)| {
        [span, if number + 1 < spans.len() && ends_in_mark(span) { "\u{200b}" } else { "" }]
    });
    parted.collect()
}

/// A format with `label` for its first `%s`, and `%` for each `%%`.
pub fn fill(format: &str, label: &str) -> String {
    let parts = format.split("%%").enumerate().flat_map(|(number, part)| {
        let (before, label, after) =
            part.split_once("%s").map_or((part, "", ""), |(before, after)| (before, label, after));
        [if number > 0 { "%" } else { "" }, before, label, after]
    });
    drawable(parts.flat_map(str::chars))
}

/// How many times its size to make a font, for text that is drawn at `scale` and was made at `present`.
///
/// There are few steps, since each takes a glyph atlas, and a scale that wavers keeps its step.
#[inline]
pub fn magnification(present: f32, scale: f32) -> f32 {
    if scale <= 1.0 {
        return 1.0;
    }
    let step = if scale <= 2.0 { 0.25 } else { 0.5f32.max((scale.log2().ceil() - 3.0).exp2()) };
    let fitting = (scale / step - 1e-3).ceil() * step;
    let is_exact = (fitting - scale).abs() < 1e-4;
    if !is_exact && present >= fitting && present < scale * MOST_SHRINKING { present } else { fitting }
}

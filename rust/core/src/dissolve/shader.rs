//! Makes a spatial shader leave out the pixels that have dissolved.

use super::view::{GHOST, LENS, WINDOW};

pub const VIEWS_UNIFORM: &str = "sightline_views";
pub const VIEW_COUNT_UNIFORM: &str = "sightline_view_count";
/// A count of views that leaves out every pixel, from any side.
pub const EVERYWHERE: i32 = -1;

/// In it, `$` stands for our prefix. The engine takes even a local variable for any uniform of the same name.
const FUNCTIONS: &str = include_str!("pixel.gdshaderinc");
const DISCARD: &str = "\nif (sightline_is_gone(VERTEX, INV_VIEW_MATRIX, FRAGCOORD.xy)) { discard; }\n";

/// `code` has its includes and macros expanded. None if it is no whole spatial shader, or has one of our names.
pub fn with_dissolve(code: &str) -> Option<String> {
    let tokens = tokens_of(code);
    let [(_, "shader_type"), (_, "spatial"), (header_end, ";"), ..] = tokens[..] else { return None };
    let functions = functions();
    if tokens.iter().any(|(_, token)| token.starts_with("sightline_") && functions.contains(token)) {
        return None;
    }
    let (header, body) = code.split_at(header_end + 1);
    let start = tokens.windows(3).position(|three| matches!(three, [(_, "void"), (_, "fragment"), (_, "(")]));
    let Some(start) = start else {
        return Some(format!("{header}{functions}{body}\nvoid fragment() {{{DISCARD}}}\n"));
    };
    let mut depth = 0;
    let (end, _) = tokens[start..].iter().find(|&&(_, token)| {
        depth += i32::from(token == "{") - i32::from(token == "}");
        token == "}" && depth == 0
    })?;
    // Last of all, since a texture that is read after a discard has no derivatives.
    let (before, after) = body.split_at(end - header.len());
    Some(format!("{header}{functions}{before}{DISCARD}{after}"))
}

fn functions() -> String {
    let constants = [
        ("GHOST", GHOST),
        ("WINDOW_INNER", WINDOW[0]),
        ("WINDOW_OUTER", WINDOW[1]),
        ("LENS_INNER", LENS[0]),
        ("LENS_OUTER", LENS[1]),
    ];
    constants.iter().fold(FUNCTIONS.replace('$', "sightline_"), |code, (name, value)| {
        code.replace(name, &format!("{value:?}"))
    })
}

/// Words and single marks with their offsets, less comments and strings.
fn tokens_of(code: &str) -> Vec<(usize, &str)> {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let (mut tokens, mut rest) = (Vec::new(), code.trim_start());
    while let Some(first) = rest.chars().next() {
        // The engine marks where an include starts and ends with a line that begins `@@`.
        let skipped =
            [("//", "\n"), ("@@", "\n"), ("/*", "*/"), ("\"", "\"")].into_iter().find_map(|(open, close)| {
                Some(rest.strip_prefix(open)?.split_once(close).map_or("", |(_, after)| after))
            });
        let after = skipped.unwrap_or_else(|| {
            let word = rest.find(|letter| !is_in_word(letter)).unwrap_or(rest.len());
            let (token, after) = rest.split_at(word.max(first.len_utf8()));
            tokens.push((code.len() - rest.len(), token));
            after
        });
        rest = after.trim_start();
    }
    tokens
}

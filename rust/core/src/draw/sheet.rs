use glam::Vec4;

const PASS_BITS: u32 = 5;
const TEXTURE_BITS: u32 = 8;
const SHEET_BITS: u32 = PASS_BITS + TEXTURE_BITS;
const COLOR_BITS: u32 = 9;
/// A pile may be far deeper than this, and its levels need the bits that colours would take.
const LEVELS_BY_COLOR: u32 = 64;

/// The glyphs of a label that are of one pass, such as its outline, and on one texture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sheet(u32);

impl Sheet {
    /// Passes beyond those that can be told apart share one sheet, which keeps them in order.
    pub fn new(pass: u32, texture: u32) -> Self {
        Self(
            ((pass.min(1 << PASS_BITS) << TEXTURE_BITS) | (texture % (1 << TEXTURE_BITS)))
                .min((1 << SHEET_BITS) - 1),
        )
    }

    /// By level and then by pass, which is all that shows. The rest brings together what can share a draw
    /// call: one texture and, in the Compatibility renderer, one colour.
    #[inline]
    pub fn draw_index(self, level: u32, color: Vec4) -> i32 {
        let rank = match level.checked_sub(LEVELS_BY_COLOR) {
            None => {
                let hash = color.to_array().iter().fold(0u32, |hash, part| {
                    (hash.rotate_left(11) ^ part.to_bits()).wrapping_mul(0x9e37_79b1)
                });
                (level << SHEET_BITS | self.0) << COLOR_BITS | hash >> (u32::BITS - COLOR_BITS)
            }
            Some(deeper) => {
                (LEVELS_BY_COLOR << COLOR_BITS).saturating_add(deeper).min(u32::MAX >> SHEET_BITS)
                    << SHEET_BITS
                    | self.0
            }
        };
        i32::MIN.wrapping_add_unsigned(rank)
    }
}

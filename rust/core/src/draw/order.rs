use super::part::{Arrow, Bar, Blip, Cue, Frame, Icon, Needle, Part};

/// What is drawn within one priority, from the bottom up. The parts that have a size also stack in
/// this order, from the top of a marker down.
pub static DRAW_ORDER: &[Pass] = &[
    Pass::Quads(&Frame),
    Pass::Quads(&Arrow),
    Pass::Backgrounds,
    Pass::Quads(&Icon),
    Pass::Quads(&Bar),
    Pass::Text,
    Pass::Widgets,
];

/// The same for a compass or a radar, and for a ring.
pub static BLIP_ORDER: &[Pass] = &[Pass::Quads(&Cue), Pass::Quads(&Blip)];
pub static RING_ORDER: &[Pass] = &[Pass::Quads(&Needle)];

#[derive(Clone, Copy)]
pub enum Pass {
    Quads(&'static dyn Part),
    Backgrounds,
    Text,
    Widgets,
}

impl Pass {
    /// Each part that is drawn as quads, with its place in an order.
    pub fn parts(order: &[Self]) -> impl Iterator<Item = (usize, &'static dyn Part)> {
        order.iter().enumerate().filter_map(|(place, pass)| match pass {
            Self::Quads(part) => Some((place, *part)),
            _ => None,
        })
    }

    /// The place of the first pass of its kind in [`DRAW_ORDER`].
    pub fn place(self) -> usize {
        let kind = std::mem::discriminant(&self);
        DRAW_ORDER.iter().position(|pass| std::mem::discriminant(pass) == kind).unwrap_or_default()
    }
}

use super::part::{Arrow, Bar, Frame, Icon, Part};

/// What is drawn within one priority, from the bottom up. The parts that have a size also stack in
/// this order, from the top of a marker down.
pub static DRAW_ORDER: &[Pass] = &[
    Pass::Quads(&Frame),
    Pass::Quads(&Arrow),
    Pass::Quads(&Icon),
    Pass::Quads(&Bar),
    Pass::Text,
    Pass::Widgets,
];

#[derive(Clone, Copy)]
pub enum Pass {
    Quads(&'static dyn Part),
    Text,
    Widgets,
}

impl Pass {
    /// Each part that is drawn as quads, with its place in [`DRAW_ORDER`].
    pub fn parts() -> impl Iterator<Item = (usize, &'static dyn Part)> {
        DRAW_ORDER.iter().enumerate().filter_map(|(place, pass)| match pass {
            Self::Quads(part) => Some((place, *part)),
            _ => None,
        })
    }

    /// The place of the first pass of its kind.
    pub fn place(self) -> usize {
        let kind = std::mem::discriminant(&self);
        DRAW_ORDER.iter().position(|pass| std::mem::discriminant(pass) == kind).unwrap_or_default()
    }
}

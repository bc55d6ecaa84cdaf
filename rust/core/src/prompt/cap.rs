use super::pad::PadFamily;
use super::symbol::Symbol;

/// What a button's name may start with. The pads' come first, in the order of [`PadFamily`].
pub const FAMILIES: [&str; 6] = ["xbox", "playstation", "nintendo", "keyboard", "mouse", "touch"];

/// The picture of a key or a button.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cap {
    /// What the player is told, which may be translated. It is empty for a line that only touching will press.
    pub name: String,
    /// What a game knows it by, such as `playstation/Square`.
    pub button: String,
    pub face: CapFace,
    /// As a pad's buttons are.
    pub is_round: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CapFace {
    Name,
    Symbol(Symbol),
    /// The game's own, in place of the whole cap: the engine's number for it, and its size.
    Texture {
        id: i64,
        size: [i32; 2],
    },
}

impl Cap {
    pub fn key(name: String) -> Self {
        Self::of("keyboard", name, None, false)
    }

    pub fn mouse(name: String) -> Self {
        Self::of("mouse", name, None, false)
    }

    pub fn pad(family: PadFamily, name: String) -> Self {
        let symbol = Symbol::of_button(&name);
        Self::of(FAMILIES[family as usize], name, symbol, true)
    }

    /// For an action that a finger anywhere on the screen presses.
    pub fn tap() -> Self {
        Self::of("touch", "Tap".into(), None, true)
    }

    /// For one that only a finger on its line does.
    pub fn touch() -> Self {
        Self { name: String::new(), face: CapFace::Symbol(Symbol::Touch), ..Self::tap() }
    }

    fn of(family: &str, name: String, symbol: Option<Symbol>, is_round: bool) -> Self {
        Self {
            button: format!("{family}/{name}"),
            name,
            face: symbol.map_or(CapFace::Name, CapFace::Symbol),
            is_round,
        }
    }
}

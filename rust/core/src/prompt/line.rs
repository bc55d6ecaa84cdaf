use crate::text;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Cap {
    pub name: String,
    /// As a pad's buttons are.
    pub is_round: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Holding {
    NotNeeded,
    Needed,
    UnderWay,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    /// None if nothing is bound.
    pub cap: Option<Cap>,
    pub holding: Holding,
    pub text: String,
    /// One that is not is greyed.
    pub is_available: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Prompt {
    pub lines: Vec<Line>,
}

impl Prompt {
    /// For scripts and widgets: "[E] Open".
    pub fn text(&self) -> String {
        let lines = self.lines.iter().map(|line| match &line.cap {
            Some(cap) => format!("[{}] {}", cap.name, line.text),
            None => line.text.clone(),
        });
        text::drawable(lines.collect::<Vec<_>>().join("\n").chars())
    }
}

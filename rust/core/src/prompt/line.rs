use super::cap::Cap;
use crate::text;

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
            Some(cap) if !cap.name.is_empty() => format!("[{}] {}", cap.name, line.text),
            _ => line.text.clone(),
        });
        text::drawable(lines.collect::<Vec<_>>().join("\n").chars())
    }
}

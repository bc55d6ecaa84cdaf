//! What is printed on a pad. Godot numbers buttons by their place.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadFamily {
    Xbox,
    PlayStation,
    Nintendo,
}

/// By `JoyButton`, and then by family.
const BUTTONS: [[&str; 3]; 21] = [
    ["A", "Cross", "B"],
    ["B", "Circle", "A"],
    ["X", "Square", "Y"],
    ["Y", "Triangle", "X"],
    ["View", "Share", "-"],
    ["Guide", "PS", "Home"],
    ["Menu", "Options", "+"],
    ["LS", "L3", "LS"],
    ["RS", "R3", "RS"],
    ["LB", "L1", "L"],
    ["RB", "R1", "R"],
    ["D-pad Up"; 3],
    ["D-pad Down"; 3],
    ["D-pad Left"; 3],
    ["D-pad Right"; 3],
    ["Share", "Mute", "Capture"],
    ["P1"; 3],
    ["P2"; 3],
    ["P3"; 3],
    ["P4"; 3],
    ["Touchpad"; 3],
];
/// By `JoyAxis`, and then the negative way and the positive.
const STICKS: [[&str; 2]; 4] =
    [["LS Left", "LS Right"], ["LS Up", "LS Down"], ["RS Left", "RS Right"], ["RS Up", "RS Down"]];
const TRIGGERS: [[&str; 3]; 2] = [["LT", "L2", "ZL"], ["RT", "R2", "ZR"]];

impl PadFamily {
    /// Of the name that the pad gives. Most others are marked as the Xbox's is. In a browser, the name may hold
    /// only the numbers of the vendor and the product.
    pub fn of(name: &str) -> Self {
        let name = name.to_lowercase();
        let is_from = |vendor: &str| {
            name.contains(&format!("vendor: 0{vendor}"))
                || name.trim_start_matches('0').starts_with(&format!("{vendor}-"))
        };
        let has = |words: &[&str]| words.iter().any(|word| name.contains(word));
        if has(&["ps3", "ps4", "ps5", "playstation", "dualshock", "dualsense", "sony"]) || is_from("54c") {
            Self::PlayStation
        } else if has(&["nintendo", "switch", "joy-con"]) || is_from("57e") {
            Self::Nintendo
        } else {
            Self::Xbox
        }
    }

    pub fn button(self, index: i32) -> String {
        let known = BUTTONS.get(index as usize).map(|names| names[self as usize].into());
        known.unwrap_or_else(|| format!("Button {index}"))
    }

    pub fn axis(self, index: i32, is_positive: bool) -> String {
        let stick = STICKS.get(index as usize).map(|ways| ways[usize::from(is_positive)]);
        let trigger = || Some(TRIGGERS.get((index as usize).checked_sub(STICKS.len())?)?[self as usize]);
        stick.or_else(trigger).map_or_else(|| format!("Axis {index}"), Into::into)
    }
}

//! What a style's `distance_format` asks for.

/// A format with one placeholder that may be given a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DistanceFormat {
    /// How many values it tells apart within one unit.
    steps: f64,
}

impl DistanceFormat {
    pub const WHOLE: Self = Self { steps: 1.0 };

    /// None if it is surely wrong. The engine is the judge of the rest.
    pub fn parse(format: &str) -> Option<Self> {
        const MOST_DECIMALS: i32 = 3;
        let format = format.replace("%%", "");
        let specifier = format.split_once('%').map_or("", |(_, rest)| rest);
        let (options, kind) =
            specifier.split_at(specifier.find(char::is_alphabetic).unwrap_or(specifier.len()));
        // The engine would pad to any width that it is given.
        let is_modest =
            options.split(|letter: char| !letter.is_ascii_digit()).all(|digits| digits.len() <= 2);
        let decimals = match (kind.chars().next()?, options.split_once('.')) {
            // It takes a number too, and makes any character of it.
            ('c', _) => return None,
            ('d', _) => 0,
            ('f', Some((_, precision))) => precision.parse().unwrap_or(MOST_DECIMALS),
            _ => MOST_DECIMALS,
        };
        (is_modest && !specifier.contains('%'))
            .then(|| Self { steps: 10f64.powi(decimals.clamp(0, MOST_DECIMALS)) })
    }

    /// The same for distances that read the same, so that text is made only when this changes.
    #[inline]
    pub fn step_of(self, distance: f32) -> i64 {
        (f64::from(distance) * self.steps + 0.5) as i64
    }

    /// The number to format. `%d` alone would show 9.99 m as 9.
    pub fn value_of(self, step: i64) -> f64 {
        step as f64 / self.steps
    }
}

/// A format, and the metres to one of its units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Unit {
    pub format: DistanceFormat,
    pub metres: f32,
}

/// The same for distances that read the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Reading {
    pub is_long: bool,
    pub step: i64,
}

impl Reading {
    /// The long unit takes over once the short one would read as much, so that there is no "1000 m".
    #[inline]
    pub fn of(distance: f32, short: Unit, long: Option<Unit>) -> Self {
        let step = short.format.step_of(distance / short.metres);
        match long
            .filter(|long| (short.format.value_of(step) as f32 * short.metres).max(distance) >= long.metres)
        {
            Some(long) => {
                Self { is_long: true, step: long.format.step_of(distance.max(long.metres) / long.metres) }
            }
            None => Self { is_long: false, step },
        }
    }
}

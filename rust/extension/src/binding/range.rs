use sightline_core::camera::wrap;

/// The values that a property may take, for both its setter and the inspector.
pub struct Range {
    min: f64,
    max: f64,
    /// Where the slider stops, if that is sooner.
    slider: f64,
    step: f64,
    unit: &'static str,
    kind: Kind,
}

#[derive(PartialEq)]
enum Kind {
    Plain,
    /// Shown in degrees.
    Angle,
    Heading,
    /// `unit` lists the choices.
    Choice,
}

impl Range {
    /// Far beyond any use, and small enough that squares and sums of it stay finite.
    pub const LARGEST: f64 = 1e6;

    pub fn new(min: f64, max: f64) -> Self {
        Self { min, max, slider: max, step: 0.001, unit: "", kind: Kind::Plain }
    }

    /// From zero up, with a slider that stops at `slider`.
    pub fn up_from_zero(slider: f64, unit: &'static str) -> Self {
        Self { slider, unit, ..Self::new(0.0, Self::LARGEST) }
    }

    pub fn metres(slider: f64) -> Self {
        Self::up_from_zero(slider, "m")
    }

    pub fn seconds(slider: f64) -> Self {
        Self::up_from_zero(slider, "s")
    }

    pub fn pixels(slider: f64) -> Self {
        Self::up_from_zero(slider, "px").step(0.1)
    }

    pub fn factor(slider: f64) -> Self {
        Self { slider, ..Self::new(0.0, 1000.0) }
    }

    pub fn share() -> Self {
        Self::new(0.0, 1.0)
    }

    pub fn count(min: i32, max: i32) -> Self {
        Self::new(min.into(), max.into()).step(1.0)
    }

    pub fn degrees(min: f64, max: f64) -> Self {
        Self { kind: Kind::Angle, ..Self::new(min.to_radians(), max.to_radians()).step(0.01) }
    }

    pub fn degrees_per_second(min: f64) -> Self {
        Self { slider: 720f64.to_radians(), unit: "°/s", ..Self::degrees(min, Self::LARGEST) }
    }

    pub fn heading() -> Self {
        Self { kind: Kind::Heading, ..Self::degrees(-180.0, 180.0) }
    }

    /// `labels` as Godot's enum hint takes them.
    pub fn choice(labels: &'static str) -> Self {
        Self { unit: labels, kind: Kind::Choice, ..Self::new(0.0, Self::LARGEST) }
    }

    pub fn step(self, step: f64) -> Self {
        Self { step, ..self }
    }

    pub fn slider(self, slider: f64) -> Self {
        Self { slider, ..self }
    }

    pub fn at_least(self, min: f64) -> Self {
        Self { min, ..self }
    }

    pub fn at_most(self, max: f64) -> Self {
        Self { max, ..self }
    }

    /// The same range, below zero too.
    pub fn signed(self) -> Self {
        Self { min: -self.max, ..self }
    }

    pub fn limit(&self, value: f64) -> f64 {
        match self.kind {
            Kind::Heading => wrap((value % std::f64::consts::TAU) as f32).into(),
            _ => value.clamp(self.min, self.max),
        }
    }

    pub fn hint(&self) -> String {
        if self.kind == Kind::Choice {
            return self.unit.into();
        }
        let is_angle = self.kind != Kind::Plain;
        let shown = |value: f64| if is_angle { value.to_degrees() as f32 } else { value as f32 };
        let slider_min = self.min.max(-self.slider);
        let options = [
            (slider_min > self.min, "or_less".into()),
            (self.slider < self.max, "or_greater".into()),
            (is_angle, "radians_as_degrees".into()),
            (!self.unit.is_empty(), format!("suffix:{}", self.unit)),
        ];
        let numbers =
            [shown(slider_min), shown(self.slider), self.step as f32].map(|number| number.to_string());
        let options = options.into_iter().filter_map(|(applies, option)| applies.then_some(option));
        numbers.into_iter().chain(options).collect::<Vec<_>>().join(",")
    }
}

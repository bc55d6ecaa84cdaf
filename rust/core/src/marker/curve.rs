use glam::FloatExt;

/// Evenly spaced samples of a curve.
#[derive(Clone, Debug, PartialEq)]
pub struct BakedCurve(Box<[f32; Self::SAMPLES]>);

impl BakedCurve {
    const SAMPLES: usize = 257;
    const LARGEST: f32 = 1000.0;

    /// `curve` takes a share of its domain, from 0 to 1.
    pub fn bake(curve: impl Fn(f32) -> f32) -> Self {
        Self(Box::new(std::array::from_fn(|index| {
            let value = curve(index as f32 / (Self::SAMPLES - 1) as f32);
            if value.is_nan() { 1.0 } else { value.clamp(0.0, Self::LARGEST) }
        })))
    }

    #[inline]
    pub fn sample(&self, share: f32) -> f32 {
        let position = share.min(1.0) * (Self::SAMPLES - 1) as f32;
        let index = (position as usize).min(Self::SAMPLES - 2);
        self.0[index].lerp(self.0[index + 1], position - index as f32)
    }
}

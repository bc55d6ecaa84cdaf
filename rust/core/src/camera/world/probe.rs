/// The sphere that holds the near plane.
#[derive(Clone, Copy, Debug, Default)]
pub struct Probe {
    pub radius: f32,
    pub skin: f32,
}

impl Probe {
    /// Jolt rounds the edges of a box by about this much.
    const ROUNDING: f32 = 0.02;

    /// From the best to the last resort. Where the wanted radius does not fit, the near plane's
    /// may; where that does not either, smaller still clips least.
    pub fn sizes(wanted: f32, near_plane_radius: f32) -> [Self; 5] {
        let roomy = |radius| Self { radius, skin: 0.01 };
        let tight = |share: f32| Self { radius: near_plane_radius * share + 0.001, skin: 0.002 };
        let least = near_plane_radius + Self::ROUNDING;
        [roomy(wanted.max(least)), roomy(least), tight(1.0), tight(0.5), tight(0.125)]
    }

    /// The engines ignore whatever a sweep starts in, so one that starts where another ended has fewer skins.
    pub fn with_skins(self, skins: f32) -> f32 {
        self.radius + self.skin * skins
    }
}

use glam::Vec3A;
use sightline_core::camera::{Contact, Contacts, Obstacles};
use sightline_core::geometry::RayHit;

/// Solid balls, as centre and radius, which answer every query exactly.
pub struct Balls(pub Vec<(Vec3A, f32)>);

impl Balls {
    pub fn clearance_along(&self, from: Vec3A, to: Vec3A) -> f32 {
        let gaps = self.0.iter().map(|&(centre, radius)| {
            let share = (centre - from).dot(to - from) / from.distance_squared(to).max(1e-12);
            from.lerp(to, share.clamp(0.0, 1.0)).distance(centre) - radius
        });
        gaps.fold(f32::INFINITY, f32::min)
    }

    /// The share of `motion` at which a sphere meets a ball. As in the engines, one that it starts in is ignored.
    fn meet(&self, from: Vec3A, motion: Vec3A, radius: f32) -> Option<(f32, Vec3A)> {
        let (way, length) = motion.normalize_and_length();
        let hits = self.0.iter().map(|&(centre, size)| {
            let along = (centre - from).dot(way);
            (
                (along - ((size + radius).powi(2) - (from + way * along).distance_squared(centre)).sqrt())
                    / length,
                centre,
            )
        });
        hits.filter(|(share, _)| (0.0..1.0).contains(share)).min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

impl Obstacles for Balls {
    fn ray(&mut self, from: Vec3A, to: Vec3A) -> Option<RayHit> {
        let (share, centre) = self.meet(from, to - from, 0.0)?;
        let position = from.lerp(to, share);
        Some(RayHit { position, normal: (position - centre).normalize() })
    }

    fn cast(&mut self, from: Vec3A, motion: Vec3A, radius: f32) -> Option<(f32, f32)> {
        self.meet(from, motion, radius).map(|(share, _)| (share, share))
    }

    fn contacts(&mut self, centre: Vec3A, radius: f32) -> Contacts {
        let contacts = self.0.iter().map(|&(ball, size)| {
            let normal = (centre - ball).normalize_or(Vec3A::Y);
            Contact { point: ball + normal * size, normal, depth: size + radius - ball.distance(centre) }
        });
        contacts.filter(|contact| contact.depth > 0.0).take(8).collect()
    }

    fn overlaps(&mut self, centre: Vec3A, radius: f32) -> bool {
        self.clearance_along(centre, centre) < radius
    }
}

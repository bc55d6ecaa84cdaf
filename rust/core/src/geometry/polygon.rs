//! Convex outlines, which run clockwise on the screen.

use glam::Vec2;

/// Clockwise on the screen, for an outline.
pub fn circle(centre: Vec2, radius: f32, corners: usize) -> Vec<Vec2> {
    let step = Vec2::from_angle(std::f32::consts::TAU / corners as f32);
    let ways = std::iter::successors(Some(Vec2::X * radius), |&way| Some(step.rotate(way)));
    ways.take(corners).map(|way| centre + way).collect()
}

/// The part of `polygon` that is inside `outline`.
pub fn clip(mut polygon: Vec<Vec2>, outline: &[Vec2]) -> Vec<Vec2> {
    for (&on_side, &next) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let depth_of = |point: Vec2| (next - on_side).perp_dot(point - on_side);
        if polygon.iter().all(|&point| depth_of(point) >= 0.0) {
            continue;
        }
        let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
        let kept = edges.flat_map(|(&from, &to)| {
            let [depth, next] = [from, to].map(depth_of);
            [
                (depth >= 0.0).then_some(from),
                (depth * next < 0.0).then(|| from.lerp(to, depth / (depth - next))),
            ]
        });
        polygon = kept.flatten().collect();
    }
    polygon
}

/// The part of a disc that is inside `outline`. Of a large one, only the arc that faces the outline is used.
pub fn clip_disc(centre: Vec2, radius: f32, outline: &[Vec2]) -> Vec<Vec2> {
    const CORNERS: usize = 64;
    let middle = outline.iter().sum::<Vec2>() / outline.len() as f32;
    let reach = outline.iter().map(|corner| corner.distance(middle)).fold(0.0, f32::max);
    let (way, distance) = (middle - centre).normalize_and_length();
    if distance >= radius + reach {
        Vec::new()
    } else if distance + reach <= radius {
        outline.to_vec()
    } else if distance <= reach * 2.0 {
        clip(circle(centre, radius, CORNERS * 2), outline)
    } else {
        let half_angle = (reach * 1.1 / distance).asin();
        let turns = (0..=CORNERS).map(|step| half_angle * (step as f32 * 2.0 / CORNERS as f32 - 1.0));
        clip(
            turns.map(|turn| centre + way.rotate(Vec2::from_angle(turn)) * radius).chain([centre]).collect(),
            outline,
        )
    }
}

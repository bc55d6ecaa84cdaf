use glam::Vec2;

/// Beyond this cosine (about 75°) from the direction, a thing is not "that way".
const LEAST_ALIGNMENT: f32 = 0.25;
/// Being off the line counts this many times as much as being far along it.
const SIDEWAYS_COST: f32 = 2.0;

/// Those of `items` whose screen position lies in `direction` from `from`, the next one first.
pub fn order_toward<T>(from: Vec2, direction: Vec2, items: impl IntoIterator<Item = (Vec2, T)>) -> Vec<T> {
    let direction = direction.normalize_or_zero();
    let mut costed: Vec<(f32, T)> = items
        .into_iter()
        .filter_map(|(position, item)| {
            let step = position - from;
            let along = step.dot(direction);
            let cost = along + step.perp_dot(direction).abs() * SIDEWAYS_COST;
            (along > step.length() * LEAST_ALIGNMENT).then_some((cost, item))
        })
        .collect();
    costed.sort_by(|a, b| a.0.total_cmp(&b.0));
    costed.into_iter().map(|(_, item)| item).collect()
}

/// Whether `step` is within 45° of `direction`. The parts of one body are so close together that one
/// nearly above would otherwise take a flick that was meant for the next enemy.
pub fn is_squarely_toward(step: Vec2, direction: Vec2) -> bool {
    step.dot(direction) >= step.perp_dot(direction).abs()
}

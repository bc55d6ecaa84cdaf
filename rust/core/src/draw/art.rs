//! The built-in dot, ring and arrow: white, to take a tint, with a dark rim, to show on a bright scene.
//!
//! They are drawn here and not loaded, so that they need no import and no SVG module in an export.

use std::sync::LazyLock;

use glam::Vec2;

/// The side of each picture, in pixels.
pub const SIZE: usize = 128;
const RIM_SHADE: f32 = 0.06;
const RIM_ALPHA: f32 = 0.85;

/// RGBA bytes.
pub static DOT: LazyLock<Vec<u8>> = LazyLock::new(|| draw(0.16, |point| point.length() - 0.62));

/// RGBA bytes.
pub static RING: LazyLock<Vec<u8>> =
    LazyLock::new(|| draw(0.15, |point| (point.length() - 0.62).abs() - 0.14));

/// RGBA bytes of a dart that points right.
pub static ARROW: LazyLock<Vec<u8>> = LazyLock::new(arrow);

fn arrow() -> Vec<u8> {
    let outline = [Vec2::new(0.76, 0.0), Vec2::new(-0.62, 0.72), Vec2::new(-0.3, 0.0)];
    draw(0.2, |point| {
        let point = point.with_y(point.y.abs());
        let sides = [(outline[0], outline[1]), (outline[1], outline[2])];
        let is_inside = sides.iter().all(|&(a, b)| (b - a).perp_dot(point - a) > 0.0);
        let distances = sides.map(|(a, b)| {
            point.distance(a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
        });
        distances[0].min(distances[1]) * if is_inside { -1.0 } else { 1.0 }
    })
}

/// `distance` is signed, over a square from -1 to 1.
fn draw(rim: f32, distance: impl Fn(Vec2) -> f32) -> Vec<u8> {
    let pixel = 2.0 / SIZE as f32;
    let coverage = |distance: f32| (0.5 - distance / pixel).clamp(0.0, 1.0);
    let pixels = (0..SIZE * SIZE).flat_map(|index| {
        let distance =
            distance((Vec2::new((index % SIZE) as f32, (index / SIZE) as f32) + 0.5) * pixel - 1.0);
        let fill = coverage(distance);
        let shade = RIM_SHADE + (1.0 - RIM_SHADE) * fill;
        let alpha = (coverage(distance - rim) * RIM_ALPHA).max(fill);
        [shade, shade, shade, alpha].map(|channel| (channel * 255.0).round() as u8)
    });
    pixels.collect()
}

use glam::Vec2;

/// The editor makes a new Control 40 wide. No marker can be held inside the margin of one this small.
const LARGEST_STRAY: f32 = 48.0;
/// In a viewport of few pixels, a minimap is that small too.
const LEAST_MEANT_SHARE: f32 = 0.2;

/// Whether a layer is too small for anyone to have meant it.
pub fn is_too_small(layer: Vec2, viewport: Vec2) -> bool {
    let is_speck = layer.max_element() <= LARGEST_STRAY.min(viewport.min_element() * LEAST_MEANT_SHARE);
    viewport.min_element() >= 1.0 && (layer.min_element() < 1.0 || is_speck)
}

use godot::classes::{AtlasTexture, Texture2D};
use godot::prelude::*;
use sightline_core::draw::Crop;

use crate::binding::ToGlam;

/// An AtlasTexture works only through its own draw methods, so its region is worked out here. It may run scripts.
pub fn out_of_atlas(mut texture: Option<Gd<Texture2D>>) -> (Option<Gd<Texture2D>>, Crop) {
    let mut crop = Crop::WHOLE;
    while let Some(atlas) = texture.clone().and_then(|texture| texture.try_cast::<AtlasTexture>().ok()) {
        texture = atlas.get_atlas();
        let whole = texture.as_ref().map_or(Vector2::ZERO, |texture| texture.get_size()).to_glam();
        match crop.within_atlas(atlas.get_region().to_glam(), atlas.get_margin().to_glam(), whole) {
            Some(inner) => crop = inner,
            None => return (None, Crop::NOTHING),
        }
    }
    (texture, crop)
}

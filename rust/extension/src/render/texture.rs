//! What a Texture2D comes to on the server, for the classes whose RID is not the whole of it. All of this may run scripts.

use godot::classes::image::Format;
use godot::classes::{AtlasTexture, Image, ImageTexture, MeshTexture, Texture2D};
use godot::prelude::*;
use sightline_core::draw::{Crop, art};

use crate::binding::ToGlam;

/// An AtlasTexture works only through its own draw methods, so its region is worked out here.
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

/// Whether only its own draw methods give its picture, which no MultiMesh can then show.
pub fn draws_itself(texture: &Gd<Texture2D>) -> bool {
    match texture.clone().try_cast::<AtlasTexture>() {
        Ok(atlas) => atlas.has_filter_clip() || atlas.get_atlas().is_some_and(|inner| draws_itself(&inner)),
        Err(texture) => {
            texture.is_dynamic_class_of::<MeshTexture>()
                || texture.has_method("_draw_rect")
                || texture.get_rid().is_invalid()
        }
    }
}

/// The engine oversamples a DPITexture only in `_draw`, so this gives a larger copy. Any other stays as it is.
pub fn oversampled(texture: Gd<Texture2D>, oversampling: f32) -> Gd<Texture2D> {
    // By name, since Godot 4.4 has no such class.
    const SCALE: &str = "base_scale";
    if oversampling == 1.0 || !texture.is_class("DPITexture") {
        return texture;
    }
    let mut copy = texture.duplicate_resource();
    let scale: f32 = texture.get(SCALE).try_to().unwrap_or(1.0);
    copy.set(SCALE, &(scale * oversampling).to_variant());
    copy
}

/// One of the built-in pictures, with mipmaps.
pub fn texture_of_art(pixels: &[u8]) -> Option<Gd<Texture2D>> {
    let side = art::SIZE as i32;
    let mut image = Image::create_from_data(side, side, false, Format::RGBA8, &pixels.into())?;
    image.generate_mipmaps();
    ImageTexture::create_from_image(&image).map(Gd::upcast)
}

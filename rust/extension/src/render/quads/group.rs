//! The batches of the markers that share a priority, a style and an icon.

use godot::classes::Texture2D;
use godot::classes::rendering_server::CanvasItemTextureFilter;
use godot::prelude::*;
use sightline_core::draw::{Batch, DrawList, Pass, Picture, art};

use super::multimesh::{Finish, Quads};
use crate::binding::{Watch, drop_later};
use crate::marker::{Group, Store};
use crate::render::item::{Item, Tier, Tiers};
use crate::render::looks::{Look, Looks};
use crate::render::surface::Surface;
use crate::render::texture::texture_of_art;

struct GroupQuads {
    id: u64,
    style: u32,
    icon: Option<Gd<Texture2D>>,
    icon_watch: Watch,
    /// By place in the draw order, each made when it is first needed.
    quads: Vec<Option<Quads>>,
    /// The revision of the style, and the id of what they inherit, that their textures were last chosen for.
    applied: Option<(u64, u64)>,
}

pub struct Batches {
    order: &'static [Pass],
    /// By the slot of the group.
    groups: Vec<Option<GroupQuads>>,
    art: BuiltInArt,
}

impl Batches {
    pub fn new(order: &'static [Pass]) -> Self {
        Self { order, groups: Vec::new(), art: BuiltInArt::default() }
    }

    pub fn upload(&mut self, store: &Store, list: &DrawList, surface: &Surface, tiers: &mut Tiers) {
        self.groups.resize_with(store.groups.slot_count(), || None);
        let (markers, mut has_lost_one) = (&store.layer.markers, false);
        for (slot, known) in self.groups.iter_mut().enumerate() {
            let group = store.groups.get(slot as u32);
            if let Some(lost) = known.take_if(|known| group.is_none_or(|group| group.id != known.id)) {
                drop_later(lost.icon);
                has_lost_one = true;
            }
            let Some(group) = group else { continue };
            let known = known.get_or_insert_with(|| GroupQuads::new(group, self.order));
            let style = &markers.styles()[known.style as usize];
            let batch = Batch {
                markers,
                list,
                group: slot,
                style,
                grid: surface.grid.as_ref(),
                pixel: surface.pixel,
            };
            for (place, part) in Pass::parts(self.order) {
                let (quads, most) = (&mut known.quads[place], part.most_quads(&batch));
                if quads.is_none() && most > 0 {
                    *quads = Some(Quads::new(Item::under(
                        tiers.of(group.priority).root.0,
                        Tier::draw_index(place, slot),
                    )));
                    known.applied = None;
                }
                if let Some(quads) = quads {
                    quads.upload(most, surface.is_hdr, |room| batch.paint(place, part, room));
                }
            }
        }
        if has_lost_one {
            tiers.keep_only(store.groups.iter().map(|(_, group)| group.priority));
        }
    }

    /// It may run scripts.
    pub fn apply_textures(&mut self, looks: &Looks, surface: &Surface) {
        for group in self.groups.iter_mut().flatten() {
            let Some(look) = looks.get(group.style) else { continue };
            if group.icon_watch.take_stale() {
                group.icon_watch.on_change(&group.icon);
                group.applied = None;
            }
            let (wanted, inherited) = ((look.revision, surface.inherited.id), &surface.inherited);
            let is_applied = group.applied.replace(wanted) == Some(wanted);
            for (place, part) in Pass::parts(self.order) {
                let Some(quads) = &mut group.quads[place] else { continue };
                if !is_applied {
                    quads.apply(
                        self.art.finish(part.picture(), group.icon.as_ref(), look, inherited.oversampling),
                        inherited,
                    );
                }
                quads.draw_one_by_one();
            }
        }
    }
}

impl GroupQuads {
    fn new(group: &Group, order: &[Pass]) -> Self {
        Self {
            id: group.id,
            style: group.style.slot(),
            icon: group.icon.clone(),
            icon_watch: Watch::default(),
            quads: order.iter().map(|_| None).collect(),
            applied: None,
        }
    }
}

#[derive(Default)]
struct BuiltInArt {
    dot: Option<Gd<Texture2D>>,
    arrow: Option<Gd<Texture2D>>,
}

impl BuiltInArt {
    /// `icon` stands in for the style's.
    fn finish(
        &mut self,
        picture: Picture,
        icon: Option<&Gd<Texture2D>>,
        look: &Look,
        oversampling: f32,
    ) -> Finish {
        let style = &look.resources;
        let (texture, material, built_in, pixels) = match picture {
            Picture::Plain => return Finish::plain(),
            Picture::Icon => (icon.or(style.icon.as_ref()), None, &mut self.dot, &art::DOT),
            Picture::Arrow => {
                (style.arrow_texture.as_ref(), style.arrow_material.clone(), &mut self.arrow, &art::ARROW)
            }
            Picture::Dart => (None, None, &mut self.arrow, &art::ARROW),
        };
        let frame =
            (picture == Picture::Icon && style.plain.icon_keep_aspect).then_some(style.plain.icon_size);
        if let Some(texture) = texture {
            return Finish::new(texture.clone(), material, frame, oversampling);
        }
        // They are large, to be sharp at any size, and so need their mipmaps.
        if built_in.is_none() {
            *built_in = texture_of_art(pixels);
        }
        let mut finish =
            built_in.clone().map_or_else(Finish::plain, |art| Finish::new(art, material, frame, 1.0));
        finish.filter = Some(CanvasItemTextureFilter::LINEAR_WITH_MIPMAPS);
        finish
    }
}

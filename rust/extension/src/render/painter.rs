//! Sends one update's markers to the canvas.

use std::collections::HashMap;
use std::rc::{Rc, Weak};

use godot::classes::canvas_item::TextureFilter;
use godot::classes::image::Format;
use godot::classes::rendering_server::CanvasItemTextureFilter;
use godot::classes::{CanvasItem, Control, Image, ImageTexture, RenderingServer, Texture2D};
use godot::prelude::*;
use sightline_core::indicator::{Batch, Key, PixelGrid, Stack, art};

use crate::binding::lineage;
use crate::marker::store::{SharedStore, Store};
use crate::render::item::{Item, Part, Scrap, Tier};
use crate::render::text::caption::Stamp;
use crate::render::widgets::placing::Placing;

pub struct Surface<'a> {
    pub layer: &'a Gd<Control>,
    /// None: no snapping.
    pub grid: Option<PixelGrid>,
    /// The width of a physical pixel.
    pub pixel: f32,
    pub is_hdr: bool,
}

/// What the groups of one layer share.
pub struct Supplies {
    pub filter: CanvasItemTextureFilter,
    pub has_new_filter: bool,
    pub is_hdr: bool,
    tiers: HashMap<i32, Weak<Tier>>,
    dot: Option<Gd<Texture2D>>,
    arrow: Option<Gd<Texture2D>>,
    root: Item,
    scrap: Scrap,
}

impl Supplies {
    fn new(layer: &Gd<Control>) -> Self {
        // Below the layer's own children, whose indices start at 0.
        let root = Item::under(layer.get_canvas_item(), -1);
        let filter = CanvasItemTextureFilter::DEFAULT;
        Self {
            filter,
            has_new_filter: false,
            is_hdr: false,
            tiers: HashMap::new(),
            dot: None,
            arrow: None,
            root,
            scrap: Scrap::default(),
        }
    }

    pub fn tier(&mut self, priority: i32) -> Rc<Tier> {
        self.tiers.get(&priority).and_then(Weak::upgrade).unwrap_or_else(|| {
            let tier = Rc::new(Tier::new(self.root.0, priority));
            self.tiers.insert(priority, Rc::downgrade(&tier));
            tier
        })
    }

    /// Freeing an item searches its parent's list of children, which is slow for thousands. Orphans have none,
    /// and text that is still shown finds its new parent as it is painted.
    fn free_scrap(&mut self) {
        const MANY: usize = 256;
        let scrap = self.scrap.take();
        if scrap.len() > MANY {
            self.tiers.values().filter_map(Weak::upgrade).for_each(|tier| tier.renew_text());
        }
    }

    /// The dot or the arrow. They are large, to be sharp at any size, and so need their mipmaps.
    pub fn built_in(&mut self, part: Part) -> (Option<Gd<Texture2D>>, CanvasItemTextureFilter) {
        let (texture, draw): (_, fn() -> Vec<u8>) = match part {
            Part::Arrows => (&mut self.arrow, art::arrow),
            _ => (&mut self.dot, art::dot),
        };
        if texture.is_none() {
            let side = art::SIZE as i32;
            *texture = Image::create_from_data(side, side, false, Format::RGBA8, &draw().into()).and_then(
                |mut image| {
                    image.generate_mipmaps();
                    ImageTexture::create_from_image(&image).map(Gd::upcast)
                },
            );
        }
        (texture.clone(), CanvasItemTextureFilter::LINEAR_WITH_MIPMAPS)
    }

    /// Bare canvas items do not inherit the filter, and pixel art depends on it.
    fn follow_filter(&mut self, layer: &Gd<Control>) {
        let filter = lineage(layer.clone().upcast())
            .map_while(|node| node.try_cast::<CanvasItem>().ok())
            .map(|item| item.get_texture_filter())
            .find(|&filter| filter != TextureFilter::PARENT_NODE);
        let filter = filter.and_then(|filter| CanvasItemTextureFilter::try_from_ord(filter.ord()));
        let filter = filter.unwrap_or(CanvasItemTextureFilter::DEFAULT);
        self.has_new_filter = std::mem::replace(&mut self.filter, filter) != filter;
    }
}

#[derive(Default)]
pub struct Painter {
    supplies: Option<Supplies>,
    batches: Vec<Batch>,
    overlays: Stack<usize>,
    /// The markers whose text the last round showed.
    captioned: Vec<Key>,
    round: u64,
}

/// Draws everything but widgets, and says where those go.
pub fn paint(shared: &SharedStore, surface: &Surface) -> Vec<Placing> {
    let mut store = shared.borrow_mut();
    let mut painter = std::mem::take(&mut store.painter);
    let supplies = painter.supplies.get_or_insert_with(|| Supplies::new(surface.layer));
    supplies.follow_filter(surface.layer);
    supplies.is_hdr = surface.is_hdr;
    supplies.tiers.retain(|_, tier| tier.strong_count() > 0);
    supplies.free_scrap();
    painter.batches.resize_with(store.groups.slot_count(), Batch::default);
    store.field.paint(&mut painter.batches, &mut painter.overlays, surface.grid.as_ref(), surface.pixel);
    let placings = store.paint_overlays(&mut painter, surface);

    // A texture or a material may be a script.
    let (mut groups, mut looks) = (store.groups.check_out(), store.looks.check_out());
    drop(store);
    for (lease, group) in &mut groups {
        let look = looks.binary_search_by_key(&group.look.slot(), |(lease, _)| lease.slot());
        if let (Ok(look), Some(supplies)) = (look, &mut painter.supplies) {
            let slot = lease.slot() as usize;
            group.draw(slot, &painter.batches[slot], &looks[look].1, supplies);
        }
    }
    looks.iter_mut().for_each(|(_, look)| look.has_changed = false);
    let mut store = shared.borrow_mut();
    store.groups.check_in(groups);
    store.looks.check_in(looks);
    store.painter = painter;
    placings
}

impl Store {
    fn paint_overlays(&mut self, painter: &mut Painter, surface: &Surface) -> Vec<Placing> {
        let Painter { supplies: Some(supplies), overlays, captioned, round, .. } = painter else {
            return Vec::new();
        };
        let (field, mut server) = (&mut self.field, RenderingServer::singleton());
        let (mut placings, previously_captioned) = (Vec::new(), captioned.len());
        *round += 1;
        for (order, index) in overlays.iter().enumerate() {
            let (marker, placement) = (&field.markers[index], &field.placements[index]);
            let style = &field.styles[marker.style as usize];
            let (Some(entry), Some(look), Some(group)) =
                (&mut field.payloads[index], self.looks.get(marker.style), self.groups.get_mut(marker.batch))
            else {
                continue;
            };
            let tier = group.tier(supplies);
            if let Some(scene) = look.widget_scene() {
                placings.push(Placing {
                    key: field.keys[index],
                    scene: scene.instance_id_unchecked(),
                    look: marker.style,
                    priority: marker.priority,
                    canvas_parent: tier.widgets.0,
                    position: placement.position,
                    pivot: style.pivot,
                    scale: placement.scale,
                    color: placement.color(marker),
                    size: marker.extent.size(),
                });
            }
            if !style.has_widget || placement.merged > 0 {
                let stamp = Stamp {
                    parent: tier.text.borrow().0,
                    order: order as i32,
                    round: *round,
                    filter: supplies.filter,
                    grid: surface.grid.as_ref(),
                    scrap: &supplies.scrap,
                };
                entry.extras.get_or_insert_default().captions.show(
                    &mut server,
                    &stamp,
                    marker,
                    placement,
                    style,
                    &look.typeface,
                );
                captioned.push(field.keys[index]);
            }
        }
        for key in captioned.drain(..previously_captioned) {
            if let Some(extras) =
                field.index_of(key).and_then(|index| field.payloads[index].as_mut()?.extras.as_mut())
            {
                extras.captions.hide_unless_shown_in(*round);
            }
        }
        // A count that ended as it was painted must not be drawn once more.
        supplies.scrap.borrow_mut().clear();
        placings
    }
}

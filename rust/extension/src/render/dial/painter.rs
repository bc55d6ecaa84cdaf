//! Sends one dial to the canvas.

use godot::classes::{Control, RenderingServer};
use godot::prelude::*;
use sightline_core::draw::DrawList;
use sightline_core::view::dial::{Face, Setup, ViewerPose};

use super::chrome::{Chrome, Map};
use super::mask::Mask;
use crate::binding::Watch;
use crate::marker::SharedStore;
use crate::render::item::{Item, Tiers};
use crate::render::looks::Looks;
use crate::render::node_cache::NodeCache;
use crate::render::quads::Batches;
use crate::render::surface::Surface;
use crate::render::text::{Captions, MapNames};
use crate::render::theme::OUTLINE_SIZE;
use crate::render::veil::Veil;
use crate::world::Canvas;

thread_local! {
    static PAINTERS: NodeCache<DialPainter> = const { NodeCache::new() };
}

pub struct DialPainter {
    pub surface: Surface,
    pub veil: Veil,
    tiers: Tiers,
    list: DrawList,
    batches: Option<Batches>,
    chrome: Chrome,
    root: Item,
    captions: Captions,
    names: Option<MapNames>,
    mask: Mask,
    theme_watch: Watch,
    /// What the backdrop and letters were made for.
    prepared_for: Option<(Setup, Surface)>,
    /// The layer and the map that it last showed.
    shown: Option<(Option<InstanceId>, Map)>,
}

impl DialPainter {
    /// Lends a dial's painter for one update, whose scripts may free the dial.
    pub fn lend(dial: &Gd<Control>, snaps: bool, act: impl FnOnce(&mut Self)) {
        let Some(canvas) = dial.is_instance_valid().then(|| Canvas::of(dial)).flatten() else { return };
        let (id, surface) =
            (dial.instance_id(), Surface::new(dial, canvas.size, &canvas.to_pixels, canvas.is_hdr(), snaps));
        let mut painter = PAINTERS
            .with(|painters| painters.take(id))
            .unwrap_or_else(|| Self::new(dial.get_canvas_item(), surface.clone()));
        painter.surface = surface;
        act(&mut painter);
        if dial.is_instance_valid() {
            PAINTERS.with(|painters| painters.give_back(id, painter));
        }
    }

    /// The next update starts afresh. Dropping the result may run a script.
    pub fn close(dial: InstanceId) -> Option<Box<Self>> {
        PAINTERS.with(|painters| painters.take(dial))
    }

    fn new(dial: Rid, surface: Surface) -> Box<Self> {
        // Below the dial's own children, whose indices start at 0.
        let root = Item::under(dial, -1);
        let chrome = Chrome::new(root.0);
        Box::new(Self {
            surface,
            veil: Veil::default(),
            tiers: Tiers::new(root.0),
            list: DrawList::default(),
            batches: None,
            captions: Captions::new(chrome.text_parent()),
            names: None,
            mask: Mask::default(),
            chrome,
            root,
            theme_watch: Watch::default(),
            prepared_for: None,
            shown: None,
        })
    }

    /// Whether it already shows these, for markers that never move.
    pub fn shows(&self, layer: InstanceId, setup: Setup, map: &Map) -> bool {
        !self.theme_watch.is_stale()
            && self.is_prepared_for(setup)
            && self.shown == Some((Some(layer), map.clone()))
    }

    /// It may run scripts.
    pub fn paint(
        &mut self,
        control: &Gd<Control>,
        shared: &SharedStore,
        looks: &mut Looks,
        viewer_pose: &ViewerPose,
        map: &Map,
    ) {
        let (id, surface) = (control.instance_id().to_i64(), self.surface.clone());
        let Some(setup) = shared.borrow().layer.dials.get(&id).map(|dial| dial.setup) else { return };
        self.prepare(control, setup);
        if control.is_instance_valid() {
            self.mask.keep_unseen(control);
        }
        self.chrome.show(&setup, viewer_pose, map, &surface);

        let store = shared.borrow();
        let (markers, Some(dial)) = (&store.layer.markers, store.layer.dials.get(&id)) else { return };
        let batches = self.batches.get_or_insert_with(|| Batches::new(setup.draw_order()));
        dial.draw(markers, &mut self.list);
        batches.upload(&store, &self.list, &surface, &mut self.tiers);
        self.chrome.show_discs(dial, &surface);
        if let Some(names) = &mut self.names {
            names.show(dial, &store, &surface);
        }
        let nameless = GString::new();
        let caption = dial.caption(markers).and_then(|caption| {
            let extras = store.layer.payloads[caption.index].as_ref()?.extras.as_ref();
            let distances = &mut looks.get_mut(markers.style_slot(caption.index))?.lettering.distances;
            let reading = distances.read(caption.distance, markers.style_of(caption.index));
            Some((caption, [extras.map_or(&nameless, |extras| &extras.label), distances.text(reading)]))
        });
        self.captions.show(
            setup.letters(viewer_pose, &self.chrome.theme),
            caption,
            setup.panel().max.y,
            &surface,
        );
        let layer = store.id;
        drop(store);
        self.shown = Some((layer, map.clone()));
        batches.apply_textures(looks, &surface);
    }

    fn is_prepared_for(&self, setup: Setup) -> bool {
        self.prepared_for.as_ref().is_some_and(|(known, surface)| *known == setup && *surface == self.surface)
    }

    fn prepare(&mut self, control: &Gd<Control>, setup: Setup) {
        let is_new_theme = self.theme_watch.take_stale();
        if is_new_theme {
            self.theme_watch.on(control, "theme_changed");
            // The engine drops its glyphs when a resize changes their scale.
            control.get_viewport().inspect(|viewport| self.theme_watch.on(viewport, "size_changed"));
        }
        if !self.is_prepared_for(setup) || is_new_theme {
            self.prepared_for = Some((setup, self.surface.clone()));
            RenderingServer::singleton().canvas_item_set_modulate(self.root.0, self.surface.tint);
            self.mask.refresh(control, &setup, self.surface.pixel);
            // Over the icons, and under the player's arrow.
            let new = || MapNames::new(Item::under(self.root.0, 0));
            self.names =
                setup.radar().filter(|radar| radar.show_text).map(|_| self.names.take().unwrap_or_else(new));
            if let Some(names) = &mut self.names {
                names.refresh(control, &self.surface, !is_new_theme);
            }
            // A radar's letter has a badge behind it.
            let outline_size = if let Face::Radar(_) = setup.face { 0 } else { OUTLINE_SIZE };
            self.captions.refresh(control, outline_size, &self.surface, !is_new_theme);
            if control.is_instance_valid() {
                self.chrome.refresh(control, &setup, &self.surface, self.captions.font_size());
            }
        }
    }
}

//! All of a dial but its markers and text: a backdrop, a map and what turns, in one draw call each.

use glam::Affine2;
use godot::builtin::Side;
use godot::classes::rendering_server::CanvasItemTextureFilter;
use godot::classes::theme::DataType;
use godot::classes::{Control, RenderingServer, StyleBox, Texture2D};
use godot::prelude::*;
use sightline_core::draw::{Crop, Mesh};
use sightline_core::view::dial::{Dial, Face, Setup, Theme, ViewerPose};

use crate::binding::{ToEngine, ToGlam, Watch};
use crate::render::item::Item;
use crate::render::mesh::add_mesh;
use crate::render::surface::Surface;
use crate::render::texture::{out_of_atlas, oversampled};
use crate::render::theme::{ACCENT_COLOR, BACKGROUND_COLOR, LINE_COLOR, ThemeItems};

/// The markers are at -1, and a radar's texts at 0.
const BELOW_MARKERS: i32 = -2;
const ABOVE_MARKERS: i32 = 1;

/// A radar's picture of the world.
#[derive(Clone, Default, PartialEq)]
pub struct Map {
    pub texture: Option<Gd<Texture2D>>,
    /// From the unit square to its place on the ground.
    pub covered: Affine2,
    /// A baked picture is finer than most radars, and would shimmer without its mipmaps.
    pub is_baked: bool,
}

pub struct Chrome {
    /// The backdrop, the map, the decoration and the discs.
    items: [Item; 4],
    has_discs: bool,
    pub theme: Theme,
    mesh: Mesh,
    map: Map,
    map_watch: Watch,
    /// What the map's texture comes to.
    picture: Option<(Gd<Texture2D>, Rid, Crop)>,
    /// What the map and the decoration were last drawn for.
    drawn_for: Option<ViewerPose>,
}

impl Chrome {
    pub fn new(parent: Rid) -> Self {
        let items = [-3, -2, 0, -1].map(|below| Item::under(parent, BELOW_MARKERS + below));
        let (theme, mesh, map, map_watch) = Default::default();
        Self { items, has_discs: false, theme, mesh, map, map_watch, picture: None, drawn_for: None }
    }

    /// For text that is drawn just over the decoration.
    pub fn text_parent(&self) -> Rid {
        self.items[2].0
    }

    /// For a new theme, setup or surface. A StyleBox may be a script.
    pub fn refresh(&mut self, dial: &Gd<Control>, setup: &Setup, surface: &Surface, font_size: f32) {
        let items = ThemeItems::of(dial);
        let color = |name, otherwise: Color| items.get(DataType::COLOR, name).unwrap_or(otherwise).to_glam();
        let (line, accent, decoration_index) = match setup.face {
            Face::Compass(_) => (LINE_COLOR, ACCENT_COLOR, BELOW_MARKERS),
            // The player must show in any crowd.
            Face::Radar(_) => (LINE_COLOR, LINE_COLOR, ABOVE_MARKERS),
            Face::Ring(_) => (Color::TRANSPARENT_WHITE, ACCENT_COLOR, BELOW_MARKERS),
        };
        let panel: Option<Gd<StyleBox>> = items.get(DataType::STYLEBOX, "panel");
        self.theme = Theme {
            background: color("background_color", BACKGROUND_COLOR),
            line: color("line_color", line),
            accent: color("accent_color", accent),
            font_size,
            margin: panel.as_ref().map_or(0.0, |panel| panel.get_margin(Side::TOP)),
        };
        RenderingServer::singleton().canvas_item_set_draw_index(self.items[2].0, decoration_index);
        for item in &self.items {
            surface.inherited.apply(item.0);
        }
        self.drawn_for = None;
        self.map_watch.invalidate();
        self.mesh.clear(surface.pixel);
        if panel.is_none() {
            setup.backdrop(&self.theme, &mut self.mesh);
        }
        draw(&self.items[0], &self.mesh, None);
        panel.inspect(|panel| panel.draw(self.items[0].0, setup.panel().to_engine()));
    }

    /// A texture may be a script.
    pub fn show(&mut self, setup: &Setup, viewer_pose: &ViewerPose, map: &Map, surface: &Surface) {
        if self.map != *map {
            let before = std::mem::replace(&mut self.map, map.clone());
            if (&before.texture, before.is_baked) != (&map.texture, map.is_baked) {
                self.map_watch.invalidate();
            }
            self.drawn_for = None;
        }
        if self.map_watch.take_stale() {
            let is_smooth = map.is_baked && surface.inherited.filter != CanvasItemTextureFilter::NEAREST;
            let filter = if is_smooth {
                CanvasItemTextureFilter::LINEAR_WITH_MIPMAPS
            } else {
                surface.inherited.filter
            };
            RenderingServer::singleton().canvas_item_set_default_texture_filter(self.items[1].0, filter);
            self.map_watch.on_change(&map.texture);
            let (texture, crop) = out_of_atlas(map.texture.clone());
            let texture = texture.map(|texture| oversampled(texture, surface.inherited.oversampling));
            (self.picture, self.drawn_for) =
                (texture.map(|texture| (texture.clone(), texture.get_rid(), crop)), None);
            RenderingServer::singleton().canvas_item_clear(self.items[1].0);
        }
        let before = self.drawn_for.replace(*viewer_pose);
        if let (Face::Radar(radar), Some(&(_, texture, crop))) =
            (setup.face, self.picture.as_ref().filter(|_| before != Some(*viewer_pose)))
        {
            self.mesh.clear(surface.pixel);
            match radar.map(setup.size, viewer_pose, (map.covered, crop), &self.theme, &mut self.mesh) {
                Some(to_uv) => draw(&self.items[1], &self.mesh, Some((texture, to_uv))),
                None => RenderingServer::singleton().canvas_item_clear(self.items[1].0),
            }
        }
        if before.is_none_or(|before| ViewerPose { origin: viewer_pose.origin, ..before } != *viewer_pose) {
            self.mesh.clear(surface.pixel);
            setup.decorate(viewer_pose, &self.theme, &mut self.mesh);
            draw(&self.items[2], &self.mesh, None);
        }
    }

    pub fn show_discs(&mut self, dial: &Dial, surface: &Surface) {
        self.mesh.clear(surface.pixel);
        dial.draw_discs(&mut self.mesh);
        let has_discs = !self.mesh.indices.is_empty();
        if std::mem::replace(&mut self.has_discs, has_discs) || has_discs {
            draw(&self.items[3], &self.mesh, None);
        }
    }
}

/// In place of what the item had.
fn draw(item: &Item, mesh: &Mesh, texture: Option<(Rid, Affine2)>) {
    RenderingServer::singleton().canvas_item_clear(item.0);
    add_mesh(item.0, mesh, texture);
}

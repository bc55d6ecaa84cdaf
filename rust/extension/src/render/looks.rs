//! What drawing derives from each style.

use glam::Vec2;
use godot::classes::Control;
use godot::prelude::*;

use super::surface::Surface;
use super::text::{Lettering, TextStyle, Wrap};
use crate::binding::{Watch, drop_later};
use crate::marker::{SharedStore, StyleState};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum WidgetFit {
    #[default]
    Untried,
    /// The size of a new instance.
    Size(Vec2),
    /// The marker is drawn as if there were no scene.
    Broken,
}

/// What has changed for all of a layer's text.
#[derive(Clone, Copy, Default)]
pub struct TextChanges {
    pub fonts: bool,
    pub language: bool,
    pub pixel_scale: bool,
}

#[derive(Default)]
pub struct Look {
    /// A copy, since using a resource may run a script, and the store cannot stay borrowed.
    pub resources: StyleState,
    /// Of the style that it was copied from.
    pub revision: u64,
    pub lettering: Lettering,
    pub widget_fit: WidgetFit,
    label_watch: Watch,
    /// Whether its markers may measure differently than in the last update.
    pub has_changed: bool,
}

impl Look {
    pub fn widget_scene(&self) -> Option<&Gd<PackedScene>> {
        self.resources.widget_scene.as_ref().filter(|_| self.widget_fit != WidgetFit::Broken)
    }

    fn copy(&mut self, resources: &StyleState, revision: u64) {
        if resources.label_settings != self.resources.label_settings
            || wrap_of(resources) != wrap_of(&self.resources)
        {
            self.label_watch.invalidate();
        }
        if resources.widget_scene != self.resources.widget_scene {
            self.widget_fit = WidgetFit::Untried;
        }
        drop_later(std::mem::replace(&mut self.resources, resources.clone()));
        (self.revision, self.has_changed) = (revision, true);
    }

    /// It may run scripts.
    fn refresh_text(&mut self, layer: &Gd<Control>, pixel_scale: f32, changes: TextChanges) {
        let wants_format = self.has_changed || changes.language;
        let has_new_font = self.label_watch.take_stale();
        if has_new_font {
            self.label_watch.on_change(&self.resources.label_settings);
        }
        let is_same_font = !(has_new_font || changes.fonts || changes.language);
        if !is_same_font || changes.pixel_scale {
            let glyph_scale = Surface::glyph_scale(layer, pixel_scale);
            let style = TextStyle::of(self.resources.label_settings.as_ref(), layer);
            self.lettering.typeface.refresh(style, wrap_of(&self.resources), glyph_scale, is_same_font);
            self.has_changed = true;
        }
        if wants_format {
            let translate = |format: &GString| {
                if format.is_empty() || !layer.is_instance_valid() {
                    format.clone()
                } else {
                    layer.atr(format)
                }
            };
            let StyleState { distance_format, long_distance_format, plain, .. } = &self.resources;
            self.lettering.distances.ask_for([distance_format, long_distance_format].map(translate));
            if plain.show_distance {
                self.lettering.distances.judge();
            }
        }
    }
}

fn wrap_of(style: &StyleState) -> Wrap {
    Wrap { width: style.plain.text_max_width, lines: style.plain.text_max_lines as usize }
}

/// By the slot of the style.
#[derive(Default)]
pub struct Looks(Vec<Option<Look>>);

impl Looks {
    /// It may run scripts.
    pub fn refresh(
        &mut self,
        shared: &SharedStore,
        layer: &Gd<Control>,
        pixel_scale: f32,
        changes: TextChanges,
    ) {
        let store = shared.borrow();
        self.0.resize_with(store.styles.slot_count(), || None);
        for (slot, look) in (0..).zip(&mut self.0) {
            match store.styles.get(slot) {
                Some(style) if look.as_ref().is_some_and(|look| look.revision == style.revision) => {}
                Some(style) => look.get_or_insert_default().copy(&style.copy, style.revision),
                None => look.take().into_iter().for_each(drop_later),
            }
        }
        drop(store);
        for (_, look) in self.iter_mut().take_while(|_| layer.is_instance_valid()) {
            look.refresh_text(layer, pixel_scale, changes);
        }
    }

    /// None for a style that a script brought in during this update.
    #[inline]
    pub fn get(&self, slot: u32) -> Option<&Look> {
        self.0.get(slot as usize)?.as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, slot: u32) -> Option<&mut Look> {
        self.0.get_mut(slot as usize)?.as_mut()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (u32, &mut Look)> {
        (0..).zip(&mut self.0).filter_map(|(slot, look)| Some((slot, look.as_mut()?)))
    }
}

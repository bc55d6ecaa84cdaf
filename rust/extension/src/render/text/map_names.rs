//! The texts beside a radar's icons.

use glam::{Vec2, Vec4};
use godot::classes::Control;
use godot::prelude::*;
use rustc_hash::FxHashMap;
use sightline_core::marker::Key;
use sightline_core::view::dial::{Dial, Names};

use super::label::{Label, Spot, TextContext};
use super::lines::Wrap;
use super::style::TextStyle;
use super::typeface::{TextKind, Typeface};
use crate::marker::Store;
use crate::render::item::Item;
use crate::render::surface::Surface;
use crate::render::theme::OUTLINE_SIZE;

/// In sizes of the font.
const WIDEST: f32 = 12.0;
/// A map that opens on hundreds of texts shapes them over several updates.
const MOST_NEW_IN_AN_UPDATE: usize = 64;

pub struct MapNames {
    labels: FxHashMap<Key, Option<Label>>,
    names: Names,
    typeface: Typeface,
    context: TextContext,
    parent: Item,
}

impl MapNames {
    pub fn new(parent: Item) -> Self {
        let (labels, names, typeface, context) = Default::default();
        Self { labels, names, typeface, context, parent }
    }

    /// For a new theme, size or scale.
    pub fn refresh(&mut self, dial: &Gd<Control>, surface: &Surface, is_same_font: bool) {
        let style = TextStyle::of_theme(dial, OUTLINE_SIZE);
        let wrap = Wrap { width: (style.size as f32 * WIDEST).min(surface.size.x * 0.8).max(1.0), lines: 1 };
        self.typeface.refresh(style, wrap, Surface::glyph_scale(dial, surface.pixel.recip()), is_same_font);
    }

    pub fn show(&mut self, dial: &Dial, store: &Store, surface: &Surface) {
        let (Self { labels, names, typeface, context, parent }, Some(radar)) = (self, dial.setup.radar())
        else {
            return;
        };
        context.spares.age(labels.len());
        context.spares.scrap.clear();
        context.stacking.reset(surface.size);
        let (mut before, mut newcomers, markers) = (std::mem::take(labels), 0, &store.layer.markers);
        let placed = names.place(&radar, dial.setup.size, dial.icons(markers), |icon| {
            let extras = store.layer.payloads[icon.index].as_ref()?.extras.as_ref();
            let text = &extras.filter(|extras| !extras.label.is_empty())?.label;
            let mut label = before.remove(&icon.key).or_else(|| {
                newcomers += 1;
                (newcomers <= MOST_NEW_IN_AN_UPDATE).then_some(None)
            })?;
            Label::set(&mut label, text, TextKind::Label, typeface, &mut context.spares);
            labels.entry(icon.key).or_insert(label).as_ref().map(|label| label.size)
        });
        before.values_mut().for_each(|label| Label::clear(label, &mut context.spares));
        for (_, label) in labels.iter_mut().filter(|(key, _)| !names.is_shown(**key)) {
            label.iter_mut().for_each(|label| label.hide(&context.server));
        }
        for (icon, position) in placed {
            let Some(Some(label)) = labels.get_mut(&icon.key) else { continue };
            let (color, fill) = (Vec4::ONE.with_w(icon.alpha), markers.text_color(icon.index));
            label.show(
                Spot { position, scale: Vec2::ONE, color, fill, parent: parent.0 },
                typeface,
                surface,
                context,
            );
        }
    }
}

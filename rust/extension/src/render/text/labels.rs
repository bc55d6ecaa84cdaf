//! The text, distance and count of each of a layer's markers.

use glam::Vec2;
use godot::prelude::*;
use sightline_core::distance_format::Reading;
use sightline_core::draw::{DrawInstance, Layout};
use sightline_core::marker::{Key, MarkerSet, PART_DISTANCE, PART_TEXT, Shape, Style};
use slotmap::SecondaryMap;

use super::distance::Distances;
use super::label::{Label, Spot, TextContext};
use super::typeface::{TextKind, Typeface};
use crate::marker::Extras;
use crate::render::item::Tiers;
use crate::render::surface::Surface;

/// Freeing more glyph runs than this at once is worth giving all the others a new parent.
const MANY: usize = 512;

/// What one style writes with.
#[derive(Default)]
pub struct Lettering {
    pub typeface: Typeface,
    pub distances: Distances,
}

#[derive(Default)]
struct Count {
    label: Option<Label>,
    merged: u32,
}

#[derive(Default)]
struct MarkerLabels {
    text: Option<Label>,
    distance: Option<Label>,
    /// Boxed, since few have one.
    count: Option<Box<Count>>,
    /// With its detail and without, if it may lose that.
    layouts: Option<Box<[Layout; 2]>>,
    reading: Reading,
    /// In which it was last shown.
    round: u64,
}

impl MarkerLabels {
    fn put(&mut self, text: Vec2, distance: Vec2) {
        for (label, corner) in [(&mut self.text, text), (&mut self.distance, distance)] {
            label.iter_mut().for_each(|label| label.corner = corner);
        }
    }

    #[inline]
    fn for_each(&mut self, mut act: impl FnMut(&mut Option<Label>)) {
        act(&mut self.text);
        act(&mut self.distance);
        self.count.iter_mut().for_each(|count| act(&mut count.label));
    }
}

#[derive(Default)]
pub struct Labels {
    by_marker: SecondaryMap<Key, Box<MarkerLabels>>,
    context: TextContext,
    /// The markers that the last round showed, and then those of this one.
    shown: [Vec<Key>; 2],
    round: u64,
    despawns: u64,
}

impl Labels {
    /// `text` is given when it, or the style, may have changed. Returns the marker's shape if that may have,
    /// with its bare one.
    #[inline]
    pub fn measure(
        &mut self,
        key: Key,
        text: Option<Option<&Extras>>,
        distance: f32,
        style: &Style,
        lettering: &mut Lettering,
    ) -> Option<(Shape, Option<Shape>)> {
        let reading =
            if style.show_distance { lettering.distances.read(distance, style) } else { Reading::default() };
        let known = self.by_marker.get(key);
        if text.is_none() && known.is_some_and(|labels| labels.reading == reading) {
            return None;
        }
        if known.is_none() && !style.show_distance && text.flatten().is_none_or(|text| text.label.is_empty())
        {
            let layout = Layout::stack(style, None, None);
            return Some((layout.shape, layout.bare(style, None, None).map(|bare| bare.shape)));
        }
        let (labels, spares) = (self.by_marker.entry(key)?.or_default(), &mut self.context.spares);
        match text {
            Some(Some(Extras { label, prompt, .. })) => {
                let kind = prompt.clone().map_or(TextKind::Label, TextKind::Prompt);
                Label::set(&mut labels.text, label, kind, &mut lettering.typeface, spares)
            }
            Some(None) => Label::clear(&mut labels.text, spares),
            None => {}
        }
        labels.reading = reading;
        if style.show_distance {
            let Lettering { typeface, distances } = lettering;
            Label::set(&mut labels.distance, distances.text(reading), TextKind::Figure, typeface, spares);
        } else {
            Label::clear(&mut labels.distance, spares);
        }
        let [text, distance] = [&labels.text, &labels.distance].map(|label| Some(label.as_ref()?.size));
        let layout = Layout::stack(style, text, distance);
        let bare = layout.bare(style, text, distance);
        labels.layouts = bare.map(|bare| Box::new([layout, bare]));
        labels.put(layout.text, layout.distance);
        Some((layout.shape, bare.map(|bare| bare.shape)))
    }

    /// Of a prompt, from its marker's pivot.
    pub fn line_ends(&self, key: Key) -> impl Iterator<Item = f32> {
        self.by_marker.get(key).and_then(|labels| labels.text.as_ref()).into_iter().flat_map(Label::line_ends)
    }

    /// For a marker whose text a widget shows.
    pub fn drop_text(&mut self, key: Key) {
        if let Some(labels) = self.by_marker.get_mut(key) {
            Label::clear(&mut labels.text, &mut self.context.spares);
            Label::clear(&mut labels.distance, &mut self.context.spares);
        }
    }

    /// Lets go of the labels of the markers that are gone. It comes before any new marker is measured,
    /// which might take the slot of one.
    pub fn forget_despawned(&mut self, markers: &MarkerSet) {
        if std::mem::replace(&mut self.despawns, markers.despawns()) != markers.despawns() {
            self.by_marker.retain(|key, labels| {
                let is_gone = markers.index_of(key).is_none();
                if is_gone {
                    labels.for_each(|slot| Label::clear(slot, &mut self.context.spares));
                }
                !is_gone
            });
        }
    }

    pub fn begin(&mut self, markers: &MarkerSet, surface: &Surface, tiers: &mut Tiers) {
        self.forget_despawned(markers);
        self.context.spares.age(self.shown[0].len());
        if self.context.spares.scrap.len() > MANY {
            tiers.renew_text();
        }
        self.context.spares.scrap = Vec::new();
        self.context.stacking.reset(surface.size);
        self.round += 1;
    }

    /// Markers come farthest first.
    #[inline]
    pub fn show(
        &mut self,
        markers: &MarkerSet,
        instance: &DrawInstance,
        merged: u32,
        typeface: &mut Typeface,
        parent: Rid,
        surface: &Surface,
    ) {
        let key = markers.keys()[instance.index];
        let Some(labels) = self.by_marker.entry(key).map(|entry| entry.or_default()) else { return };
        labels.round = self.round;
        self.shown[1].push(key);
        if merged > 0 || labels.count.is_some() {
            let count = labels.count.get_or_insert_default();
            let is_outdated = count.label.as_ref().is_some_and(|label| !label.is_current(typeface));
            if std::mem::replace(&mut count.merged, merged) != merged || is_outdated {
                let text = if merged > 0 { (merged + 1).to_string() } else { String::new() };
                Label::set(
                    &mut count.label,
                    &GString::from(&text),
                    TextKind::Badge,
                    typeface,
                    &mut self.context.spares,
                );
            }
            if let Some(label) = &mut count.label {
                label.corner = Layout::count_corner(
                    markers.style_of(instance.index),
                    markers.extent(instance.index),
                    label.size,
                );
            }
        }
        if let Some((&[full, bare], detail)) = labels.layouts.as_deref().zip(markers.detail(instance.index)) {
            labels.put(bare.text.lerp(full.text, detail), bare.distance.lerp(full.distance, detail));
        }
        let count = labels.count.as_mut().and_then(|count| count.label.as_mut());
        for (label, part) in
            [(labels.text.as_mut(), PART_TEXT), (labels.distance.as_mut(), PART_DISTANCE), (count, 0)]
        {
            let Some(label) = label else { continue };
            match instance.of_part(markers, part) {
                Some(DrawInstance { position, scale, color, .. }) => {
                    let fill = markers.text_color(instance.index).filter(|_| part != 0);
                    label.show(
                        Spot { position, scale, color, fill, parent },
                        typeface,
                        surface,
                        &mut self.context,
                    );
                    label.show_progress(|| markers.value(instance.index));
                }
                None => label.hide(&self.context.server),
            }
        }
    }

    /// Hides what the last round showed and this one has not.
    pub fn finish(&mut self) {
        for key in self.shown[0].drain(..) {
            if let Some(labels) = self.by_marker.get_mut(key).filter(|labels| labels.round != self.round) {
                labels.for_each(|slot| slot.iter_mut().for_each(|label| label.hide(&self.context.server)));
            }
        }
        self.shown.swap(0, 1);
    }
}

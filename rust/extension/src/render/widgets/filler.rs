//! Fills a widget that has no script with what its marker says.

use glam::Vec4;
use godot::classes::{Control, Range, Texture2D};
use godot::prelude::*;
use sightline_core::marker::Key;

use super::field::Field;
use crate::binding::{Data, NodeRef, ToEngine};
use crate::marker::SharedStore;
use crate::render::looks::Looks;

pub struct Filler {
    text: Option<Field>,
    distance: Option<Field>,
    icon: Option<Field>,
    /// The value's and the trail's.
    bars: [NodeRef<Range>; 2],
    /// Those that keys of the data may name.
    others: Vec<Field>,
    shown: Option<Readings>,
}

/// What may differ in any update.
struct Readings {
    /// Of the marker's other contents, and of its style.
    revisions: (u64, u64),
    bars: [f32; 2],
    color: Option<Vec4>,
    distance: Option<GString>,
}

/// What seldom does.
struct Contents {
    text: GString,
    icon: Option<Gd<Texture2D>>,
    data: Option<Data>,
    may_translate: bool,
}

impl Filler {
    /// None if the root has a script for this, or there is nothing to fill.
    pub fn of(root: &Gd<Control>) -> Option<Box<Self>> {
        let mut others = Field::all_of(&root.clone().upcast());
        if root.has_method("_indicator_bound") || others.is_empty() {
            return None;
        }
        let mut take = |name| others.iter().position(|field| field.name == name).map(|at| others.remove(at));
        let bars =
            ["Value", "Trail"].map(|name| take(name).map(|field| field.as_range()).unwrap_or_default());
        let [text, distance, icon] = ["Text", "Distance", "Icon"].map(take);
        Some(Box::new(Self { text, distance, icon, bars, others, shown: None }))
    }

    /// For when the instance takes on another marker.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    /// Writes only what has changed, which may run scripts. Returns whether the widget may need another size.
    pub fn fill(&mut self, shared: &SharedStore, key: Key, looks: &mut Looks) -> bool {
        let Some((now, contents)) = self.read(shared, key, looks) else { return false };
        let before = self.shown.take();
        for (which, bar) in self.bars.iter_mut().enumerate() {
            if before.as_ref().is_none_or(|before| before.bars[which] != now.bars[which])
                && let Some(bar) = bar.get_mut()
            {
                bar.set_as_ratio(now.bars[which].into());
            }
        }
        if before.as_ref().is_none_or(|before| before.color != now.color) {
            for field in self.text.iter_mut().chain(&mut self.distance) {
                field.show_color(now.color.map(Vec4::to_engine));
            }
        }
        match (self.distance.as_mut().zip(now.distance.as_ref()), before) {
            (Some((field, text)), None) => field.show_text(text, false),
            (Some((field, text)), Some(before)) if before.distance != now.distance => field.change_text(text),
            _ => {}
        }
        self.shown = Some(now);
        contents.map(|contents| self.show(contents)).is_some()
    }

    fn read(
        &self,
        shared: &SharedStore,
        key: Key,
        looks: &mut Looks,
    ) -> Option<(Readings, Option<Contents>)> {
        let store = shared.borrow();
        let (markers, index) = (&store.layer.markers, store.layer.markers.index_of(key)?);
        let (entry, look) =
            (store.layer.payloads[index].as_ref()?, looks.get_mut(markers.style_slot(index))?);
        let (extras, distances) = (entry.extras.as_ref()?, &mut look.lettering.distances);
        let readings = Readings {
            revisions: (extras.revision, look.revision),
            bars: [markers.value(index), markers.trail(index)],
            color: markers.text_color(index),
            distance: self.distance.is_some().then(|| {
                let reading = distances.read(store.layer.screen.distance(index), markers.style_of(index));
                distances.text(reading).clone()
            }),
        };
        let is_new = self.shown.as_ref().is_none_or(|shown| shown.revisions != readings.revisions);
        let contents = entry.owner.as_ref().filter(|_| is_new).map(|owner| {
            let properties = &owner.record.lock().properties;
            Contents {
                text: extras.label.clone(),
                icon: properties.icon.clone().or(look.resources.icon.clone()),
                data: properties.data.get().cloned(),
                may_translate: properties.auto_translate,
            }
        });
        Some((readings, contents))
    }

    fn show(&mut self, Contents { text, icon, data, may_translate }: Contents) {
        if let Some(field) = &mut self.text {
            // The layer has translated it already, if it may be.
            field.show_text(&text, false);
        }
        if let Some(field) = &mut self.icon {
            field.write("texture", icon.map(|icon| icon.to_variant()));
        }
        let values =
            Vec::from_iter(data.iter().filter(|_| !self.others.is_empty()).flat_map(Data::named_values));
        for field in &mut self.others {
            let value = values.iter().find(|(key, _)| *key == field.name).map(|(_, value)| value.clone());
            field.show_value(value, may_translate);
        }
    }
}

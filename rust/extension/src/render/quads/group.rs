//! The batches of the markers that share a priority, a style and an icon.

use std::rc::Rc;

use godot::classes::Texture2D;
use godot::prelude::*;
use sightline_core::indicator::Batch;

use crate::binding::Watch;
use crate::marker::interner::Lease;
use crate::marker::style::resolved::ResolvedStyle;
use crate::render::item::{Item, Part, Tier};
use crate::render::painter::Supplies;
use crate::render::quads::batch::{Finish, Quads};

#[derive(PartialEq, Eq, Hash)]
pub struct GroupKey {
    pub priority: i32,
    pub look: u32,
    /// Of the icon that stands in for the style's.
    pub icon: Option<InstanceId>,
}

pub struct Group {
    pub look: Lease,
    priority: i32,
    icon: Option<Gd<Texture2D>>,
    icon_watch: Watch,
    /// Frames, arrows, icons and bars, each made when it is first needed.
    quads: [Option<Quads>; 4],
    tier: Option<Rc<Tier>>,
}

impl Group {
    pub fn new(priority: i32, look: Lease, icon: Option<Gd<Texture2D>>) -> Self {
        Self { look, priority, icon, icon_watch: Watch::default(), quads: Default::default(), tier: None }
    }

    pub fn tier(&mut self, supplies: &mut Supplies) -> &Tier {
        self.tier.get_or_insert_with(|| supplies.tier(self.priority))
    }

    pub fn draw(&mut self, slot: usize, batch: &Batch, look: &ResolvedStyle, supplies: &mut Supplies) {
        let has_new_icon = self.icon_watch.take_stale();
        if has_new_icon {
            self.icon_watch.on_change(&self.icon);
        }
        let parts = [
            (Part::Frames, &batch.frames),
            (Part::Arrows, &batch.arrows),
            (Part::Icons, &batch.icons),
            (Part::Bars, &batch.bars),
        ];
        for (part, instances) in parts.map(|(part, stack)| (part, stack.iter())) {
            let is_new = self.quads[part as usize].is_none();
            if is_new && instances.len() == 0 {
                continue;
            }
            let parent = self.tier(supplies).root.0;
            let is_outdated = is_new || has_new_icon || look.has_changed || supplies.has_new_filter;
            let finish = is_outdated.then(|| self.finish(part, look, supplies));
            let quads = self.quads[part as usize]
                .get_or_insert_with(|| Quads::new(Item::under(parent, part.draw_index(slot))));
            quads.upload(instances, supplies.is_hdr);
            if let Some(finish) = finish {
                quads.apply(finish);
            }
        }
    }

    fn finish(&self, part: Part, look: &ResolvedStyle, supplies: &mut Supplies) -> Finish {
        let (texture, material) = match part {
            Part::Arrows => (look.copy.arrow_texture.as_ref(), look.copy.arrow_material.clone()),
            Part::Icons => (self.icon.as_ref().or(look.copy.icon.as_ref()), None),
            _ => return Finish::plain(),
        };
        let (texture, filter) = match texture {
            Some(texture) => (Some(texture.clone()), supplies.filter),
            None => supplies.built_in(part),
        };
        Finish::new(texture, material, filter)
    }
}

//! The markers on what is near, and not focused.

use glam::Vec2;
use godot::classes::CanvasTexture;
use godot::classes::canvas_item::TextureFilter;
use godot::prelude::*;
use rustc_hash::FxHashMap;
use sightline_core::draw::art;
use sightline_core::focus::NodeId;
use sightline_core::marker::{Marker, ProjectionMode, Style};

use crate::binding::{NodeRef, drop_later};
use crate::marker::{IndicatorHandle, IndicatorStyle, Link, Properties, emit_pending_later};
use crate::render::texture_of_art;
use crate::view::IndicatorLayer;

#[derive(Default)]
pub struct Hints {
    pub style: Option<Gd<IndicatorStyle>>,
    default_style: Option<Gd<IndicatorStyle>>,
    /// Each with the style that it was given.
    shown: FxHashMap<NodeId, (Link, InstanceId)>,
}

impl Drop for Hints {
    fn drop(&mut self) {
        self.links().for_each(Link::withdraw);
    }
}

impl Hints {
    pub fn links(&self) -> impl Iterator<Item = Link> {
        self.shown.values().map(|shown| shown.0)
    }

    /// Marks these nodes and no others. It runs no script.
    pub fn show(&mut self, nodes: &[NodeId], mut layer: NodeRef<IndicatorLayer>) {
        if nodes.is_empty() && self.shown.is_empty() {
            return;
        }
        let style =
            self.style.as_ref().unwrap_or_else(|| self.default_style.get_or_insert_with(small_ring)).clone();
        let mut before = std::mem::take(&mut self.shown);
        for &node in nodes {
            let Some(layer) = layer.get_mut() else { break };
            let is_current = |&(link, known): &(Link, InstanceId)| {
                link.layer == layer.instance_id() && known == style.instance_id() && link.is_alive()
            };
            let kept = before.get(&node).is_some_and(is_current).then(|| before.remove(&node)).flatten();
            let shown = kept.or_else(|| Some((add_marker(layer, node, &style)?, style.instance_id())));
            self.shown.extend(shown.map(|shown| (node, shown)));
        }
        before.into_values().for_each(|(link, _)| link.withdraw());
        drop_later(style);
    }
}

fn add_marker(layer: &mut Gd<IndicatorLayer>, node: NodeId, style: &Gd<IndicatorStyle>) -> Option<Link> {
    let properties = Properties {
        target: NodeRef::to(NodeRef::by_id(node).get()?),
        style: Some(style.clone()),
        plain: Marker { is_screen_only: true, ..Marker::default() },
        ..Properties::default()
    };
    let handle = layer.bind_mut().add_without_emitting("FocusPicker", properties)?;
    emit_pending_later(&IndicatorLayer::store(layer));
    Some(IndicatorHandle::link(&handle))
}

fn small_ring() -> Gd<IndicatorStyle> {
    let mut ring = CanvasTexture::new_gd();
    ring.set_diffuse_texture(texture_of_art(&art::RING).as_ref());
    ring.set_texture_filter(TextureFilter::LINEAR_WITH_MIPMAPS);
    let mut style = IndicatorStyle::from_plain(Style {
        projection_mode: ProjectionMode::ActorBox,
        icon_size: Vec2::splat(18.0),
        ..Style::default()
    });
    style.bind_mut().state.icon = Some(ring.upcast());
    style
}

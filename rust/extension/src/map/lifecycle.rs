//! A map's life in the tree, and its one method.

use glam::Vec3A;
use godot::classes::{Image, ImageTexture, Texture2D};
use godot::prelude::*;
use sightline_core::map::{MapArea, picture_size};

use super::bake::take_picture;
use super::class::{IndicatorMap3D, IndicatorMap3DProperty as Property, MapState};
use crate::binding::driver::{Lifecycle, Needs, attach_driver};
use crate::binding::{
    Assigned, Call, Finder, NodeRef, Registry, is_headless, is_in_editor, node_finder, refresh_inspector,
    run_postponed, signals,
};
use crate::world::Poses;

thread_local! {
    static MAPS: Registry<IndicatorMap3D> = const { Registry::new() };
}

/// Of the visible maps in a world that have a picture, the smallest that a point is in. If it `may_be_over` one, as in
/// a jump or on a roof, then failing that the nearest below it.
pub fn map_at(point: Vec3A, may_be_over: bool, world: InstanceId) -> Option<(Gd<Texture2D>, MapArea)> {
    let maps = MAPS.with(Registry::members).filter_map(|map| {
        let area = IndicatorMap3D::area(&map);
        let height = area.height_over(point).filter(|&height| may_be_over || height == 0.0)?;
        let is_in_play = map.is_visible_in_tree() && map.get_world_3d()?.instance_id() == world;
        let texture = map.bind().state.texture.clone().filter(|_| is_in_play)?;
        Some(([height, area.size().element_product()], (texture, area)))
    });
    maps.reduce(|best, other| if other.0 < best.0 { other } else { best }).map(|(_, map)| map)
}

#[godot_api]
impl INode3D for IndicatorMap3D {
    fn init(base: Base<Node3D>) -> Self {
        attach_driver::<Self>(base.to_init_gd().upcast());
        Self::with_state(base, MapState::default())
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let fault = picture_size(self.state.size.into(), self.state.resolution).err();
        fault.map(|fault| GString::from(&format!("It cannot be baked: {fault}."))).into_iter().collect()
    }
}

#[godot_api(secondary)]
impl IndicatorMap3D {
    /// Takes a new picture at the end of this frame, keeps it in memory as [member texture], and emits [signal baked]. This
    /// is for a level that is generated, and stalls that frame. With no display, or with a size or resolution that cannot
    /// be baked, it logs one error and changes nothing.
    #[func(gd_self)]
    fn bake(mut this: Gd<Self>) {
        let Some(_call) = Call::begin(&this, "bake") else { return };
        let pixels = Self::pixels(&this);
        let (node, mut bound) = (NodeRef::to(&this), this.bind_mut());
        if bound.diagnostics.checked("bake", pixels).is_none()
            || std::mem::replace(&mut bound.state.is_bake_due, true)
        {
            return;
        }
        drop(bound);
        // A timer fires after the deferred calls in which CSG and GridMaps are built.
        if let Some(mut timer) = this.get_tree().create_timer_ex(0.0).ignore_time_scale(true).done() {
            timer.connect(
                "timeout",
                &Callable::from_fn("sightline", move |_| Self::finish_bake(node.clone())),
            );
        }
    }
}

impl IndicatorMap3D {
    /// `this` is in the tree.
    pub fn area(this: &Gd<Self>) -> MapArea {
        MapArea::new(&Poses::of_tree(this).of(&this.clone().upcast()), this.bind().state.size.into())
    }

    /// Or why there can be none. It draws a frame, which runs scripts.
    pub fn picture(this: &Gd<Self>) -> Result<Gd<Image>, String> {
        let (pixels, cull_mask) = (Self::pixels(this)?, this.bind().state.cull_mask);
        take_picture(&this.clone().upcast(), Self::area(this), pixels, cull_mask)
            .ok_or("the renderer gave no picture".into())
    }

    fn pixels(this: &Gd<Self>) -> Result<glam::UVec2, String> {
        let pixels = picture_size(this.bind().state.size.into(), this.bind().state.resolution)?;
        if !this.is_inside_tree() {
            Err("it is not in the tree".into())
        } else if is_headless() {
            Err("a headless game draws nothing".into())
        } else {
            Ok(pixels)
        }
    }

    fn finish_bake(mut node: NodeRef<Self>) {
        let Some(this) = node.get_mut() else { return };
        this.bind_mut().state.is_bake_due = false;
        let picture = Self::picture(this);
        if let Some(mut image) =
            node.get_mut().and_then(|this| this.bind_mut().diagnostics.checked("bake", picture))
        {
            image.generate_mipmaps();
            let texture = ImageTexture::create_from_image(&image).map(Gd::upcast);
            node.get().inspect(|&this| Self::set_texture(this.clone(), texture));
            node.get().inspect(|this| signals::queue_on(this, |this| this.signals().baked().emit()));
        }
        run_postponed();
        signals::drain();
    }
}

impl Assigned for IndicatorMap3D {
    fn assigned(this: Gd<Self>, _property: Property) {
        refresh_inspector(this.upcast(), false);
    }

    fn finder(&self) -> Option<Finder<Self>> {
        node_finder(self.to_gd())
    }
}

impl Lifecycle for Gd<IndicatorMap3D> {
    fn needs(&self) -> Needs {
        Needs::default()
    }

    fn entered(&self, _is_back: bool) {
        if !is_in_editor() {
            MAPS.with(|maps| maps.join(self));
        }
    }

    fn exited(&self) {
        MAPS.with(|maps| maps.leave(self));
    }
}

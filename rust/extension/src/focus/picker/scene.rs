//! The world as a picker sees it.

use glam::{Affine2, Vec2, Vec3A};
use godot::classes::{Camera3D, RigidBody3D};
use godot::prelude::*;
use sightline_core::focus::{
    Aiming, Body, Gaze, LockPoint, NodeId, Offer, Scene, Sieve, SightLine, Viewpoint,
};
use sightline_core::geometry::{OrientedBox, Solid};

use super::candidate;
use super::class::FocusPicker;
use super::members::{MeasureTo, Members};
use super::state::{AimMode, Onlooker, PickerState};
use crate::binding::{NodeRef, ToGlam, node_id};
use crate::focus::interactable::{is_abandoned, offers_of};
use crate::focus::lock_point::points_of;
use crate::input::mouse;
use crate::world::{PlayState, Poses, Sight, Space, actor_of, has_physics, is_character, lens_of, view_of};

/// None if the camera has no picture.
pub fn viewpoint_of(
    state: &PickerState,
    Onlooker { camera, player, state: play }: &Onlooker,
) -> Option<Viewpoint> {
    let picture = Vec2::new(lens_of(camera).aspect, 1.0);
    let view = view_of(camera, Affine2::from_scale(picture))?;
    let origin = state.distance_origin.in_tree().map(|node| Poses::of_tree(node).position_of(node));
    let mut gaze = Gaze::new(view, origin.or(player.as_ref().map(|player| player.head)).unwrap_or(view.eye));
    let is_fixed = *play == PlayState::UnderFixedCamera;
    let (aiming, place) = match state.aim_mode {
        AimMode::Pointer if !mouse::is_captured() => {
            let place = state.pointer.place(camera);
            (if place.is_some() { Aiming::Crosshair } else { Aiming::Nowhere }, place)
        }
        AimMode::Position => (
            Aiming::Crosshair,
            Some(state.aim_position / camera.get_viewport()?.get_visible_rect().size.to_glam()),
        ),
        AimMode::Center | AimMode::Pointer if !is_fixed => (Aiming::Crosshair, None),
        _ => (Aiming::Nearest, None),
    };
    gaze.looks_behind_origin = match state.aim_mode {
        AimMode::Pointer => true,
        AimMode::Position => player.is_none() || is_fixed,
        _ => false,
    };
    Some(Viewpoint {
        gaze: gaze.through(place.map(|place| place * picture).filter(|place| place.is_finite())),
        aiming,
        up: player.as_ref().map_or(Vec3A::Y, |player| player.up),
        walked: player.as_ref().and_then(|player| player.walked),
    })
}

/// What a look at the scene goes by. It is a copy, since the picker cannot stay bound while scripts run.
pub struct Setup {
    picker: NodeRef<FocusPicker>,
    camera: NodeRef<Camera3D>,
    group: StringName,
    /// The player: never picked, and never in the way.
    own_nodes: Vec<NodeRef<Node>>,
    ignores_carried: bool,
    measure_to: MeasureTo,
    occlusion_mask: u32,
}

impl Setup {
    pub fn new(picker: &Gd<FocusPicker>, state: &PickerState, onlooker: &Onlooker) -> Self {
        let target = onlooker.player.as_ref().and_then(|player| player.target.clone());
        let carrier = target.unwrap_or_else(|| onlooker.camera.clone().upcast());
        let own = state.distance_origin.in_tree().cloned().into_iter().chain([carrier]).map(Gd::upcast);
        Self {
            picker: NodeRef::to(picker),
            camera: NodeRef::to(&onlooker.camera),
            group: state.target_group.clone(),
            own_nodes: own
                .flat_map(|node: Gd<Node>| [NodeRef::to(&actor_of(&node)), NodeRef::to(&node)])
                .collect(),
            ignores_carried: state.ignore_carried,
            measure_to: state.measure_to,
            occlusion_mask: state.occlusion_mask,
        }
    }

    fn is_eligible(&self, node: NodeId) -> bool {
        let node = NodeRef::<Node3D>::by_id(node);
        let Some((node, camera)) = node.in_tree().zip(self.camera.in_tree()) else { return false };
        let is_part_of = |own: &Gd<Node>| {
            own.instance_id() == node.instance_id() || (self.ignores_carried && own.is_ancestor_of(node))
        };
        !self.own_nodes.iter().filter_map(NodeRef::get).any(is_part_of)
            && node.is_visible_in_tree()
            && !node.is_queued_for_deletion()
            && !is_abandoned(node, &self.group)
            && node.get_world_3d() == camera.get_world_3d()
    }
}

pub struct EngineScene<'a> {
    setup: Setup,
    members: &'a mut Members,
    sight: &'a mut Option<Sight>,
    /// Open only until a script next runs.
    space: Option<Space>,
}

impl<'a> EngineScene<'a> {
    pub fn new(setup: Setup, members: &'a mut Members, sight: &'a mut Option<Sight>) -> Self {
        Self { setup, members, sight, space: None }
    }
}

impl Scene for EngineScene<'_> {
    fn bodies(&mut self, sieve: &Sieve) -> Vec<Body> {
        self.space = None;
        let Some(picker) = self.setup.picker.in_tree() else { return Vec::new() };
        let Setup { camera, group, measure_to, .. } = &self.setup;
        self.members.sift(&picker.clone().upcast(), camera.in_tree(), group, *measure_to, sieve)
    }

    fn body(&mut self, node: NodeId) -> Option<Body> {
        self.space = None;
        let member = NodeRef::<Node3D>::by_id(node);
        let member = member.in_tree().filter(|member| member.is_in_group(&self.setup.group))?;
        Some(self.members.find(member, self.setup.measure_to))
    }

    fn priority(&mut self, node: NodeId) -> Option<f64> {
        self.space = None;
        self.setup.is_eligible(node).then_some(())?;
        NodeRef::by_id(node).get().filter(|node| candidate::is_enabled(node)).map(candidate::priority)
    }

    fn passes_filter(&mut self, node: NodeId) -> bool {
        let node = NodeRef::<Node3D>::by_id(node);
        let Some((picker, node)) = self.setup.picker.get().zip(node.in_tree()) else { return false };
        let filter = {
            let state = &picker.bind().state;
            (!state.is_filter_broken && state.filter.is_valid()).then(|| state.filter.clone())
        };
        let Some(filter) = filter else { return true };
        self.space = None;
        let answer = filter.call(&[node.to_variant()]);
        if let (true, Some(picker)) = (answer.is_nil(), self.setup.picker.get_mut()) {
            let mut picker = picker.bind_mut();
            picker.state.is_filter_broken = true;
            let cause = "it must take one Node3D and return a bool, and returned nothing. It is ignored until it is replaced.";
            picker.diagnostics.error_each_time("filter", cause);
        }
        (answer.is_nil() || answer.booleanize()) && node.is_instance_valid() && node.is_inside_tree()
    }

    fn solids(&mut self, body: &Body) -> Vec<Solid> {
        self.space = None;
        if self.setup.measure_to == MeasureTo::Bounds { self.members.solids_of(body) } else { Vec::new() }
    }

    fn shape(&mut self, body: &Body) -> Option<(OrientedBox, Vec<Solid>)> {
        self.space = None;
        Some(self.members.shape_of(NodeRef::by_id(body.node).in_tree()?))
    }

    fn is_clear(&mut self, SightLine { from, to, candidate, bounds, passes_characters }: SightLine) -> bool {
        if !has_physics() {
            return true;
        }
        let (sight, setup) = (self.sight.get_or_insert_default(), &self.setup);
        if self.space.is_none() {
            sight.past(setup.own_nodes.iter().filter_map(|node| node.get().cloned()), setup.occlusion_mask);
            self.space = setup.camera.in_tree().and_then(|camera| Space::open(camera));
        }
        let node = NodeRef::<Node>::by_id(candidate);
        let Some((space, node)) = self.space.as_mut().zip(node.in_tree()) else { return false };
        let rays = sight.rays();
        rays.set_passes(passes_characters.then(|| {
            let group = setup.group.clone();
            // Enemies may be rigid bodies too.
            let is_rival = move |actor: Gd<Node>| {
                actor.is_dynamic_class_of::<RigidBody3D>() && actor.is_in_group(&group)
            };
            Box::new(move |body: &Gd<Node>| is_character(body) || is_rival(actor_of(body))) as _
        }));
        match bounds {
            Some(bounds) => !rays.is_part_blocked(space, from, to, node, bounds),
            None => !rays.is_blocked(space, from, to, Some(node)),
        }
    }

    fn lock_points(&mut self, node: NodeId) -> Vec<LockPoint> {
        let node = NodeRef::<Node3D>::by_id(node);
        let Some(node) = node.in_tree() else { return Vec::new() };
        let poses = Poses::of_tree(node);
        let points = points_of(node, &self.setup.group).into_iter();
        let points =
            points.map(|point| LockPoint { node: node_id(&point), position: poses.position_of(&point) });
        points.filter(|point| point.position.is_finite()).collect()
    }

    fn offers(&mut self, node: NodeId) -> Vec<Offer> {
        offers_of(&NodeRef::by_id(node), &self.setup.group)
    }
}

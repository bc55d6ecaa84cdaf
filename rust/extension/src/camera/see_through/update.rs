//! Decides, just before each picture, what is to dissolve in it.

use std::rc::Rc;

use glam::Vec3A;
use godot::classes::{Camera3D, CharacterBody3D, Engine};
use godot::prelude::*;
use sightline_core::dissolve::{Amount, View, target_amount};
use sightline_core::geometry::OrientedBox;

use super::candidates::Candidates;
use super::character::{Character, Figure};
use super::surroundings::{Owner, Rules, Surroundings};
use crate::binding::{Clock, NodeRef, ToGlam};
use crate::materials::Drawable;
use crate::materials::dissolve::{self, Request};
use crate::world::{Poses, Roster, actor_of};

/// In seconds.
const SEARCH_INTERVAL: f32 = 0.1;

/// What the camera knows, read while it was bound.
pub struct Fighters {
    pub target: Gd<Node3D>,
    pub eye: Vec3A,
    pub head: Vec3A,
    pub up: Vec3A,
    pub enemy: Option<(NodeRef<Node3D>, Vec3A)>,
    /// What the target stands on.
    pub floor: NodeRef<Node3D>,
    /// The arm's length as it was asked for.
    pub distance: f32,
    /// `get_target_fade()` and `fade_distance`, if the target is to dissolve.
    pub fade: Option<(f32, f32)>,
    pub characters: bool,
    pub group: StringName,
    pub roster: Rc<Roster>,
}

#[derive(Default)]
pub struct SeeThrough {
    clock: Clock,
    /// The seconds since the last search, and where the camera was then.
    last_search: Option<(f32, Vec3A)>,
    surroundings: Surroundings,
    candidates: Candidates,
    /// The target, and its actor unless that is a whole level.
    actor: (Option<InstanceId>, NodeRef<Node>),
    own: Figure,
    characters: Vec<Character>,
    scenery: Vec<(Drawable, Amount)>,
}

impl SeeThrough {
    /// For a camera that is current. Reading meshes may run scripts, so nothing may be bound. Returns how many
    /// frames may be skipped.
    pub fn update(&mut self, camera: &Gd<Camera3D>, fighters: &Fighters) -> u32 {
        let delta = self.clock.real_time(camera.get_process_delta_time() as f32);
        let is_search_due = self.last_search.as_mut().is_none_or(|(age, eye)| {
            *age += delta;
            // A search waits for the render thread, and the engine warns if that happens in frame after frame.
            (*age >= SEARCH_INTERVAL || eye.distance(fighters.eye) > View::MARGIN)
                && Engine::singleton().get_process_frames().is_multiple_of(2)
        });
        let Some(scenario) = camera.get_world_3d().map(|world| world.get_scenario()) else { return 0 };
        let poses = Poses::of_tree(camera);
        let view = view_of(camera, fighters, poses);
        let mut request = Request {
            camera: camera.instance_id(),
            view,
            scenario,
            dissolving: Vec::new(),
            candidates: self.candidates.next_few(),
        };
        self.add_target(camera, fighters, &mut request);
        if is_search_due {
            self.last_search = Some((0.0, fighters.eye));
            self.search(camera, fighters, &view, scenario);
        }
        if camera.is_instance_valid() {
            self.add_others(camera, fighters, poses, delta, &mut request);
        }
        if !request.dissolving.is_empty() || !request.candidates.is_empty() || dissolve::is_warming_up() {
            dissolve::request(request);
            return 0;
        }
        let is_idle = is_search_due && self.characters.is_empty() && self.candidates.is_done();
        let Some((age, _)) = self.last_search.as_mut().filter(|_| is_idle) else { return 0 };
        *age = SEARCH_INTERVAL;
        // An odd number, so that the next search is in an even frame too.
        ((SEARCH_INTERVAL / delta.max(1e-3)) as u32).saturating_sub(1) | 1
    }

    /// For a camera that is not current. It starts afresh when it is again.
    pub fn rest(&mut self) {
        if self.last_search.take().is_some() {
            (self.characters, self.scenery) = Default::default();
        }
    }

    fn add_target(&mut self, camera: &Gd<Camera3D>, fighters: &Fighters, request: &mut Request) {
        let target = &fighters.target;
        if self.actor.0.replace(target.instance_id()) != Some(target.instance_id())
            || self.last_search.is_none()
        {
            // A camera that was put straight under a level follows that.
            let is_level =
                camera.get_tree().get_current_scene().is_some_and(|scene| scene == target.clone().upcast())
                    && !target.is_class("PhysicsBody3D");
            self.actor.1 = (!is_level).then(|| actor_of(&target.clone().upcast())).into();
        }
        let Some(((fade, fade_distance), actor)) = fighters.fade.zip(self.actor.1.get()) else { return };
        if self.own.refresh(actor.instance_id(), camera) {
            request.candidates.extend_from_slice(self.own.parts());
        }
        let is_character = actor.is_dynamic_class_of::<CharacterBody3D>();
        add_whole(
            &self.own,
            target_amount(fade, is_character, fighters.distance, fade_distance),
            self.actor.1.id(),
            request,
        );
    }

    fn search(&mut self, camera: &Gd<Camera3D>, fighters: &Fighters, view: &View, scenario: Rid) {
        let tree = camera.get_tree();
        let members = tree.get_node_count_in_group(&fighters.group);
        let rules = Rules {
            camera: Some(camera.instance_id()),
            actor: self.actor.1.clone(),
            characters: fighters.characters && fighters.roster.has_character_besides(self.actor.1.id()),
            floor: fighters.floor.clone(),
            group: (members > 0).then(|| (fighters.group.clone(), members)),
        };
        self.candidates.list(&rules, &fighters.roster, &tree);
        let may_find = rules.characters || rules.group.is_some();
        let found = if may_find { self.surroundings.search(view, scenario, &rules) } else { Vec::new() };

        self.scenery.clear();
        let mut parts: Vec<(NodeRef<Node3D>, Vec<Drawable>)> = Vec::new();
        for (part, owner) in found {
            match owner {
                Owner::Group => {
                    self.scenery.extend(amount_of_scenery(&part, view).map(|amount| (part, amount)))
                }
                Owner::Character(body) => match parts.iter_mut().find(|known| known.0 == body) {
                    Some(known) => known.1.push(part),
                    None => parts.push((body, vec![part])),
                },
            }
        }
        self.characters.iter_mut().for_each(|character| character.boxes.clear());
        for (body, parts) in parts {
            let known = self.characters.iter().position(|known| known.body == body);
            let index = known.unwrap_or(self.characters.len());
            self.characters.extend(known.is_none().then(|| Character::new(body)));
            self.characters[index].measure(&parts);
        }
    }

    fn add_others(
        &mut self,
        camera: &Gd<Camera3D>,
        fighters: &Fighters,
        poses: Poses,
        delta: f32,
        request: &mut Request,
    ) {
        let enemy = fighters.enemy.as_ref().and_then(|(node, _)| node.get());
        let enemy = enemy.map(|node| actor_of(&node.clone().upcast()).instance_id());
        self.characters.retain_mut(|character| {
            character.step(&request.view, character.body.id() == enemy, poses, delta);
            if let Some(body) = character.body.id().filter(|_| character.amount > 0.0) {
                character.figure.refresh(body, camera);
                add_whole(&character.figure, character.amount, Some(body), request);
            }
            character.amount > 0.0 || !character.boxes.is_empty()
        });
        // A sprite goes as a whole, and is its own owner.
        let scenery = self
            .scenery
            .iter()
            .map(|(part, amount)| (part.clone(), *amount, part.node.id().filter(|_| part.is_flat())));
        request.dissolving.extend(scenery);
    }
}

fn add_whole(figure: &Figure, amount: f32, owner: Option<InstanceId>, request: &mut Request) {
    if amount > 0.0 {
        request
            .dissolving
            .extend(figure.parts().iter().map(|part| (part.clone(), Amount::Whole(amount), owner)));
    }
}

fn amount_of_scenery(part: &Drawable, view: &View) -> Option<Amount> {
    let node = part.node.in_tree()?;
    let pose = node.get_global_transform().to_glam();
    let bounds = OrientedBox::placed(node.get_aabb().to_glam(), &pose);
    if !part.is_flat() {
        return view.might_open(&bounds).then_some(Amount::Window);
    }
    let [hiding, crowding] = view.in_the_way(std::iter::once(bounds), false);
    Some(hiding.max(crowding)).filter(|&amount| amount > 0.0).map(Amount::Whole)
}

fn view_of(camera: &Gd<Camera3D>, fighters: &Fighters, poses: Poses) -> View {
    let has_taa = camera.get_viewport().is_some_and(|viewport| viewport.is_using_taa());
    View {
        pose: camera.get_camera_transform().to_glam(),
        feet: poses.position_of(&fighters.target),
        head: fighters.head,
        up: fighters.up,
        enemy: fighters.enemy.as_ref().map(|(_, point)| *point),
        distance: fighters.distance,
        phase: if has_taa { Engine::singleton().get_process_frames() } else { 0 },
    }
}

//! One look around: who is in reach, how they rank, and whether they can be seen.

use glam::{Affine2, Vec2, Vec3A};
use godot::classes::Camera3D;
use godot::prelude::*;
use sightline_core::focus::{Candidate, Gaze, Ranking, RayBudget, Scope};

use super::aim::{Aim, AimMode};
use super::interactable::is_abandoned;
use super::lock_point::points_of;
use super::members::{Found, MeasureTo, Members};
use super::{FocusPicker, traits};
use crate::binding::{NodeRef, ToGlam, is_in_editor, run_posted};
use crate::world::{Poses, Sight, Space, Viewer, actor_of, lens_of, view_of};

/// While one exists, the picker starts no other.
pub struct Survey {
    pub gaze: Gaze,
    /// False while the pointer is over the interface, or outside the picture.
    is_aimed: bool,
    group: StringName,
    pub camera: NodeRef<Camera3D>,
    picker: NodeRef<FocusPicker>,
    /// The player: never picked, and never in the way.
    onlookers: Vec<NodeRef<Node>>,
    ignores_carried: bool,
    measure_to: MeasureTo,
    /// Borrowed from the picker, which cannot stay bound while they are used.
    members: Members,
    sight: Option<Sight>,
    budget: RayBudget<InstanceId>,
    lines_tested: usize,
}

impl Survey {
    /// None if the picker is off, has no current camera, or is in a survey already.
    pub fn begin(picker: &mut Gd<FocusPicker>) -> Option<Self> {
        // Interactables that have just entered the tree join their groups.
        run_posted();
        picker.is_instance_valid().then_some(())?;
        let camera = picker.bind().state.active_camera(picker).filter(|_| !is_in_editor())?;
        picker.bind().state.watch_camera(picker);
        let picture = Vec2::new(lens_of(&camera).aspect, 1.0);
        let view = view_of(&camera, Affine2::from_scale(picture))?;
        let size = camera.get_viewport()?.get_visible_rect().size.to_glam();
        let viewer = Viewer::of(&camera);
        let this = NodeRef::to(picker);
        let state = &mut picker.bind_mut().state;
        if !state.enabled || std::mem::replace(&mut state.is_surveying, true) {
            return None;
        }
        let origin_node = state.distance_origin.in_tree();
        let origin = origin_node.map(|node| Poses::of_tree(node).position_of(node));
        let origin = origin.or(viewer.as_ref().map(|viewer| viewer.pivot)).unwrap_or(view.eye);
        let mut gaze = Gaze::new(view, origin);
        let (aim, looks_behind_origin) = match state.aim_mode {
            AimMode::Center => (Aim::Ahead, false),
            AimMode::Pointer => (state.listener.pointer.aim(&camera), true),
            AimMode::Position => (Aim::Through(state.aim_position / size), viewer.is_none()),
        };
        gaze.looks_behind_origin = looks_behind_origin;
        if let Aim::Through(place) = aim {
            gaze = gaze.through(Some(place * picture).filter(|place| place.is_finite()));
        }
        let carrier = viewer.and_then(|viewer| viewer.target).unwrap_or_else(|| camera.clone().upcast());
        let onlookers = origin_node.cloned().into_iter().chain([carrier]).map(Gd::upcast);
        let onlookers = onlookers
            .flat_map(|node: Gd<Node>| [NodeRef::to(&actor_of(&node)), NodeRef::to(&node)])
            .collect();
        state.last_camera = NodeRef::to(&camera);
        Some(Self {
            gaze,
            is_aimed: !matches!(aim, Aim::Nowhere),
            group: state.target_group.clone(),
            camera: NodeRef::to(&camera),
            picker: this,
            onlookers,
            ignores_carried: state.ignore_carried,
            measure_to: state.measure_to,
            members: std::mem::take(&mut state.members),
            sight: state.sight.take(),
            budget: std::mem::take(&mut state.budget),
            lines_tested: 0,
        })
    }

    /// For choosing from the whole picture, wherever the pointer is.
    pub fn look_ahead(&mut self) {
        (self.gaze, self.is_aimed) = (self.gaze.through(None), true);
    }

    /// The enabled candidates within `scope`, best first. The filter and sight are left to [`Self::accepts`].
    pub fn rank(&mut self, scope: Scope) -> Ranking<Found> {
        let Some(picker) = self.picker.in_tree().filter(|_| self.is_aimed) else { return Ranking::default() };
        let config = picker.bind().state.config.clone();
        let near = self.members.sift(picker, &self.group, self.measure_to, &self.gaze.sieve(scope));
        let measured: Vec<_> = near.into_iter().filter_map(|found| self.measure(found)).collect();
        let candidates = measured.into_iter().filter(|candidate| scope.holds(&candidate.measure)).filter_map(
            |candidate| {
                let node = candidate.item.node.get()?;
                traits::is_enabled(node)
                    .then(|| traits::priority(node))
                    .map(|priority| Candidate { priority, ..candidate.clone() })
            },
        );
        Ranking::new(candidates.collect(), &config, scope.reach)
    }

    /// One member of the group wherever it is, if it may still be a candidate.
    pub fn find(&mut self, node: &NodeRef<Node3D>) -> Option<Candidate<Found>> {
        let node = node.in_tree()?;
        let found = node.is_in_group(&self.group).then(|| self.members.find(node, self.measure_to))??;
        self.measure(found).filter(|candidate| traits::is_enabled(node) && self.passes_filter(candidate))
    }

    pub fn accepts(&mut self, candidate: &Candidate<Found>) -> bool {
        self.passes_filter(candidate) && self.can_see(candidate)
    }

    /// What takes the focus from `current`, as far as `rays` can tell. The best placed is always tested too,
    /// so that what the player looks straight at never waits for its turn.
    pub fn choose(&mut self, scope: Scope, current: Option<InstanceId>, rays: usize) -> NodeRef<Node3D> {
        let ranking = self.rank(scope);
        let first = ranking.candidates.first().and_then(|first| first.item.node.id());
        self.budget.begin_update(rays);
        let accepts = |candidate: &Candidate<Found>| {
            let Some(id) = candidate.item.node.id().filter(|&id| ![current, first].contains(&Some(id)))
            else {
                return self.accepts(candidate);
            };
            if !self.budget.is_due(&id) || !self.passes_filter(candidate) {
                return false;
            }
            self.lines_tested = 0;
            let is_seen = self.can_see(candidate);
            if !is_seen {
                self.budget.found_hidden(id, self.lines_tested);
            }
            is_seen
        };
        let best = ranking.choose(|found| found.node.id() == current, accepts);
        best.map(|best| best.item.node.clone()).unwrap_or_default()
    }

    pub fn can_see(&mut self, candidate: &Candidate<Found>) -> bool {
        let Some(picker) = self.picker.get() else { return false };
        let (is_enabled, mask) =
            (picker.bind().state.line_of_sight_enabled, picker.bind().state.occlusion_mask);
        let Found { node, bounds, .. } = &candidate.item;
        let has_parts = is_enabled && self.measure_to == MeasureTo::Bounds;
        let solids = if has_parts { self.members.solids_of(&candidate.item) } else { Vec::new() };
        let (Some(camera), Some(node)) = (self.camera.in_tree(), node.in_tree()) else { return false };
        if !is_enabled {
            return true;
        }
        let Some(mut space) = Space::open(camera) else { return false };
        let onlookers = self.onlookers.iter().filter_map(|node| node.get().cloned());
        let rays = self.sight.get_or_insert_default().past(onlookers, mask);
        let (node, is_point) = (node.clone().upcast(), solids.is_empty());
        self.gaze.sees(bounds.centre(), solids, |from, to| {
            self.lines_tested += 1;
            match is_point {
                true => !rays.is_blocked(&mut space, from, to, Some(&node)),
                false => !rays.is_part_blocked(&mut space, from, to, &node, bounds),
            }
        })
    }

    /// Its lock points, and where they are.
    pub fn points_of(&self, candidate: &Candidate<Found>) -> Vec<(NodeRef<Node3D>, Vec3A)> {
        let Some(node) = candidate.item.node.in_tree() else { return Vec::new() };
        let poses = Poses::of_tree(node);
        let points = points_of(node, &self.group)
            .into_iter()
            .map(|point| (NodeRef::to(&point), poses.position_of(&point)));
        points.filter(|(_, position)| position.is_finite()).collect()
    }

    /// The candidate's own bodies are passed through, and its shape is asked instead, so their kind does not matter.
    pub fn can_see_point(&mut self, candidate: &Candidate<Found>, point: Vec3A) -> bool {
        let Some((picker, node)) = self.picker.get().zip(candidate.item.node.in_tree()) else { return false };
        let (is_enabled, mask) =
            (picker.bind().state.line_of_sight_enabled, picker.bind().state.occlusion_mask);
        if !is_enabled {
            return true;
        }
        let Some((bounds, solids)) = self.members.body_of(&candidate.item, node) else { return false };
        let space = self.camera.in_tree().and_then(|camera| Space::open(camera));
        let Some((mut space, node)) = space.zip(candidate.item.node.in_tree()) else { return false };
        let onlookers = self.onlookers.iter().filter_map(|node| node.get().cloned());
        let (rays, from) =
            (self.sight.get_or_insert_default().past(onlookers, mask), self.gaze.view.ray_origin(point));
        self.gaze.sees_on_body(point, &solids)
            && !rays.is_part_blocked(&mut space, from, point, &node.clone().upcast(), &bounds)
    }

    fn measure(&self, found: Found) -> Option<Candidate<Found>> {
        let node = found.node.in_tree()?;
        let is_of = |onlooker: &Gd<Node>| {
            onlooker.instance_id() == node.instance_id()
                || (self.ignores_carried && onlooker.is_ancestor_of(node))
        };
        let is_eligible = !self.onlookers.iter().filter_map(NodeRef::get).any(is_of)
            && node.is_visible_in_tree()
            && !node.is_queued_for_deletion()
            && !is_abandoned(node, &self.group)
            && node.get_world_3d() == self.camera.in_tree()?.get_world_3d();
        is_eligible.then(|| Candidate {
            priority: 0.0,
            measure: self.gaze.measure(&found.bounds),
            item: found,
        })
    }

    fn passes_filter(&mut self, candidate: &Candidate<Found>) -> bool {
        let (Some(picker), Some(node)) = (self.picker.get(), candidate.item.node.get()) else { return false };
        let (filter, is_broken) = {
            let state = &picker.bind().state;
            (state.filter.clone(), state.is_filter_broken)
        };
        if is_broken || !filter.is_valid() {
            return true;
        }
        let answer = filter.call(&[node.to_variant()]);
        if let (true, Some(picker)) = (answer.is_nil(), self.picker.get_mut()) {
            let mut picker = picker.bind_mut();
            picker.state.is_filter_broken = true;
            let cause = "it must take one Node3D and return a bool, and returned nothing. It is ignored until it is replaced.";
            picker.diagnostics.error_each_time("filter", cause);
        }
        answer.is_nil() || answer.booleanize()
    }
}

impl Drop for Survey {
    fn drop(&mut self) {
        if let Some(picker) = self.picker.get_mut() {
            let state = &mut picker.bind_mut().state;
            (state.members, state.sight) = (std::mem::take(&mut self.members), self.sight.take());
            (state.budget, state.is_surveying) = (std::mem::take(&mut self.budget), false);
        }
    }
}

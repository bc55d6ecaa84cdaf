//! Whose picture is shown: the camera's own, a cutscene's or a room's, and the blends between them.

use glam::{Quat, Vec3A};
use godot::classes::Camera3D;
use godot::prelude::*;
use sightline_core::camera::{Destination, Pose, Rig};
use sightline_core::geometry::{LensKind, rotation_of};

use super::zone::Occupancy;
use crate::binding::NodeRef;
use crate::world::{PlayState, Player, Poses, chase_camera, last_current_beside, lens_of};

/// Beyond this many metres, sweeps toward it would not be finite.
const FARTHEST: f32 = 1e12;

/// What the rig's blend is for.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// A script's `blend_to` or `blend_from`.
    Cutscene,
    ToRoom {
        is_from_cutscene: bool,
    },
    /// The blend is kept at its end for as long as the room's camera is, and so can turn back from there even
    /// once that has been freed.
    InRoom,
    FromRoom,
}

/// What is left to do after a step. Each part runs scripts.
#[derive(Default)]
pub struct Handoff {
    pub make_current: Option<Gd<Camera3D>>,
    pub has_blend_ended: bool,
    /// Whether a cutscene has the picture from now on.
    pub has_left: bool,
}

pub struct Director {
    pub fixed_camera: NodeRef<Camera3D>,
    pub fixed_blend_time: f32,
    /// The camera that the blend is from or to.
    other: NodeRef<Camera3D>,
    purpose: Purpose,
    /// Whether the picture was its own or its room's as the step began.
    had_picture: bool,
    /// From a script's `blend_to` until the picture is back.
    pub has_blended_away: bool,
}

impl Default for Director {
    fn default() -> Self {
        Self {
            fixed_camera: NodeRef::default(),
            fixed_blend_time: 0.5,
            other: NodeRef::default(),
            purpose: Purpose::Cutscene,
            had_picture: false,
            has_blended_away: false,
        }
    }
}

/// A chase camera, as a blend needs it.
#[derive(Clone, Copy)]
pub struct OwnCamera<'a> {
    pub node: &'a Gd<Camera3D>,
    /// With no aim, profile or blend in it.
    pub fov: f32,
    pub up: Vec3A,
}

impl Director {
    /// The fixed camera that applies: that of the zone entered last, or else the camera's own.
    pub fn room(&self, own: &Gd<Camera3D>, occupancy: &Occupancy) -> Option<Gd<Camera3D>> {
        let of_zones = occupancy.zones().rev().map(|zone| zone.bind().state.fixed_camera.clone());
        let mut cameras =
            of_zones.chain([self.fixed_camera.clone()]).filter_map(|camera| camera.in_tree().cloned());
        cameras.find(|camera| {
            camera != own && !own.is_ancestor_of(camera) && camera.get_world_3d() == own.get_world_3d()
        })
    }

    pub fn play_state(&self, own: &Gd<Camera3D>, room: Option<&Gd<Camera3D>>, rig: &Rig) -> PlayState {
        let is_cutscene =
            matches!(self.purpose, Purpose::Cutscene | Purpose::ToRoom { is_from_cutscene: true });
        if (is_cutscene && rig.is_blending()) || !self.has_picture(own, room) {
            PlayState::Away
        } else if room.is_some() || !own.is_current() {
            PlayState::UnderFixedCamera
        } else {
            PlayState::Playing
        }
    }

    /// Whether the screen shows the camera's own picture, or its room's.
    pub fn has_picture(&self, own: &Gd<Camera3D>, room: Option<&Gd<Camera3D>>) -> bool {
        // Another player in the same room has the same fixed camera.
        let is_the_player = || last_current_beside(own).is_none_or(|last| last == own.instance_id());
        own.is_current()
            || (self.purpose == Purpose::InRoom
                && self.other.in_tree().is_none_or(|other| can_take_over(other, own) && other.is_current()))
            || room.is_some_and(|room| room.is_current() && can_take_over(room, own) && is_the_player())
    }

    /// The engine has then made some other camera current, and not by the game's wish.
    pub fn has_lost_room(&self) -> bool {
        self.purpose == Purpose::InRoom && self.other.in_tree().is_none()
    }

    pub fn is_blending(&self, rig: &Rig) -> bool {
        rig.is_blending() && self.purpose != Purpose::InRoom
    }

    pub fn is_leaving_for_cutscene(&self, rig: &Rig) -> bool {
        self.purpose == Purpose::Cutscene && rig.is_leaving()
    }

    /// For a script's blend. One that comes back from a cutscene goes straight to the room's camera, if there is one.
    pub fn start_cutscene_blend(
        &mut self,
        blend: CutsceneBlend,
        room: Option<(Gd<Camera3D>, Pose)>,
        rig: &mut Rig,
    ) {
        let CutsceneBlend { destination, other, pose, time, picture } = blend;
        self.has_blended_away |= destination == Destination::Other;
        if let Some((room, room_pose)) = room.filter(|_| destination == Destination::Own) {
            rig.start_blend(Destination::Other, room_pose, time, picture.or(Some(pose)));
            (self.other, self.purpose) = (NodeRef::to(&room), Purpose::ToRoom { is_from_cutscene: true });
        } else {
            rig.start_blend(destination, pose, time, picture);
            (self.other, self.purpose) = (NodeRef::to(&other), Purpose::Cutscene);
        }
    }

    /// Starts a blend to or from a room, if one is due. Returns whether the camera has the picture.
    pub fn before_step(
        &mut self,
        own: OwnCamera,
        room: Option<Gd<Camera3D>>,
        has_jumped: bool,
        rig: &mut Rig,
    ) -> bool {
        let room = room.and_then(|room| Some((own.pose_like(&room)?, room)));
        rig.set_fixed_view(room.as_ref().map(|(pose, _)| pose.rotation));
        let has_picture = self.has_picture(own.node, room.as_ref().map(|room| &room.1));
        let is_cut = !std::mem::replace(&mut self.had_picture, has_picture) || has_jumped;
        if !has_picture || (self.purpose == Purpose::Cutscene && rig.is_blending()) {
            return has_picture;
        }
        self.has_blended_away &= self.purpose == (Purpose::ToRoom { is_from_cutscene: true });
        let is_for_room =
            rig.is_blending() && matches!(self.purpose, Purpose::ToRoom { .. } | Purpose::InRoom);
        match room {
            Some((pose, room)) if !is_for_room || self.other.get() != Some(&room) => {
                let is_shown_already = room.is_current() && can_take_over(&room, own.node);
                rig.start_blend(
                    Destination::Other,
                    pose,
                    if is_shown_already { 0.0 } else { self.fixed_blend_time },
                    None,
                );
                (self.other, self.purpose) =
                    (NodeRef::to(&room), Purpose::ToRoom { is_from_cutscene: false });
            }
            None if is_for_room => {
                rig.return_from_blend(self.fixed_blend_time);
                self.purpose = Purpose::FromRoom;
            }
            _ => {}
        }
        if is_cut && self.purpose != (Purpose::ToRoom { is_from_cutscene: true }) {
            rig.finish_blend();
        }
        true
    }

    /// Ends a blend that has arrived, or that another camera has cut away from.
    pub fn after_step(&mut self, own: &Gd<Camera3D>, rig: &mut Rig) -> Handoff {
        if !rig.is_blending() {
            return Handoff::default();
        }
        if !self.had_picture || (self.purpose == Purpose::Cutscene && !own.is_current()) {
            rig.cancel_blend();
            self.other = NodeRef::default();
            let has_blend_ended = std::mem::replace(&mut self.purpose, Purpose::Cutscene) != Purpose::InRoom;
            return Handoff { has_blend_ended, ..Handoff::default() };
        }
        let mut handoff = Handoff { make_current: Some(own.clone()), ..Handoff::default() };
        match self.purpose {
            _ if !rig.has_blend_arrived() => {}
            Purpose::ToRoom { .. } | Purpose::InRoom => {
                handoff.has_blend_ended =
                    std::mem::replace(&mut self.purpose, Purpose::InRoom) != Purpose::InRoom;
                handoff.make_current = self
                    .other
                    .in_tree()
                    .filter(|room| can_take_over(room, own))
                    .cloned()
                    .or(handoff.make_current);
            }
            Purpose::Cutscene | Purpose::FromRoom => {
                let (other, destination) = (std::mem::take(&mut self.other), rig.take_finished_blend());
                let successor = other.in_tree().filter(|_| destination == Some(Destination::Other)).cloned();
                (handoff.has_blend_ended, handoff.has_left) = (true, successor.is_some());
                handoff.make_current = successor.or(handoff.make_current);
            }
        }
        handoff.make_current.take_if(|camera| camera.is_current());
        handoff
    }

    /// The other camera of a blend that is under way. A chase camera is told to keep out of walls meanwhile.
    pub fn read_other(&self, own: OwnCamera) -> Option<Pose> {
        let is_reachable = |other: &&Gd<Camera3D>| {
            self.purpose != Purpose::Cutscene || other.get_viewport() == own.node.get_viewport()
        };
        let other = self.other.in_tree().filter(is_reachable)?;
        if let Some(chase) = chase_camera(other.instance_id()) {
            chase.watch();
        }
        own.pose_like(other)
    }
}

pub struct CutsceneBlend {
    pub destination: Destination,
    pub other: Gd<Camera3D>,
    pub pose: Pose,
    pub time: f32,
    /// What is on the screen, if the blend is to start from that.
    pub picture: Option<Pose>,
}

/// Whether a room's camera can be made current. If not, the chase camera stays so and keeps to its pose: a
/// room may serve both halves of a split screen, and a second chase camera would bring a player of its own.
fn can_take_over(room: &Gd<Camera3D>, own: &Gd<Camera3D>) -> bool {
    room.get_viewport() == own.get_viewport() && chase_camera(room.instance_id()).is_none()
}

impl OwnCamera<'_> {
    /// The pose that would give it the picture that `other`, which is in the tree, has.
    pub fn pose_like(self, other: &Gd<Camera3D>) -> Option<Pose> {
        let Self { node: own, fov, up } = self;
        let transform = Poses::of_tree(other).of(&other.clone().upcast());
        let axes = rotation_of(&transform);
        let offset = Vec3A::new(
            other.get_h_offset() - own.get_h_offset(),
            other.get_v_offset() - own.get_v_offset(),
            0.0,
        );
        let position = transform.translation + axes * offset;
        let lens = lens_of(other);
        let fov = match (lens.kind, lens_of(own).keep_width) {
            (LensKind::Orthographic { .. }, _) => fov,
            (LensKind::Perspective { .. }, keep_width) if keep_width == lens.keep_width => other.get_fov(),
            (_, keep_width) => 2.0 * lens.half_picture(1.0)[usize::from(!keep_width)].atan().to_degrees(),
        };
        let up = Player::of(other).map_or(up, |player| player.up);
        (position.length() < FARTHEST && fov.is_normal()).then(|| Pose {
            position,
            rotation: Quat::from_mat3a(&axes).normalize(),
            fov,
            up,
        })
    }
}

//! What a picker holds, and which camera it looks through.

use std::collections::VecDeque;
use std::rc::Rc;

use glam::Vec2;
use godot::classes::Camera3D;
use godot::prelude::*;
use sightline_core::focus::{Config, Effect, NodeId, Picker, RayBudget};

use super::hints::Hints;
use super::members::{MeasureTo, Members};
use super::pointer::Pointer;
use super::tip::Tip;
use crate::binding::{Choice, Clock, NodeRef};
use crate::focus::interactable::FocusInteractable3D;
use crate::input::InputSource;
use crate::view::IndicatorLayer;
use crate::world::{PlayState, Player, Sight, chase_camera, chase_camera_of_scene};

#[derive(Clone, Copy, PartialEq)]
pub enum AimMode {
    Center,
    Pointer,
    Position,
    Nearest,
}

impl Choice for AimMode {
    const ALL: &[Self] = &[Self::Center, Self::Pointer, Self::Position, Self::Nearest];
}

/// What a look at the scene keeps for the next.
#[derive(Default)]
pub struct Caches {
    pub members: Members,
    /// Made on first use, since a constructor may run on a loading thread.
    pub sight: Option<Sight>,
    pub budget: RayBudget<NodeId>,
}

/// The camera that a picker looks through, and the player that it picks for.
pub struct Onlooker {
    pub camera: Gd<Camera3D>,
    /// None under a camera that follows nobody.
    pub player: Option<Player>,
    pub state: PlayState,
}

pub struct PickerState {
    pub auto_update: bool,
    pub enabled: bool,
    pub camera: NodeRef<Camera3D>,
    pub require_current: bool,
    pub target_group: StringName,
    pub aim_mode: AimMode,
    pub aim_position: Vec2,
    pub config: Config,
    pub distance_origin: NodeRef<Node3D>,
    pub measure_to: MeasureTo,
    pub ignore_carried: bool,
    pub filter: Callable,
    pub occlusion_mask: u32,
    pub lock_action: StringName,
    pub lock_camera: bool,
    pub input_enabled: bool,
    pub default_action: StringName,
    pub tip: Tip,
    pub hints: Hints,

    pub picker: Picker,
    /// Counts the changes to `picker` that a decision made on a copy of it must not undo.
    pub revision: u64,
    /// Its own signals that are queued, and have yet to be emitted.
    pub pending_signals: VecDeque<Effect>,
    /// Taken for the length of a look at the scene. A filter or a getter may call the picker, but cannot start another.
    pub caches: Option<Box<Caches>>,
    /// While it is in the tree of a running game.
    pub input: Option<Rc<InputSource>>,
    pub pointer: Pointer,
    pub clock: Clock,
    /// While it is being moved in the tree, it keeps its focus and answers as if it had none.
    pub is_out_of_tree: bool,
    /// From a pause, or its being disabled, until its next update.
    pub is_paused: bool,
    pub last_camera: NodeRef<Camera3D>,
    pub last_layer: NodeRef<IndicatorLayer>,
    /// The chase camera whose resets it is holding back.
    pub held_camera: Option<InstanceId>,
    /// The chase camera that it has locked, and what on.
    pub locked_camera: Option<(InstanceId, InstanceId)>,
    /// A filter that gave no answer is not asked again, or the engine would log it in every frame.
    pub is_filter_broken: bool,
    /// What the editor was last told.
    pub warns_of_camera: bool,
}

impl Default for PickerState {
    fn default() -> Self {
        Self {
            auto_update: true,
            enabled: true,
            camera: NodeRef::default(),
            require_current: true,
            target_group: "focusable".into(),
            aim_mode: AimMode::Center,
            aim_position: Vec2::ZERO,
            config: Config::default(),
            distance_origin: NodeRef::default(),
            measure_to: MeasureTo::Bounds,
            ignore_carried: false,
            filter: Callable::invalid(),
            occlusion_mask: 1,
            lock_action: StringName::default(),
            lock_camera: false,
            input_enabled: true,
            default_action: StringName::default(),
            tip: Tip::default(),
            hints: Hints::default(),
            picker: Picker::default(),
            revision: 0,
            pending_signals: VecDeque::new(),
            caches: Some(Box::default()),
            input: None,
            pointer: Pointer::default(),
            clock: Clock::default(),
            is_out_of_tree: false,
            is_paused: false,
            last_camera: NodeRef::default(),
            last_layer: NodeRef::default(),
            held_camera: None,
            locked_camera: None,
            is_filter_broken: false,
            warns_of_camera: false,
        }
    }
}

impl PickerState {
    pub fn set_out_of_tree(&mut self, is_out: bool) {
        self.is_out_of_tree = is_out;
        for link in self.tip.link().into_iter().chain(self.hints.links()) {
            link.set_away(is_out);
        }
    }

    pub fn focused(&self) -> NodeRef<Node3D> {
        NodeRef::by_id(self.picker.focus())
    }

    pub fn is_focus_in_group(&self) -> bool {
        self.focused().get().is_some_and(|node| node.is_in_group(&self.target_group))
    }

    /// None if it has no camera, or a plain one that is not current.
    pub fn onlooker(&self, picker: &Gd<Node>) -> Option<Onlooker> {
        let chosen = self.camera.get().cloned().or_else(|| chase_camera_of_scene(picker));
        let is_chosen = chosen.is_some();
        let camera =
            chosen.or(picker.get_viewport()?.get_camera_3d()).filter(|camera| camera.is_inside_tree())?;
        let player = Player::seen_by(&camera).filter(|player| {
            // A picker that the player carries is theirs, unless they carry the other camera too.
            let is_carried = |body: Gd<Node>| body.is_ancestor_of(picker) && !body.is_ancestor_of(&camera);
            player.camera == camera
                || (player.state == PlayState::UnderFixedCamera && camera.is_current())
                || (!is_chosen && self.require_current && player.body().is_some_and(is_carried))
        });
        let Some(own) = &player else {
            return (!self.require_current || camera.is_current()).then_some(Onlooker {
                camera,
                player,
                state: PlayState::Playing,
            });
        };
        let state = match own.state {
            PlayState::Away if !self.require_current && own.has_fixed_camera => PlayState::UnderFixedCamera,
            PlayState::Away if !self.require_current => PlayState::Playing,
            state => state,
        };
        let shown = (own.state == PlayState::UnderFixedCamera)
            .then(|| camera.get_viewport()?.get_camera_3d())
            .flatten();
        Some(Onlooker { camera: shown.unwrap_or(camera), player, state })
    }

    /// A chase camera that nobody sees would not collide, and so would see what its player cannot.
    pub fn watch_camera(&self, picker: &Gd<Node>) {
        let onlooker = (self.enabled && !self.require_current).then(|| self.onlooker(picker)).flatten();
        if let Some(camera) = onlooker.and_then(|onlooker| chase_camera(onlooker.camera.instance_id())) {
            camera.watch();
        }
    }

    pub fn reads_input(&self) -> bool {
        self.enabled && self.require_current && self.input_enabled && !self.is_out_of_tree
    }

    /// Empty for the usual key and button.
    pub fn action_of(&self, interactable: &Gd<FocusInteractable3D>) -> StringName {
        let own = &interactable.bind().state.action;
        if own.is_empty() { &self.default_action } else { own }.clone()
    }
}

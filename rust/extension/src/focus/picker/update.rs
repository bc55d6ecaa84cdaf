//! Runs the core picker: on input, in each frame, and for a script's call. Each ends by applying its effects.

use godot::prelude::*;
use sightline_core::focus::{Action, Elapsed, NodeId, Picker, Press, Query};
use sightline_core::input::{Binding, Device, Kind, Source};

use super::class::FocusPicker;
use super::scene::{EngineScene, Setup, viewpoint_of};
use super::state::{AimMode, Caches};
use crate::binding::{NodeRef, is_in_editor, run_posted};
use crate::input::{EngineEvent, InputReceiver, check_action};
use crate::world::PlayState;

impl InputReceiver for Gd<FocusPicker> {
    fn observe(&self, input: &EngineEvent) {
        let mut this = self.clone();
        let mut bound = this.bind_mut();
        // What a tap would activate may have been disabled since the update.
        if bound.state.picker.hold().is_some() {
            bound.refresh_offers();
        }
        let (state, event) = (&mut bound.state, &input.event);
        // A menu may take the mouse's events, and then close with it at rest.
        if event.device == Some(Device::Keyboard) && state.config.keyboard_enabled && !event.is_emulated {
            state.pointer.follow(input);
        } else if event.kind == Kind::MouseExit {
            state.pointer.leave_window();
        }
        state.picker.observe(event, &state.config);
        let has_effects = !state.picker.effects.is_empty();
        drop(bound);
        match event.kind {
            _ if !has_effects => {}
            Kind::FocusLost => FocusPicker::apply_effects_later(self),
            _ => FocusPicker::apply_effects(this),
        }
    }

    fn handle(&self, input: &EngineEvent) {
        let (mut this, event) = (self.clone(), &input.event);
        let mut bound = this.bind_mut();
        let state = &mut bound.state;
        if !state.reads_input() || !state.config.obeys(event.device) || input.is_consumed() {
            return;
        }
        // A finger on the tip is not pointing at what lies behind it.
        let touched = state.touched_offer(input);
        let has_moved = touched.is_none() && state.pointer.follow(input);
        let is_pointing = state.aim_mode == AimMode::Pointer;
        drop(bound);
        match event.kind {
            // A pointer's moves are no flicks.
            Kind::MouseMove(_) if is_pointing => return,
            // A finger arrives and presses in one event.
            Kind::Press { .. } if is_pointing && has_moved => {
                FocusPicker::update(this.clone(), Elapsed::default())
            }
            _ => {}
        }
        if this.is_instance_valid() && this.is_inside_tree() {
            FocusPicker::press(this, input, touched);
        }
    }
}

impl FocusPicker {
    /// With nothing to lock, a press of the lock's button is left for the game, or for the camera's reset.
    fn press(mut this: Gd<Self>, input: &EngineEvent, touched: Option<NodeId>) {
        let mut bound = this.bind_mut();
        if input.event.source().is_some() {
            if bound.is_away() {
                return;
            }
            bound.refresh_offers();
        }
        let state = &mut bound.state;
        let mut picker = std::mem::take(&mut state.picker);
        let is_finger_down = matches!(input.event.kind, Kind::Press { source: Source::Finger(_), .. });
        let binding = |action| match action {
            _ if is_finger_down && touched.is_some() => {
                (touched.map(Action::Use) == Some(action)).then_some(Binding::PRESSED)
            }
            Action::Use(offer) => input.prompt_binding(&state.action_of(NodeRef::by_id(offer).get()?)),
            Action::Lock if state.lock_action.is_empty() => None,
            Action::Lock => input.prompt_binding(&state.lock_action),
        };
        let press = picker.handle(&input.event, binding, &state.config);
        let has_effects = !picker.effects.is_empty();
        state.picker = picker;
        drop(bound);
        let is_used = press == Press::Used
            || (press == Press::WantsLock && Self::look(&mut this, Picker::lock) == Some(true));
        if is_used {
            input.consume(&this);
        }
        if is_used || has_effects {
            Self::apply_effects(this);
        }
    }

    /// An update that time has passed for, with the input since the last.
    pub(super) fn step(mut this: Gd<Self>, delta: f32) {
        let id = this.instance_id();
        let mut bound = this.bind_mut();
        let Self { state, diagnostics, .. } = &mut *bound;
        if state.reads_input() {
            check_action(id, "lock_action", &state.lock_action, diagnostics);
            check_action(id, "default_action", &state.default_action, diagnostics);
        } else {
            state.picker.discard_flicks();
        }
        let elapsed = Elapsed { game: delta, real: state.clock.real_time(delta) };
        drop(bound);
        Self::update(this, elapsed);
    }

    fn update(mut this: Gd<Self>, elapsed: Elapsed) {
        let mut bound = this.bind_mut();
        if bound.state.caches.is_none() || bound.state.is_out_of_tree {
            return;
        }
        bound.state.is_paused = false;
        if let Some(caches) = &mut bound.state.caches {
            caches.members.elapsed += elapsed.real;
        }
        drop(bound);
        let mut has_looked = false;
        Self::look(&mut this, |picker, query| {
            has_looked = true;
            picker.update(query, elapsed);
        });
        if !has_looked && this.is_instance_valid() {
            let mut bound = this.bind_mut();
            if bound.state.enabled && bound.is_away() {
                bound.state.picker.stand_by(elapsed.real);
                let has_lost_lock = bound.state.picker.is_locked() && !bound.state.is_focus_in_group();
                drop(bound);
                if has_lost_lock {
                    Self::look_if(&mut this, |_| true, Picker::replace_lock);
                }
            } else {
                bound.state.picker.let_go(elapsed.real);
            }
        }
        Self::apply_effects(this);
    }

    /// Has the core picker decide something with a look at the scene. None if it is off, has no picture, is looking
    /// already, or its player is away.
    pub(super) fn look<R>(
        this: &mut Gd<Self>,
        decide: impl FnOnce(&mut Picker, &mut Query) -> R,
    ) -> Option<R> {
        Self::look_if(this, |state| state != PlayState::Away, decide)
    }

    /// The scene's scripts may call the picker, so the decision is made on a copy. It is kept, and its result
    /// returned, only if they have not freed the picker or changed its focus meanwhile.
    pub(super) fn look_if<R>(
        this: &mut Gd<Self>,
        is_due: impl FnOnce(PlayState) -> bool,
        decide: impl FnOnce(&mut Picker, &mut Query) -> R,
    ) -> Option<R> {
        // Interactables that have just entered the tree join their groups.
        run_posted();
        if !this.is_instance_valid() || is_in_editor() {
            return None;
        }
        let (own, node) = (this.clone(), this.clone().upcast());
        let mut bound = this.bind_mut();
        let state = &mut bound.state;
        state.watch_camera(&node);
        let onlooker = state.onlooker(&node).filter(|onlooker| state.enabled && is_due(onlooker.state))?;
        let (viewpoint, setup) = (viewpoint_of(state, &onlooker)?, Setup::new(&own, state, &onlooker));
        let mut caches = state.caches.take()?;
        state.last_camera = NodeRef::to(&onlooker.camera);
        let (mut picker, config, revision) = (state.picker.clone(), state.config.clone(), state.revision);
        drop(bound);

        let Caches { members, sight, budget } = &mut *caches;
        let mut scene = EngineScene::new(setup, members, sight);
        let mut query = picker.query(&mut scene, viewpoint, &config, budget);
        let result = decide(&mut picker, &mut query);

        let mut bound = this.is_instance_valid().then(|| this.bind_mut())?;
        let state = &mut bound.state;
        state.caches = Some(caches);
        (state.revision == revision && state.enabled && !state.is_out_of_tree).then(|| {
            state.picker = picker;
            result
        })
    }
}

//! The picker as a state machine: input events and a scene in, effects out.

use glam::{Vec2, Vec3A};

use super::budget::RayBudget;
use super::config::Config;
use super::effect::Effect;
use super::flick::Flick;
use super::hints::Hints;
use super::interact::{Elapsed, Interaction};
use super::lock::{self, Lock, Target};
use super::measure::Nearness;
use super::query::Query;
use super::scene::{Aiming, NodeId, Offer, Scene, Viewpoint};
use super::walk::Walk;
use crate::input::{Binding, Buttons, Device, Event, Kind, LastDevice};

/// The crosshair is on what it misses by less than this.
const ON_TARGET: f32 = 0.5f32.to_radians();
/// An aim that has turned this far during a hold has been turned by the player, and not by a shake.
const DELIBERATE_TURN: f32 = 4f32.to_radians();

/// Something that a key can be bound to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Lock,
    /// The line of this interactable.
    Use(NodeId),
}

/// What became of an event.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Press {
    Unused,
    Used,
    /// It asks for a lock, which needs a look at the scene. It is used only if [`Picker::lock`] finds something.
    WantsLock,
}

/// It is cheap to copy, so that a node can run it on a copy while the scene's scripts call back into the original.
#[derive(Clone, Debug, Default)]
pub struct Picker {
    /// For the node to take.
    pub effects: Vec<Effect>,
    focus: Option<NodeId>,
    lock: Option<Lock>,
    interaction: Interaction,
    buttons: Buttons<()>,
    flick: Flick,
    last_device: LastDevice,
    walk: Walk,
    hints: Hints,
    is_aimed_at_focus: bool,
    /// The aim's direction and its angle from the focus, as of the last update with no hold.
    aim_before_hold: (Vec3A, f32),
}

impl Picker {
    pub fn focus(&self) -> Option<NodeId> {
        self.focus
    }

    pub fn is_locked(&self) -> bool {
        self.lock.is_some()
    }

    pub fn lock_point(&self) -> Option<NodeId> {
        self.lock?.target.point
    }

    pub fn offers(&self) -> &[Offer] {
        self.interaction.offers()
    }

    /// The line that is being held, and how far that has got, from 0 to 1.
    pub fn hold(&self) -> Option<(NodeId, f32)> {
        self.interaction.hold()
    }

    /// What is near and in sight, but for the focus.
    pub fn hints(&self) -> impl Iterator<Item = NodeId> {
        self.hints.seen.iter().copied().filter(|&node| Some(node) != self.focus)
    }

    pub fn is_aimed_at_prompt(&self) -> bool {
        self.is_aimed_at_focus && !self.offers().is_empty()
    }

    pub fn last_device(&self) -> Option<Device> {
        self.last_device.get()
    }

    /// Any event, before the interface sees it. A release counts even if it is then consumed, or a hold would go
    /// on by itself.
    pub fn observe(&mut self, event: &Event, config: &Config) {
        if !config.obeys(event.device) {
            return;
        }
        self.last_device.observe(event);
        self.flick.observe(event);
        let is_deliberate =
            matches!(event.kind, Kind::Release { is_canceled: false, .. } | Kind::Axis { .. });
        for source in self.buttons.observe(event) {
            self.interaction.release(source, is_deliberate, &mut self.effects);
        }
    }

    /// An event that nothing else has handled. `binding` says what it does to an action.
    pub fn handle(
        &mut self,
        event: &Event,
        binding: impl Fn(Action) -> Option<Binding>,
        config: &Config,
    ) -> Press {
        if !config.obeys(event.device) {
            return Press::Unused;
        }
        if let Kind::MouseMove(pixels) = event.kind {
            self.flick.move_mouse(pixels);
        }
        let Some(source) = event.source() else { return Press::Unused };
        let fresh = |action| binding(action).filter(|&binding| self.buttons.is_fresh_press(event, binding));
        let lines = self.offers().iter().filter_map(|&offer| Some((offer, fresh(Action::Use(offer.node))?)));
        let (lines, lock) = (Vec::from_iter(lines), fresh(Action::Lock));
        // Shift+E goes to a line that asks for just that, and otherwise to one that asks for E.
        if let Some(&(_, best)) = lines.iter().find(|line| line.1.is_exact).or(lines.first()) {
            let pressed = Vec::from_iter(
                lines.iter().filter(|line| line.1.is_exact == best.is_exact).map(|line| line.0),
            );
            self.buttons.press((), event, best);
            self.interaction.press(&pressed, source, config.hold_scale, &mut self.effects);
            return Press::Used;
        }
        let Some(lock) = lock else { return Press::Unused };
        self.buttons.press((), event, lock);
        if self.is_locked() {
            self.unlock();
            return Press::Used;
        }
        self.flick.discard();
        Press::WantsLock
    }

    /// Starts a look at a scene, for the methods that need one.
    pub fn query<'a>(
        &mut self,
        scene: &'a mut dyn Scene,
        viewpoint: Viewpoint,
        config: &'a Config,
        budget: &'a mut RayBudget<NodeId>,
    ) -> Query<'a> {
        let Viewpoint { mut gaze, aiming, up, walked } = viewpoint;
        let moved = self.walk.track(gaze.origin, up);
        gaze.nearness =
            (aiming == Aiming::Nearest).then(|| Nearness { up, heading: walked.unwrap_or(moved) });
        Query { scene, config, gaze, is_aimed: aiming != Aiming::Nowhere, budget, lines_tested: 0 }
    }

    pub fn update(&mut self, query: &mut Query, elapsed: Elapsed) {
        for direction in self.pass_time(elapsed.real) {
            if query.config.flick_enabled && self.is_locked() {
                self.cycle(query, direction);
            }
        }
        match self.lock.and_then(|lock| lock.step(query, elapsed.game)) {
            Some(lock) => self.set_focus(Some(lock.target.enemy), Some(lock)),
            None => self.follow_aim(query),
        }
        self.set_offers(self.focus.map(|focus| query.scene.offers(focus)).unwrap_or_default());
        self.interaction.step(elapsed, query.config.hold_scale, &mut self.effects);
        self.hints.update(query);
    }

    /// In place of an update, while the player is away. A lock waits, and nothing else is kept.
    pub fn stand_by(&mut self, real_delta: f32) {
        self.pass_time(real_delta);
        self.hints = Hints::default();
        if !self.is_locked() {
            self.set_focus(None, None);
        }
        self.set_offers(Vec::new());
    }

    /// For when the locked enemy has died while the player is away, as in a finisher. The camera must not come back to a corpse.
    pub fn replace_lock(&mut self, query: &mut Query) {
        let next = query.config.lock_next_on_loss.then(|| lock::nearest_target(query)).flatten();
        self.set_focus(next.map(|next| next.enemy), next.map(Lock::on));
    }

    /// In place of an update, with nothing to look through.
    pub fn let_go(&mut self, real_delta: f32) {
        self.set_focus(None, None);
        self.stand_by(real_delta);
    }

    /// Returns whether there is a lock now.
    pub fn lock(&mut self, query: &mut Query) -> bool {
        self.is_locked() || self.lock_on(lock::first_target(query, self.focus))
    }

    /// Returns whether it could, and otherwise changes nothing.
    pub fn lock_onto(&mut self, query: &mut Query, enemy: NodeId, point: Option<NodeId>) -> bool {
        self.lock_on(lock::named_target(query, enemy, point))
    }

    /// Returns whether there was anything that way, and otherwise changes nothing.
    pub fn cycle(&mut self, query: &mut Query, direction: Vec2) -> bool {
        let from = self.focus.map(|enemy| Target { enemy, point: self.lock_point() });
        self.lock_on(lock::target_toward(query, from, direction))
    }

    /// The focus follows the aim again from the next update.
    pub fn unlock(&mut self) {
        self.set_focus(self.focus, None);
    }

    /// For when the focus's interactables may have changed since the update.
    pub fn set_offers(&mut self, offers: Vec<Offer>) {
        self.interaction.set_offers(offers, &mut self.effects);
    }

    /// Activates a line with no input, or with None the first that is available. Returns whether it did.
    pub fn interact(&mut self, offer: Option<NodeId>) -> bool {
        self.interaction.activate(offer, &mut self.effects)
    }

    /// For when its release may never come.
    pub fn cancel_hold(&mut self) {
        self.interaction.cancel_hold(&mut self.effects);
    }

    /// Forgets the flicks that the next update would take.
    pub fn discard_flicks(&mut self) {
        self.flick.discard();
    }

    /// Returns the directions flicked in.
    fn pass_time(&mut self, real_delta: f32) -> Vec<Vec2> {
        self.last_device.step(real_delta);
        self.flick.step(real_delta)
    }

    /// A hold keeps its focus against any rival, unless the player has turned from it.
    fn follow_aim(&mut self, query: &mut Query) {
        let (aim, (first_aim, first_angle)) = (query.gaze.ray().1, self.aim_before_hold);
        let has_turned = aim.dot(first_aim) < DELIBERATE_TURN.cos();
        let is_held = self.hold().is_some();
        let best =
            query.choose(self.focus, |focus| is_held && !(has_turned && focus.measure.angle > first_angle));
        self.set_focus(best.as_ref().map(|best| best.item.node), None);
        let angle = best.map_or(f32::INFINITY, |best| best.measure.angle);
        self.is_aimed_at_focus = angle < ON_TARGET && query.gaze.nearness.is_none();
        if !is_held {
            self.aim_before_hold = (aim, angle);
        }
    }

    fn lock_on(&mut self, target: Option<Target>) -> bool {
        if let Some(target) = target {
            self.set_focus(Some(target.enemy), Some(Lock::on(target)));
        }
        target.is_some()
    }

    fn set_focus(&mut self, focus: Option<NodeId>, lock: Option<Lock>) {
        let previous = std::mem::replace(&mut self.focus, focus);
        if previous != focus {
            self.effects.push(Effect::FocusChanged { current: focus, previous });
        }
        let [before, now] =
            [std::mem::replace(&mut self.lock, lock), lock].map(|lock| lock.map(|lock| lock.target));
        if before != now {
            self.effects.push(Effect::LockChanged(now.map(|target| target.point.unwrap_or(target.enemy))));
        }
        self.is_aimed_at_focus = false;
    }
}

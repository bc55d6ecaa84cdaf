//! The lines of a prompt, and what a press, a tap or a hold does to them.

use super::effect::Effect;
use super::scene::{NodeId, Offer};
use crate::input::Source;

/// In real seconds. A release sooner than this was a tap.
const LONGEST_TAP: f64 = 0.25;
/// A hold that shares its key with a tap takes at least this long, however it is scaled or time is sped up.
const SHORTEST_SHARED_HOLD: f32 = 0.3;
/// Thirty steps of a sixtieth add up to a little less than a half.
const ROUNDING: f64 = 1e-4;

/// The time that one update covers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Elapsed {
    /// For what happens in the world: a hold, or a lock's grace time.
    pub game: f32,
    /// For what the player's hand does: a tap, or a flick.
    pub real: f32,
}

#[derive(Clone, Copy, Debug)]
struct Hold {
    offer: NodeId,
    /// What a quick release of the same key does instead.
    tapped: Option<NodeId>,
    source: Source,
    game_time: f64,
    real_time: f64,
    progress: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Interaction {
    offers: Vec<Offer>,
    hold: Option<Hold>,
}

impl Interaction {
    pub fn offers(&self) -> &[Offer] {
        &self.offers
    }

    /// The line that is being held, and how far that has got, from 0 to 1.
    pub fn hold(&self) -> Option<(NodeId, f32)> {
        self.hold.map(|hold| (hold.offer, hold.progress))
    }

    pub fn set_offers(&mut self, offers: Vec<Offer>, effects: &mut Vec<Effect>) {
        let before = std::mem::replace(&mut self.offers, offers);
        if self.hold.is_some_and(|hold| !self.find(hold.offer).is_some_and(|offer| offer.is_available)) {
            self.cancel_hold(effects);
        }
        let gone = before.iter().filter(|old| self.find(old.node).is_none());
        effects.extend(gone.map(|offer| Effect::Withdrawn(offer.node)));
        let new = self.offers.iter().filter(|new| before.iter().all(|old| old.node != new.node));
        effects.extend(new.map(|offer| Effect::Offered(offer.node)));
    }

    /// A fresh press of the key that the `pressed` lines share. One may be for a tap and another for a hold.
    pub fn press(&mut self, pressed: &[Offer], source: Source, hold_scale: f32, effects: &mut Vec<Effect>) {
        let taps = || pressed.iter().filter(|offer| offer.hold_time <= 0.0);
        let tapped = taps().find(|offer| offer.is_available).or(taps().next()).map(|offer| offer.node);
        match pressed.iter().find(|offer| offer.hold_time > 0.0 && offer.is_available) {
            // A second key for the same line does not start it again.
            Some(held) if self.hold.is_some_and(|hold| hold.offer == held.node) => {}
            Some(held) if hold_scale > 0.0 || tapped.is_some() => {
                self.cancel_hold(effects);
                self.hold = Some(Hold {
                    offer: held.node,
                    tapped,
                    source,
                    game_time: 0.0,
                    real_time: 0.0,
                    progress: 0.0,
                });
                effects.push(Effect::HoldStarted(held.node));
            }
            Some(held) => self.finish(held.node, effects),
            None => {
                if let Some(node) = tapped.or(pressed.first().map(|offer| offer.node)) {
                    self.finish(node, effects);
                }
            }
        }
    }

    /// A release that `is_deliberate` may be a tap. Any other, as when a pad is unplugged, only ends the hold.
    pub fn release(&mut self, source: Source, is_deliberate: bool, effects: &mut Vec<Effect>) {
        let Some(hold) = self.hold.filter(|hold| hold.source == source) else { return };
        self.cancel_hold(effects);
        if let Some(tapped) = hold.tapped.filter(|_| is_deliberate && hold.real_time < LONGEST_TAP) {
            self.finish(tapped, effects);
        }
    }

    pub fn step(&mut self, elapsed: Elapsed, hold_scale: f32, effects: &mut Vec<Effect>) {
        let Some((mut hold, offer)) = self.hold.and_then(|hold| Some((hold, self.find(hold.offer)?))) else {
            return;
        };
        hold.game_time += f64::from(elapsed.game);
        hold.real_time += f64::from(elapsed.real);
        let share = |time: f64, needed: f32| {
            if time + ROUNDING >= needed.into() { 1.0 } else { time / f64::from(needed) }
        };
        let least = if hold.tapped.is_some() { offer.hold_time.min(SHORTEST_SHARED_HOLD) } else { 0.0 };
        let progress = share(hold.game_time, offer.hold_time * hold_scale).min(share(hold.real_time, least));
        self.hold = Some(Hold { progress: progress as f32, ..hold });
        if progress >= 1.0 {
            self.finish(offer.node, effects);
        }
    }

    /// Activates a line with no input, or with None the first that is available. Returns whether it did.
    pub fn activate(&mut self, node: Option<NodeId>, effects: &mut Vec<Effect>) -> bool {
        let is_meant = |offer: &&Offer| offer.is_available && node.is_none_or(|node| node == offer.node);
        let Some(&offer) = self.offers.iter().find(is_meant) else { return false };
        self.finish(offer.node, effects);
        true
    }

    pub fn cancel_hold(&mut self, effects: &mut Vec<Effect>) {
        effects.extend(self.hold.take().map(|hold| Effect::HoldCanceled(hold.offer)));
    }

    fn finish(&mut self, node: NodeId, effects: &mut Vec<Effect>) {
        self.hold.take_if(|hold| hold.offer == node);
        effects.extend(
            self.find(node).map(|offer| {
                if offer.is_available { Effect::Activated(node) } else { Effect::Refused(node) }
            }),
        );
    }

    fn find(&self, node: NodeId) -> Option<Offer> {
        self.offers.iter().copied().find(|offer| offer.node == node)
    }
}

//! What is held down, by source, so that one key's or pad's release does not undo another's press.

use super::event::{Binding, Event, Kind, Source};

/// An axis that is used as a button is down until it is back within this share of its dead zone. It sends an event
/// at every tremble, and would otherwise be pressed many times in one pull.
const RELEASE_SHARE: f32 = 0.5;

#[derive(Clone, Copy, Debug)]
struct Held<C> {
    control: C,
    source: Source,
    strength: f32,
    /// For an axis: the sign of its tilt, and the tilt at which it is up again.
    direction: f32,
    release_at: f32,
}

/// `C` names what a source is pressing.
#[derive(Clone, Debug)]
pub struct Buttons<C> {
    held: Vec<Held<C>>,
    /// Each axis, with its tilt before its last move and since.
    tilts: Vec<(Source, [f32; 2])>,
}

impl<C> Default for Buttons<C> {
    fn default() -> Self {
        Self { held: Vec::new(), tilts: Vec::new() }
    }
}

impl<C: Copy + PartialEq> Buttons<C> {
    /// Takes any event, whoever then handles it, and returns the sources that it lets go of.
    /// Seeing one event twice changes nothing.
    pub fn observe(&mut self, event: &Event) -> Vec<Source> {
        match event.kind {
            Kind::Axis { pad, axis, tilt } => self.note_tilt(Source::PadAxis { pad, axis }, tilt),
            Kind::Unplugged(pad) => self.tilts.retain(|(source, _)| source.pad() != Some(pad)),
            _ => {}
        }
        let is_let_go = |held: &mut Held<C>| match event.kind {
            Kind::Release { source, .. } => source == held.source,
            Kind::Axis { tilt, .. } => {
                event.source() == Some(held.source) && tilt * held.direction <= held.release_at
            }
            Kind::Unplugged(pad) => held.source.pad() == Some(pad),
            Kind::FocusLost => true,
            _ => false,
        };
        self.held.extract_if(.., is_let_go).map(|held| held.source).collect()
    }

    /// Whether an event is the start of a press, and no key's echo or axis's tremble.
    pub fn is_fresh_press(&self, event: &Event, binding: Binding) -> bool {
        binding.is_pressed
            && match event.kind {
                Kind::Press { is_echo, .. } => !is_echo,
                Kind::Axis { pad, axis, tilt } => {
                    let source = Source::PadAxis { pad, axis };
                    let known = self.tilts.iter().find(|known| known.0 == source);
                    let before = known.map_or(0.0, |(_, [before, _])| before * tilt.signum());
                    (before < binding.dead_zone || before <= 0.0)
                        && self.held.iter().all(|held| held.source != source)
                }
                _ => false,
            }
    }

    /// Notes that an event presses a control, which is then down until that source is let go of.
    pub fn press(&mut self, control: C, event: &Event, binding: Binding) {
        if binding.is_pressed {
            self.hold(control, event, 1.0, binding.dead_zone * RELEASE_SHARE);
        }
    }

    /// For a control that has a strength, as turning has. 0 lets go.
    pub fn push(&mut self, control: C, event: &Event, strength: f32) {
        self.hold(control, event, strength, 0.0);
    }

    /// The same for what is polled, and sends no event.
    pub fn poll(&mut self, control: C, strength: f32) {
        self.set(Held { control, source: Source::Polled, strength, direction: 1.0, release_at: 0.0 });
    }

    pub fn is_down(&self, control: C) -> bool {
        self.held.iter().any(|held| held.control == control)
    }

    /// Of the source that presses it hardest.
    pub fn strength(&self, control: C) -> f32 {
        self.held.iter().filter(|held| held.control == control).map(|held| held.strength).fold(0.0, f32::max)
    }

    pub fn strength_from(&self, control: C, source: Source) -> f32 {
        let held = self.held.iter().find(|held| (held.control, held.source) == (control, source));
        held.map_or(0.0, |held| held.strength)
    }

    fn hold(&mut self, control: C, event: &Event, strength: f32, release_at: f32) {
        let Some(source) = event.source() else { return };
        let direction = if let Kind::Axis { tilt, .. } = event.kind { tilt.signum() } else { 1.0 };
        self.set(Held { control, source, strength, direction, release_at });
    }

    fn set(&mut self, new: Held<C>) {
        self.held.retain(|held| (held.control, held.source) != (new.control, new.source));
        if new.strength > 0.0 {
            self.held.push(Held { strength: new.strength.min(1.0), ..new });
        }
    }

    fn note_tilt(&mut self, source: Source, tilt: f32) {
        match self.tilts.iter_mut().find(|known| known.0 == source) {
            Some((_, tilts)) if tilts[1] != tilt => *tilts = [tilts[1], tilt],
            Some(_) => {}
            None => self.tilts.push((source, [0.0, tilt])),
        }
    }
}

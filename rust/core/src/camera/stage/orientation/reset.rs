use std::collections::VecDeque;

use glam::Vec2;

use crate::camera::heading::{nearest_preset, turn_between, wrap};
use crate::camera::{Config, ResetMode};
use crate::easing::Glide;

const ALREADY_THERE: f32 = 1e-4;
const SPEED_UP_TIME: f32 = 0.25;
const BRAKING_TIME: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ResetEvent {
    Started { heading: f32 },
    Finished,
}

/// How far something that the player is busy with holds resets back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum ResetHold {
    #[default]
    None,
    /// None starts. One that is under way goes on, or it would stop at each thing that the crosshair swept over.
    Wait,
    Stop,
}

/// What a reset goes by, besides its settings.
#[derive(Clone, Copy, Debug)]
pub struct Situation {
    /// The heading that the two BEHIND modes line up with.
    pub bearing: Option<f32>,
    pub is_held_back: bool,
}

#[derive(Clone, Copy, Debug)]
struct Turn {
    mode: ResetMode,
    heading: f32,
    elapsed: f32,
    /// Asked for by name, so aiming and suspension do not hold it back.
    requested: bool,
    /// A BEHIND mode goes on tracking after it has landed.
    landed: bool,
}

/// Turns the camera to a heading once it has been left alone. Angles are (yaw, pitch).
#[derive(Clone, Debug, Default)]
pub struct Reset {
    idle: f64,
    turn: Option<Turn>,
    pub hold: ResetHold,
    pub events: VecDeque<ResetEvent>,
}

impl Reset {
    pub fn is_turning(&self) -> bool {
        self.turn.is_some_and(|turn| !turn.landed)
    }

    pub fn interrupt(&mut self) {
        self.idle = 0.0;
        self.turn = None;
    }

    pub fn request(&mut self, angles: Vec2, situation: Situation, config: &Config) {
        if !self.is_turning() {
            self.start(angles, situation, config, true);
        }
    }

    /// Where a turn to a compass heading will end, if one starts by itself within `delta`.
    pub fn compass_goal_due(&self, angles: Vec2, config: &Config, delta: f32) -> Option<Vec2> {
        let is_due = self.turn.is_none() && self.idle + f64::from(delta) >= config.reset_delay.into();
        let heading = nearest_preset(angles.x, config.reset_north, config.reset_heading_count);
        Some(goal_for(heading, angles, config)).filter(|&goal| {
            is_due
                && config.reset_mode == ResetMode::Cardinal
                && turn_between(angles, goal).length() > ALREADY_THERE
        })
    }

    /// Returns the new angles.
    pub fn step(&mut self, angles: Vec2, situation: Situation, config: &Config, mut delta: f32) -> Vec2 {
        let is_waiting =
            self.hold == ResetHold::Stop || (self.hold == ResetHold::Wait && self.turn.is_none());
        let held_back = situation.is_held_back || is_waiting || config.reset_mode == ResetMode::Off;
        let requested = self.turn.is_some_and(|turn| turn.requested && !turn.landed);
        if (held_back && !requested) || self.turn.is_some_and(|turn| turn.mode != config.reset_mode) {
            self.interrupt();
            return angles;
        }
        if self.turn.is_none() {
            // The part of the step that is left once the delay is over belongs to the turn.
            let (idle, delay) = (self.idle + f64::from(delta), f64::from(config.reset_delay));
            let overdue = (idle - delay) as f32;
            self.idle = idle.min(delay);
            if overdue < 0.0 {
                return angles;
            }
            delta = delta.min(overdue);
            self.start(angles, situation, config, false);
        }
        self.advance(angles, situation, config, delta)
    }

    /// Lands a turn that is under way.
    pub fn finish(&mut self, angles: Vec2, situation: Situation, config: &Config) -> Vec2 {
        self.advance(angles, situation, config, 1e6)
    }

    fn start(&mut self, angles: Vec2, situation: Situation, config: &Config, requested: bool) {
        let Some(heading) = heading_for(angles.x, situation, config) else { return };
        if turn_between(angles, goal_for(heading, angles, config)).length() > ALREADY_THERE {
            self.turn =
                Some(Turn { mode: config.reset_mode, heading, elapsed: 0.0, requested, landed: false });
            self.events.push_back(ResetEvent::Started { heading });
        }
    }

    fn advance(&mut self, angles: Vec2, situation: Situation, config: &Config, delta: f32) -> Vec2 {
        let Some(turn) = &mut self.turn else { return angles };
        let tracks = matches!(turn.mode, ResetMode::BehindTarget | ResetMode::BehindMotion);
        if tracks {
            let Some(heading) = heading_for(angles.x, situation, config) else {
                self.turn = None;
                return angles;
            };
            turn.heading = heading;
        }
        let goal = goal_for(turn.heading, angles, config);
        let gap = turn_between(angles, goal);
        let glide =
            Glide { top_speed: config.reset_speed, speed_up_time: SPEED_UP_TIME, braking_time: BRAKING_TIME };
        let remaining = glide.remaining(gap.length(), turn.elapsed, delta);
        turn.elapsed = (turn.elapsed + delta).min(SPEED_UP_TIME);
        if remaining > 0.0 {
            let turned = angles + gap * (1.0 - remaining / gap.length());
            return Vec2::new(wrap(turned.x), turned.y);
        }
        if !std::mem::replace(&mut turn.landed, true) {
            self.events.push_back(ResetEvent::Finished);
        }
        if !tracks {
            self.turn = None;
        }
        goal
    }
}

fn heading_for(yaw: f32, situation: Situation, config: &Config) -> Option<f32> {
    match config.reset_mode {
        ResetMode::Off | ResetMode::Cardinal => {
            Some(nearest_preset(yaw, config.reset_north, config.reset_heading_count))
        }
        ResetMode::BehindTarget | ResetMode::BehindMotion => situation.bearing,
    }
}

fn goal_for(heading: f32, angles: Vec2, config: &Config) -> Vec2 {
    Vec2::new(
        heading,
        if config.reset_pitch_enabled { config.limit_pitch(config.reset_pitch) } else { angles.y },
    )
}

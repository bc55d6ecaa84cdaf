//! Buttons, the device in use, and the capture of the mouse.

mod common;

use common::seeded;
use glam::Vec2;
use proptest::prelude::*;
use sightline_core::camera::{Control, ControlEffect, Controls, InputContext, Rig};
use sightline_core::input::{Binding, Device, Event, Kind, LastDevice, MouseCapture, MouseRequest, Source};

const STEP: f32 = 1.0 / 60.0;

fn tilt(axis: i32, tilt: f32) -> Event {
    Event::new(Kind::Axis { pad: 0, axis, tilt }, Some(Device::Pad(0)))
}

fn key(source: Source, is_down: bool) -> Event {
    let kind = if is_down {
        Kind::Press { source, is_echo: false, notches: 1.0 }
    } else {
        Kind::Release { source, is_canceled: false }
    };
    Event::new(kind, Some(Device::Keyboard))
}

/// As a camera is given it: seen twice, and then handled.
fn send(controls: &mut Controls, rig: &mut Rig, event: Event, control: Control, is_pressed: bool) {
    let bindings = [(control, Binding { is_pressed, dead_zone: 0.5, ..Binding::PRESSED })];
    let context = InputContext { bindings: &bindings, ..InputContext::default() };
    controls.observe(&event, context, rig);
    controls.observe(&event, context, rig);
    controls.handle(&event, context, rig);
}

/// A display that answers a request after so many frames, or never.
#[derive(Default)]
struct Browser {
    capture: MouseCapture,
    is_captured: bool,
    grants_in: Option<u32>,
}

impl Browser {
    fn click(&mut self, delay: Option<u32>) {
        if self.capture.capture(self.is_captured) == Some(MouseRequest::Capture) {
            self.grants_in = delay;
        }
    }

    fn wait(&mut self, frames: u32) {
        for _ in 0..frames {
            self.is_captured |= self.grants_in == Some(0);
            self.grants_in = self.grants_in.and_then(|frames| frames.checked_sub(1));
            self.is_captured &= self.capture.step(self.is_captured, STEP) != Some(MouseRequest::Release);
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_pull_of_a_trembling_trigger_is_one_press(pulls in proptest::collection::vec(proptest::collection::vec(0.3f32..0.7, 0..20), 1..5)) {
        let (mut controls, mut rig) = (Controls::default(), Rig::default());
        for value in pulls.iter().flat_map(|trembles| trembles.iter().copied().chain([1.0, 0.45, 0.55, 0.1])) {
            send(&mut controls, &mut rig, tilt(5, value), Control::SwapShoulder, value >= 0.5);
        }
        prop_assert_eq!(controls.effects, vec![ControlEffect::SwapShoulder; pulls.len()]);
    }

    #[test]
    fn the_aim_lasts_while_any_of_its_buttons_is_down(changes in proptest::collection::vec((0..3usize, any::<bool>()), 40)) {
        let (mut controls, mut rig, mut down) = (Controls::default(), Rig::default(), [false; 3]);
        for (which, is_down) in changes {
            let source = [Source::MouseButton(2), Source::MouseButton(8), Source::Key(2)][which];
            send(&mut controls, &mut rig, key(source, is_down), Control::Aim, is_down);
            down[which] = is_down;
            prop_assert_eq!(rig.intent.aiming, down.contains(&true));
        }
    }

    #[test]
    fn a_pause_frees_the_mouse_however_late_the_capture_is_granted(delay in 0..60u32, pause_after in 0..90u32) {
        let mut browser = Browser::default();
        browser.click(Some(delay));
        browser.wait(pause_after);
        prop_assert_eq!(browser.is_captured, pause_after > delay);
        browser.capture.suspend(true);
        browser.wait(90);
        prop_assert!(!browser.is_captured && browser.capture.is_suspended() && browser.capture.is_idle());
    }
}

#[test]
fn a_capture_that_was_refused_or_ended_long_before_a_pause_does_not_come_back() {
    for (delay, frames_free, comes_back) in [(None, 180, false), (Some(2), 60, false), (Some(2), 2, true)] {
        let mut browser = Browser::default();
        browser.click(delay);
        browser.wait(10);
        // As the browser's own Esc does.
        browser.is_captured = false;
        browser.wait(frames_free);
        browser.capture.suspend(true);
        assert_eq!(browser.capture.is_suspended(), comes_back);
    }
}

#[test]
fn the_games_own_capture_is_left_alone() {
    let mut browser = Browser { is_captured: true, ..Browser::default() };
    browser.click(Some(0));
    browser.capture.suspend(true);
    browser.wait(5);
    assert!(browser.is_captured && !browser.capture.is_suspended());
}

#[test]
fn movement_changes_the_device_only_while_the_other_is_at_rest() {
    let (mut last, gyro) =
        (LastDevice::default(), Event::new(Kind::MouseMove(Vec2::X * 9.0), Some(Device::Keyboard)));
    let mut play = |frames: u32, events: &[Event]| {
        let seen = (0..frames).flat_map(|_| events).map(|event| {
            last.observe(event);
            last.step(STEP);
            last.get()
        });
        let mut seen = Vec::from_iter(seen.flatten());
        seen.dedup();
        seen
    };
    assert_eq!(play(60, &[tilt(1, -0.8), gyro]), [Device::Pad(0)]);
    assert_eq!(play(120, &[gyro]), [Device::Pad(0)], "a stick that is held still");
    assert_eq!(play(1, &[tilt(1, 0.0), gyro]), [Device::Pad(0), Device::Keyboard]);
    assert_eq!(play(60, &[gyro, tilt(1, -0.8)]), [Device::Keyboard]);
    assert_eq!(play(60, &[tilt(1, -0.9)]), [Device::Keyboard, Device::Pad(0)]);
    assert_eq!(play(1, &[key(Source::Key(1), true)]), [Device::Keyboard], "a press counts at once");
}

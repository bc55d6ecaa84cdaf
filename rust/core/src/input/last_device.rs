//! The device that the player is using, for naming buttons.

use super::event::{Device, Event, Kind, Source};

/// A knock on the desk, or a worn stick, is no change of device. In pixels, and as a share of a full tilt.
const LEAST_MOTION: f32 = 3.0;
const LEAST_TILT: f32 = 0.5;
/// For this many real seconds after a device has moved, another's movement does not take over from it.
const MOTION_MEMORY: f32 = 0.5;

/// A press changes it at once. Movement does so only while the device in use is at rest, since a pad's gyro or
/// trackpad moves the mouse while its stick walks.
#[derive(Clone, Debug, Default)]
pub struct LastDevice {
    device: Option<Device>,
    moving_for: f32,
    /// A stick that is held still sends nothing, and is in use all the same.
    tilted: Vec<Source>,
}

impl LastDevice {
    pub fn get(&self) -> Option<Device> {
        self.device
    }

    pub fn observe(&mut self, event: &Event) {
        let has_moved = match event.kind {
            Kind::Press { is_echo: false, .. } => {
                if event.device.is_some() && event.device != self.device {
                    (self.device, self.moving_for) = (event.device, 0.0);
                }
                false
            }
            Kind::Axis { pad, axis, tilt } => {
                let source = Source::PadAxis { pad, axis };
                self.tilted.retain(|&known| known != source);
                self.tilted.extend((tilt.abs() > LEAST_TILT).then_some(source));
                tilt.abs() > LEAST_TILT
            }
            Kind::MouseMove(pixels) => pixels.length() >= LEAST_MOTION,
            Kind::Unplugged(pad) => {
                self.tilted.retain(|source| source.pad() != Some(pad));
                self.device.take_if(|device| *device == Device::Pad(pad));
                false
            }
            _ => false,
        };
        if has_moved && (event.device == self.device || !self.is_moving()) {
            (self.device, self.moving_for) = (event.device, MOTION_MEMORY);
        }
    }

    pub fn step(&mut self, real_delta: f32) {
        self.moving_for = (self.moving_for - real_delta).max(0.0);
    }

    fn is_moving(&self) -> bool {
        let is_tilted = self.tilted.iter().any(|source| source.pad().map(Device::Pad) == self.device);
        self.device.is_some() && (self.moving_for > 0.0 || is_tilted)
    }
}

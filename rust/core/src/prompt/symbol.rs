//! The buttons that are drawn, and not spelt. They are shapes, and so are sharp at any size.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use glam::{Vec2, Vec4};

use crate::draw::Mesh;
use crate::geometry::{Rect, circle};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    Cross,
    Circle,
    Square,
    Triangle,
    /// With the arm that is pressed, in quarter turns clockwise from the right.
    DPad(u8),
    Touch,
}

impl Symbol {
    pub fn of_button(name: &str) -> Option<Self> {
        Some(match name {
            "Cross" => Self::Cross,
            "Circle" => Self::Circle,
            "Square" => Self::Square,
            "Triangle" => Self::Triangle,
            "D-pad Right" => Self::DPad(0),
            "D-pad Down" => Self::DPad(1),
            "D-pad Left" => Self::DPad(2),
            "D-pad Up" => Self::DPad(3),
            _ => return None,
        })
    }

    /// On a round cap that fills `cap`.
    pub fn draw(self, cap: Rect, color: Vec4, mesh: &mut Mesh) {
        let (centre, radius) = (cap.centre(), cap.size().min_element() * 0.5);
        let width = radius * 0.17;
        // A rectangle, in radii from the centre, and turned about that.
        let turned = |min: [f32; 2], max: [f32; 2], angle: f32| {
            let rect = Rect { min: min.into(), max: max.into() };
            rect.corners().map(|corner| centre + Vec2::from_angle(angle).rotate(corner * radius))
        };
        match self {
            Self::Cross => {
                for angle in [FRAC_PI_4, -FRAC_PI_4] {
                    mesh.fill(&turned([-0.62, -0.09], [0.62, 0.09], angle), |_| color);
                }
            }
            Self::Circle => mesh.stroke(&circle(centre, radius * 0.5, 32), width, color),
            Self::Square => mesh.stroke(&turned([-0.42; 2], [0.42; 2], 0.0), width, color),
            Self::Triangle => {
                let corners = [Vec2::new(0.0, -0.52), Vec2::new(0.48, 0.33), Vec2::new(-0.48, 0.33)];
                mesh.stroke(&corners.map(|corner| centre + corner * radius), width, color);
            }
            Self::DPad(pressed) => {
                let faint = color.with_w(color.w * 0.28);
                mesh.fill(&turned([-0.24; 2], [0.24; 2], 0.0), |_| faint);
                for arm in 0..4 {
                    let outline = turned([0.24, -0.24], [0.76, 0.24], f32::from(arm) * FRAC_PI_2);
                    mesh.fill(&outline, |_| if arm == pressed { color } else { faint });
                }
            }
            Self::Touch => {
                mesh.fill(&circle(centre, radius * 0.3, 24), |_| color);
                mesh.stroke(&circle(centre, radius * 0.6, 32), width * 0.6, color.with_w(color.w * 0.6));
            }
        }
    }
}

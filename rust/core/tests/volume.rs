mod common;

use common::*;
use glam::{Affine3A, Vec3, Vec3A};
use proptest::prelude::*;
use sightline_core::geometry::{Aabb, Form, OrientedBox, Volume};

fn ball(centre: Vec3A, radius: f32) -> Volume {
    Volume {
        form: Form::Capsule { half_length: 0.0, radius },
        pose: Affine3A::from_translation(centre.into()),
    }
}

fn faces_of(bounds: &OrientedBox) -> Vec<[Vec3A; 3]> {
    let corners = bounds.corners();
    let quads = [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
    quads
        .iter()
        .flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]])
        .map(|face| face.map(|index| corners[index]))
        .collect()
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_ball_overlaps_a_box_of_any_form_when_it_is_nearer_than_its_radius(
        bounds in oriented_box(1.0), centre in point(3.0), radius in 0.01f32..2.0,
    ) {
        let gap = bounds.nearest_to(centre).distance(centre) - radius;
        prop_assume!(gap.abs() > 0.002);
        for (form, pose) in [
            (Form::Box(bounds.local), bounds.frame),
            (Form::Hull(bounds.corners().into()), Affine3A::IDENTITY),
            (Form::Triangles(faces_of(&bounds)), Affine3A::IDENTITY),
        ] {
            prop_assert_eq!(Volume { form, pose }.overlaps(&ball(centre, radius)), gap < 0.0);
        }
    }

    #[test]
    fn and_a_capsule_or_a_cylinder(pose in pose(1.0), local in point(3.0), size in point(1.5), radius in 0.01f32..1.5) {
        let (half, width) = (size.x.abs(), size.y.abs());
        let (out, up) = (local.with_y(0.0).length(), (local.y.abs() - half).max(0.0));
        for (form, gap) in [
            (Form::Capsule { half_length: half, radius: width }, out.hypot(up) - width - radius),
            (Form::Cylinder { half_height: half, radius: width }, (out - width).max(0.0).hypot(up) - radius),
        ] {
            let overlaps = Volume { form, pose }.overlaps(&ball(pose.transform_point3a(local), radius));
            prop_assert!(gap.abs() < 0.002 || overlaps == (gap < 0.0));
        }
    }
}

#[test]
fn the_edge_of_a_huge_scaled_box_is_found_to_a_centimetre() {
    let form = Form::Box(Aabb { centre: Vec3A::ZERO, half: Vec3A::ONE });
    let hall = Volume { form, pose: Affine3A::from_scale(Vec3::new(500.0, 2.0, 500.0)) };
    assert!(hall.overlaps(&ball(Vec3A::new(500.29, 0.0, 77.0), 0.3)));
    assert!(!hall.overlaps(&ball(Vec3A::new(500.31, 0.0, 77.0), 0.3)));
    assert!(!hall.overlaps(&ball(Vec3A::NAN, 0.3)));
}

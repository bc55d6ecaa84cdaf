use glam::{Affine3A, Vec3};
use sightline_core::engine::{Spatial, Version};

/// A rider at x = 1 on a horse that is at x = 10, and is drawn at x = 9.5.
#[derive(Clone, Copy)]
enum Node {
    Horse,
    Rider { is_interpolated: bool },
}

fn at(x: f32) -> Affine3A {
    Affine3A::from_translation(Vec3::X * x)
}

impl Spatial for Node {
    fn is_interpolated(&self) -> bool {
        !matches!(self, Self::Rider { is_interpolated: false })
    }

    fn parent(&self) -> Option<Self> {
        matches!(self, Self::Rider { .. }).then_some(Self::Horse)
    }

    fn local(&self) -> Affine3A {
        at(if self.parent().is_some() { 1.0 } else { 10.0 })
    }

    fn global(&self) -> Affine3A {
        at(if self.parent().is_some() { 11.0 } else { 10.0 })
    }

    fn global_interpolated(&mut self) -> Affine3A {
        at(if self.parent().is_some() { 10.25 } else { 9.5 })
    }
}

#[test]
fn a_node_that_opts_out_of_interpolation_is_carried_by_its_parent_from_4_5() {
    for (version, x) in
        [(Version(4, 4), 11.0), (Version(4, 5), 10.5), (Version(4, 6), 10.5), (Version(5, 0), 10.5)]
    {
        assert_eq!(version.drawn_pose(Node::Rider { is_interpolated: false }), at(x), "{version:?}");
        assert_eq!(version.drawn_pose(Node::Rider { is_interpolated: true }), at(10.25), "{version:?}");
    }
}

#[test]
fn a_font_is_enlarged_once_whoever_does_it() {
    assert_eq!(Version(4, 4).font_scale(3.0, || 1.5), 2.0);
    assert_eq!(Version(4, 4).font_scale(3.0, || 0.0), 3.0);
    assert_eq!(Version(4, 5).font_scale(3.0, || unreachable!("deprecated there")), 3.0);
}

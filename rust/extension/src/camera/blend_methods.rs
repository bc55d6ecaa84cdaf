//! The camera's methods for blends.

use godot::classes::Camera3D;
use godot::prelude::*;
use sightline_core::camera::Destination;

use super::class::ShoulderChaseCamera;
use super::director::CutsceneBlend;
use super::update::Pace;
use crate::binding::{Call, LONGEST_STEP, Value, is_in_editor, node_argument, read};

#[godot_api(secondary)]
impl ShoulderChaseCamera {
    /// Becomes the current camera, and eases from a Camera3D's pose and field of view to its own in `time`
    /// seconds, or to its [member fixed_camera]'s. Both may move meanwhile. If [method blend_to] ended a capture of the pointer, that comes back.
    /// A blend that is under way is taken over from the picture as it is.
    #[func(gd_self)]
    fn blend_from(this: Gd<Self>, camera: Variant, time: f64) {
        Self::blend(this, "blend_from", Destination::Own, &camera, time);
    }

    /// Eases from the picture as it is to a Camera3D's pose and field of view in `time` seconds, and then makes
    /// that camera current. If that camera is freed on the way, this one eases back to its own view.
    ///
    /// It flies straight if it can, and otherwise bows round what is between as it starts. It slides round what comes
    /// later, which may jolt. With no way round, it crosses the wall in one frame. Projection, the near and far planes,
    /// the environment and camera attributes change with the current camera, and do not ease.
    ///
    /// A new blend takes over from the picture as it is, and keeps its speed. A pause makes it wait, and after a teleport
    /// it goes on to the new place. If the other camera is freed, the picture eases back. Making another camera current
    /// ends it, and [method snap] finishes it. A mouse that this camera captured is freed on arrival, and captured again
    /// by [method blend_from].
    #[func(gd_self)]
    fn blend_to(this: Gd<Self>, camera: Variant, time: f64) {
        Self::blend(this, "blend_to", Destination::Other, &camera, time);
    }

    /// Whether a blend from or to another camera is under way.
    #[func(gd_self)]
    fn is_blending(this: Gd<Self>) -> bool {
        read(&this, |camera| camera.state.director.is_blending(&camera.state.rig))
    }
}

impl ShoulderChaseCamera {
    fn blend(mut this: Gd<Self>, method: &'static str, destination: Destination, other: &Variant, time: f64) {
        let Some(_call) = Call::begin(&this, method).filter(|_| !is_in_editor()) else { return };
        let mut own: Gd<Camera3D> = this.clone().upcast();
        let mut bound = this.bind_mut();
        let Self { state, diagnostics, .. } = &mut *bound;
        let Ok(given) = node_argument::<Camera3D>(other, method, diagnostics) else { return };
        let lens = state.own_camera(&own);
        let absence = if other.get_type() == VariantType::NIL { "null" } else { "freed" };
        let arguments = given.ok_or_else(|| format!("the camera is {absence}")).and_then(|other| {
            check_arguments(&own, &other, time)?;
            Ok((lens.pose_like(&other).ok_or("the camera's position is not finite")?, other))
        });
        let Some((pose, other)) = diagnostics.checked(method, arguments) else { return };

        let shown =
            own.get_viewport().and_then(|viewport| viewport.get_camera_3d()).filter(|shown| *shown != own);
        let shown_chase = shown.clone().and_then(|shown| shown.try_cast::<Self>().ok());
        let is_taking_over = shown_chase.as_ref().is_some_and(|shown| shown.bind().state.rig.is_blending());
        let picture = shown.as_ref().filter(|_| destination == Destination::Other || is_taking_over);
        let picture = picture.and_then(|shown| lens.pose_like(shown));
        if shown.is_some() {
            state.rig.cancel_blend();
        }
        let room = state.room(&own).and_then(|room| Some((room.clone(), lens.pose_like(&room)?)));
        let blend = CutsceneBlend { destination, other, pose, time: time.min(LONGEST_STEP) as f32, picture };
        state.director.start_cutscene_blend(blend, room, &mut state.rig);
        drop(bound);
        if let Some(shown) = shown_chase {
            shown.bind().hand_mouse_to(&own);
        }

        // At once, since a timer's or a tween's call comes after this frame's update.
        own.make_current();
        if this.is_instance_valid() {
            Self::update(this, Pace::BlendStart);
        }
    }
}

fn check_arguments(own: &Gd<Camera3D>, other: &Gd<Camera3D>, time: f64) -> Result<(), String> {
    let faults = [
        (time.unless_faulty()? < 0.0, "the time is negative"),
        (!own.is_inside_tree(), "the ShoulderChaseCamera is not in the tree"),
        (other == own, "the camera is this one itself"),
        (!other.is_inside_tree(), "the camera is not in the tree"),
        (other.get_viewport() != own.get_viewport(), "the camera is in another viewport"),
        (own.is_ancestor_of(other), "the camera is under this one, and so moves with it"),
    ];
    faults.into_iter().find(|&(applies, _)| applies).map_or(Ok(()), |(_, cause)| Err(cause.into()))
}

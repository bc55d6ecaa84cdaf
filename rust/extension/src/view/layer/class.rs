use godot::classes::{Camera3D, Control};
use godot::prelude::*;

use super::state::LayerState;
use crate::binding::{ControlList, NodeRef, Range, sightline_class};
use crate::marker::{IndicatorHandle, IndicatorStyle};

sightline_class! {
    /// Draws markers, nameplates and off-screen arrows for things in the 3D world.
    ///
    /// Add one to the HUD. It fills its parent and ignores the mouse. Add markers from a script, or
    /// put an [Indicator3D] in the scene of whatever is to be marked.
    ///
    /// Text with no [member IndicatorStyle.label_settings] follows the Theme items `font`, `font_size`,
    /// `font_color`, `font_outline_color` and `outline_size` of the type `IndicatorLayer`.
    ///
    /// Markers are not nodes, but are drawn as a Label or a TextureRect in the layer's place would be: with its
    /// `material`, `self_modulate`, light mask and texture filter. They look the same in every renderer, and with TAA,
    /// FSR2, MSAA, 3D scaling or HDR 2D. Within a priority come frames, arrows, backgrounds, icons, bars, text and then
    /// widgets. Backgrounds, text and widgets stack by nearness, and the rest by style and texture first. Each priority,
    /// style and icon is a batch of its own.
    ///
    /// Markers follow the pose that is drawn, and the layer updates again before drawing if something moves after
    /// `_process`. Fades run in real time. Only lifetimes, ages, trails and reveal times follow the pause and
    /// `Engine.time_scale`. The engine does not say what field of view it interpolates to, so change a camera's in
    /// `_process`, with its interpolation off.
    ///
    /// A hidden layer does next to no work, unless a script asks where its markers are or listens to their signals. Its
    /// lifetimes still run.
    ///
    /// ```gdscript
    /// var marker: IndicatorHandle = $HUD/IndicatorLayer.add_indicator($Enemy)
    /// marker.text = "Guard"
    /// marker.world_offset = Vector3.UP * 2.0
    /// ```
    #[class(tool, base = Control)]
    pub struct IndicatorLayer(Control, LayerState);

    properties {
        /// Multiplies the scale of every marker, on the compass, radar and ring too. For an accessibility option.
        #[export]
        marker_scale: f64 => marker_scale, RANGE Range::factor(4.0);
        /// The node that distances are measured from. Unset: the pivot of the [ShoulderChaseCamera] that was last current, else the camera.
        #[export]
        distance_origin: NodeRef<Node3D> => distance_origin;
        /// It fades out, with its compass, radar and ring, from a [ShoulderChaseCamera]'s `blend_to()` until that camera's picture is back.
        #[export]
        hide_in_cutscenes: bool => hide_in_cutscenes;

        /// The camera whose picture is marked. Unset: the viewport's current one. The picture of a
        /// camera in another viewport is taken to fill the layer.
        #[export_group(name = "View")]
        #[export]
        camera: NodeRef<Camera3D> => camera;
        /// An [Indicator3D] shows here if its [member Indicator3D.layers] meet these.
        #[export(flags_3d_render)]
        cull_mask: i64 => cull_mask;

        /// The style of markers that have none. Unset: a new [IndicatorStyle]'s values.
        #[export_group(name = "Markers")]
        #[export]
        default_style: Option<Gd<IndicatorStyle>> => default_style;
        /// The space between clamped markers, arrows included, and the layer's edge.
        #[export]
        edge_margin: f64 => edge_margin, RANGE Range::pixels(200.0);
        /// Controls, such as a minimap, that clamped and overlap-managed markers stay off while those Controls are visible.
        ///
        /// A clamped marker goes along the edge round such a Control, or backs away from a long strip.
        #[export]
        keep_out: ControlList => keep_out;
        /// Shows only this many markers, by priority and then nearness. 0: all.
        #[export]
        max_shown: i64 => max_shown, RANGE Range::count(0, i32::MAX).slider(200.0);
        /// Draws on whole physical pixels, which keeps icons and text sharp. Reported positions are never snapped.
        #[export]
        snap_to_pixels: bool => snap_to_pixels;

        /// The physics layers that hide markers whose style has [member IndicatorStyle.occlusion_enabled].
        #[export_group(name = "Occlusion")]
        #[export(flags_3d_physics)]
        occlusion_mask: i64 => occlusion_mask;
        /// The rays that those markers share, in turn, on each physics tick.
        #[export]
        occlusion_rays_per_tick: i64 => occlusion_rays_per_tick, RANGE Range::count(0, i32::MAX).slider(512.0);

        /// Updates in every frame, paused or not. Turn it off to call [method advance] yourself.
        #[export_group(name = "Updating")]
        #[export]
        auto_update: bool => auto_update;
    }

    signals_and_constants {
        /// A marker has been added, by a script, an [Indicator3D] or a [FocusPicker]. An Indicator3D's
        /// comings and goings are told by a deferred call, or sooner with the layer's next signal. By then
        /// the node may have been freed.
        #[signal]
        pub fn indicator_added(handle: Gd<IndicatorHandle>);
        /// A marker has been removed. The handle is already invalid, but its properties can be read.
        #[signal]
        pub fn indicator_removed(handle: Gd<IndicatorHandle>);
    }
}

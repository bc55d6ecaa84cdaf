use godot::classes::Texture2D;
use godot::prelude::*;

use super::state::SharedState;
use crate::binding::{Data, NodeRef, Range, sightline_class};
use crate::marker::IndicatorStyle;

sightline_class! {
    /// A marker with no code: put it in the scene of whatever is to be marked.
    ///
    /// It shows on every [IndicatorLayer] whose camera sees its world and whose cull mask meets its
    /// [member layers]. In point mode the marker is on this node, so move it to where the marker belongs.
    ///
    /// To be rid of the marker, hide or free this node. After [method IndicatorLayer.clear] it is back at the next
    /// update, and after [method IndicatorHandle.remove] at the next [method get_handle]. What you write to that handle
    /// holds for its layer alone, until this node's own property changes.
    ///
    /// While it is selected, the editor's 3D view shows its marker, for up to 64 nodes. That preview leaves out distance
    /// and detail limits, occlusion, the crosshair's fade and age, and runs a widget's script only if it is a tool.
    ///
    /// ```gdscript
    /// var nameplate: Indicator3D = $Enemy/Indicator3D
    /// nameplate.text = "Guard"
    /// nameplate.value = 0.75
    /// ```
    #[class(tool, base = Node3D)]
    pub struct Indicator3D(Node3D, SharedState);

    properties(by_id) {
        /// How it is placed and drawn. Unset: each layer's [member IndicatorLayer.default_style].
        #[export]
        style: Option<Gd<IndicatorStyle>> => properties.style;
        /// Plain text above the icon, translated unless Auto Translate is off here or on the layer. At most 4,096 characters.
        #[export(multiline)]
        text: GString => properties.text;
        /// How full the bar is, from 0 to 1.
        #[export]
        value: f64 => properties.plain.value, RANGE Range::share();

        /// Stands in for the style's icon.
        #[export_group(name = "Marker")]
        #[export]
        icon: Option<Gd<Texture2D>> => properties.icon;
        /// Tints everything that the marker draws.
        #[export]
        modulate: Color => properties.plain.modulate;
        /// Stands in for the style's bar colour, unless it is transparent.
        #[export]
        bar_color: Color => properties.plain.bar_color;
        /// Stands in for the colour of the style's text, unless it is transparent. Outlines stay as they are.
        #[export]
        text_color: Color => properties.plain.text_color;
        /// On a radar, a disc of this radius round the marker, as for an area to search. 0: none.
        #[export]
        radar_radius: f64 => properties.plain.radar_radius, RANGE Range::metres(100.0);
        /// Anything that a widget needs. Its markers share it, as [member IndicatorHandle.data].
        #[export]
        data: Data => properties.data;
        /// Higher is drawn on top, and wins a contested spot.
        #[export]
        priority: i64 => properties.plain.priority, RANGE Range::count(i32::MIN, i32::MAX).slider(100.0);

        /// It shows on the layers whose [member IndicatorLayer.cull_mask] meets these.
        #[export_group(name = "Scope")]
        #[export(flags_3d_render)]
        layers: i64 => layers;
        /// The node that box modes and the frame measure, and whose bodies never hide the marker. Unset: the parent.
        /// The marker hides with this node, and not with that one.
        ///
        /// The current scene's bodies do hide it. For a marker on a place inside another piece of level, pick this
        /// Indicator3D itself.
        #[export]
        bounds_target: NodeRef<Node3D> => properties.bounds_target;
    }

    signals_and_constants {}
}

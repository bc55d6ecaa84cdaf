use godot::classes::Texture2D;
use godot::prelude::*;

use crate::binding::{Data, NodeRef, Range, sightline_class};
use crate::marker::record::Record;
use crate::marker::style::IndicatorStyle;

sightline_class! {
    /// One marker on an [IndicatorLayer].
    ///
    /// The layer keeps it alive, so you need not. It is removed when its target is freed, and hidden
    /// while its target is hidden or out of the tree. A removed handle is harmless to call.
    ///
    /// ```gdscript
    /// var ping: IndicatorHandle = $HUD/IndicatorLayer.add_indicator_at(Vector3(0, 1, -20))
    /// ping.text = "Over here"
    /// ping.modulate = Color.GOLD
    /// ping.lifetime = 5.0
    /// ```
    #[class(no_init, base = RefCounted)]
    pub struct IndicatorHandle(RefCounted, Record);

    properties(by_id) {
        /// The node that the marker follows.
        ///
        /// With null, or a node that was freed before it was given, the marker is at [member world_position]. A target
        /// that is freed later is noticed at the next update. Freeing the layer emits no signal.
        target: NodeRef<Node3D> => properties.target;
        /// Where the marker is when it has no target.
        world_position: Vector3 => properties.world_position;
        /// How it is placed and drawn. Unset: the layer's [member IndicatorLayer.default_style].
        style: Option<Gd<IndicatorStyle>> => properties.style;
        /// Plain text above the icon, translated as a Label's is. At most 4,096 characters.
        text: GString => properties.text;
        /// Off: [member text] is never translated, as suits a player's name.
        auto_translate: bool => properties.auto_translate;
        /// Stands in for the style's icon.
        icon: Option<Gd<Texture2D>> => properties.icon;
        /// Tints everything that the marker draws.
        modulate: Color => properties.plain.modulate;
        /// How full the bar is, from 0 to 1.
        value: f64 => properties.plain.value, RANGE Range::share();
        /// Stands in for the style's bar colour, unless it is transparent.
        bar_color: Color => properties.plain.bar_color;
        /// Stands in for the colour of the style's text, unless it is transparent. Outlines stay as they are.
        text_color: Color => properties.plain.text_color;
        /// On a radar, a disc of this radius round the marker, as for an area to search. 0: none.
        radar_radius: f64 => properties.plain.radar_radius, RANGE Range::metres(100.0);
        /// Anything that a widget needs, in a Dictionary that may be typed. Assigning it emits [signal changed]; changing it in place does not.
        data: Data => properties.data;
        /// Higher is drawn on top, and wins a contested spot.
        priority: i64 => properties.plain.priority;
        /// Off: the marker fades out.
        visible: bool => properties.visible;
        /// The seconds of unpaused time that are left until the marker removes itself. 0: never, unless its style has
        /// a [member IndicatorStyle.lifetime].
        lifetime: f64 => lifetime, RANGE Range::seconds(60.0);
        /// Multiplies the style's scale.
        scale: f64 => properties.plain.scale, RANGE Range::factor(4.0);
        /// Added to the style's world offset.
        world_offset: Vector3 => properties.plain.world_offset, RANGE Range::metres(10.0).signed();
        /// Added to the style's screen offset.
        screen_offset: Vector2 => properties.plain.screen_offset, RANGE Range::pixels(200.0).signed();
    }

    signals_and_constants {
        /// [method is_shown] has changed.
        #[signal]
        pub fn shown_changed(shown: bool);
        /// [method is_clamped] has changed.
        #[signal]
        pub fn clamped_changed(clamped: bool);
        /// A property has changed. Widgets use this to stay current.
        #[signal]
        pub fn changed();
        /// The marker has been removed. A removal emits no other signal of the handle.
        #[signal]
        pub fn removed();
    }
}

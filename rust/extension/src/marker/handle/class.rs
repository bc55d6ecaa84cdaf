use glam::{Vec2, Vec3, Vec4};
use godot::classes::Texture2D;
use godot::prelude::*;

use crate::binding::{NodeRef, Range, sightline_class};
use crate::indicator::IndicatorStyle;
use crate::marker::link::{Lifetime, Link};

/// What a game says of one marker. The handle keeps it, so it can still be read after removal.
#[derive(Clone)]
pub struct Properties {
    pub target: NodeRef<Node3D>,
    /// What box modes measure, where that is not the target.
    pub bounds_target: NodeRef<Node3D>,
    pub world_position: Vec3,
    pub style: Option<Gd<IndicatorStyle>>,
    pub text: GString,
    /// Whether the layer may translate `text`. A focus tip's is put together from translated parts.
    pub auto_translate: bool,
    pub icon: Option<Gd<Texture2D>>,
    pub modulate: Vec4,
    pub value: f32,
    pub priority: i32,
    pub visible: bool,
    pub scale: f32,
    pub world_offset: Vec3,
    pub screen_offset: Vec2,
}

impl Default for Properties {
    fn default() -> Self {
        Self {
            target: NodeRef::default(),
            bounds_target: NodeRef::default(),
            world_position: Vec3::ZERO,
            style: None,
            text: GString::new(),
            auto_translate: true,
            icon: None,
            modulate: Vec4::ONE,
            value: 1.0,
            priority: 0,
            visible: true,
            scale: 1.0,
            world_offset: Vec3::ZERO,
            screen_offset: Vec2::ZERO,
        }
    }
}

pub struct HandleState {
    pub properties: Properties,
    pub link: Link,
    pub lifetime: Lifetime,
}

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
    pub struct IndicatorHandle(RefCounted, HandleState);

    properties {
        /// The node that the marker follows.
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
        modulate: Color => properties.modulate;
        /// How full the bar is, from 0 to 1.
        value: f64 => properties.value, RANGE Range::share();
        /// Higher is drawn on top, and wins a contested spot.
        priority: i64 => properties.priority;
        /// Off: the marker fades out.
        visible: bool => properties.visible;
        /// The seconds of unpaused time that are left until the marker removes itself. 0: never.
        lifetime: f64 => lifetime, RANGE Range::seconds(60.0);
        /// Multiplies the style's scale.
        scale: f64 => properties.scale, RANGE Range::factor(4.0);
        /// Added to the style's world offset.
        world_offset: Vector3 => properties.world_offset, RANGE Range::metres(10.0).signed();
        /// Added to the style's screen offset.
        screen_offset: Vector2 => properties.screen_offset, RANGE Range::pixels(200.0).signed();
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

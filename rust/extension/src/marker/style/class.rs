use godot::classes::{Curve, LabelSettings, Material, StyleBox, Texture2D};
use godot::prelude::*;

use super::state::StyleState;
use crate::binding::{Range, sightline_class};

sightline_class! {
    /// How markers are placed and drawn.
    ///
    /// Share one among many markers, like a material: a change shows on all of them at the next update.
    ///
    /// ```gdscript
    /// var style := IndicatorStyle.new()
    /// style.clamp_to_screen = true
    /// style.show_distance = true
    /// $HUD/IndicatorLayer.default_style = style
    /// ```
    #[class(tool, base = Resource)]
    pub struct IndicatorStyle(Resource, StyleState);

    properties {
        /// Where its markers show: on the [IndicatorLayer], and on any [IndicatorCompass], [IndicatorRadar] and
        /// [IndicatorRing]. A handle's queries and signals speak of the screen alone.
        ///
        /// The other views draw the icon even if [member show_icon] is off. They follow a marker's visibility, distance
        /// limits, priority, fade time, scale and age. They ignore occlusion, [member reveal_time], overlap and the
        /// distance curves, and never show a focus tip. Each takes at most 6 draw calls for one style, and one or two
        /// more for each further style, icon or priority.
        #[export_group(name = "Views")]
        #[export(flags = (Screen = 1, Compass = 2, Radar = 4, Ring = 8))]
        views: i64 => plain.views;
        /// The marker is on the screen only for this long after its value changes, and while a [FocusPicker] on that layer has
        /// its target focused or locked. The value that it has at its first update is no change. 0: always.
        #[export]
        reveal_time: f64 => plain.reveal_time, RANGE Range::seconds(20.0);
        /// On a radar, the icon turns with its target. The icon's top is the target's -Z.
        #[export]
        radar_facing: bool => plain.radar_facing;

        /// What point of the target the marker sits on.
        ///
        /// Bounds are those of visible meshes, sprites, CSG, MultiMeshes and GridMaps, with a skinned mesh in the pose
        /// that is drawn. Lights, particles, probes and Label3Ds do not count. A node with no geometry uses its bodies'
        /// enabled shapes, and one with neither uses its origin.
        ///
        /// Bounds do not see what blend shapes or vertex shaders do. A MultiMesh has none in a headless run. With
        /// rendering on its own thread, measuring one waits for that thread, and the engine warns of it.
        #[export_group(name = "Placement")]
        #[export]
        projection_mode: i64 => plain.projection_mode,
            ENUM Range::choice("Component Point,Component Bounding Box,Component Screen Bounding Box,Actor Bounding Box,Actor Screen Bounding Box");
        /// The Actor modes measure the target's body, and not what it swings or holds. That box is steady through an
        /// attack, follows a crouch within half a second, and costs far less. A marker that does not clamp stays whole
        /// at the picture's sides while its point is in view. In Actor Bounding Box mode it also comes down a tall body.
        ///
        /// Of a skinned mesh, the trunk and the head are body and the arms are not; all of a beast on four legs is. A
        /// part under a BoneAttachment3D is body if it is on the spine or the head, and is not long and thin. Any other
        /// part is if it is bulky, or stays over the largest part. When a crowd comes into view, the nearest are measured
        /// first, and the rest are taken to be like them for a few frames.
        #[export]
        body_only: bool => plain.body_only;
        /// The point within the 3D box, from 0 to 1 on each axis. (0.5, 1, 0.5) is the top of a head.
        #[export]
        box_anchor: Vector3 => plain.box_anchor, RANGE Range::factor(2.0).signed();
        /// The point within the screen box. (0, 0) is its top left, and (1, 1) its bottom right.
        #[export]
        screen_box_anchor: Vector2 => plain.screen_box_anchor, RANGE Range::factor(2.0).signed();
        /// Added along the world's axes before projection, in every mode.
        #[export]
        world_offset: Vector3 => plain.world_offset, RANGE Range::metres(10.0).signed();
        /// Added on screen. A clamped marker allows for it, and stays inside the layer.
        #[export]
        screen_offset: Vector2 => plain.screen_offset, RANGE Range::pixels(200.0).signed();
        /// The point of the icon or widget that sits on the position. With no icon, of the text, bar and distance together.
        #[export]
        pivot: Vector2 => plain.pivot, RANGE Range::factor(2.0).signed();

        /// Scales the marker about its pivot, and its arrow.
        #[export_group(name = "Scale and Distance")]
        #[export]
        scale: f64 => plain.scale, RANGE Range::factor(4.0);
        /// Scales the marker further, on each axis.
        #[export]
        scale_2d: Vector2 => plain.scale_2d, RANGE Range::factor(4.0);
        /// Multiplies the scale. The curve's whole domain spans 0 to [member curve_distance].
        #[export]
        scale_curve: Option<Gd<Curve>> => scale_curve;
        /// Multiplies the opacity, over the same distances. At 0 the marker is not shown.
        #[export]
        alpha_curve: Option<Gd<Curve>> => alpha_curve;
        /// The distance at which the two curves end.
        #[export]
        curve_distance: f64 => plain.curve_distance, RANGE Range::metres(500.0).at_least(0.001);
        /// Hidden when the target's origin is nearer than this. 0: off.
        #[export]
        min_distance: f64 => plain.min_distance, RANGE Range::metres(100.0);
        /// Hidden when the target's origin is farther than this. 0: off.
        ///
        /// Nothing is measured for a target beyond it. Among over 128 markers such targets take turns, so one that is
        /// teleported into range is noticed within 0.1 s. A move of the player or the camera is noticed at once.
        #[export]
        max_distance: f64 => plain.max_distance, RANGE Range::metres(1000.0);
        /// How long the marker takes to appear, to disappear, and to dim behind a wall.
        #[export]
        fade_time: f64 => plain.fade_time, RANGE Range::seconds(2.0);
        /// The marker fades as its rectangle comes within this of the crosshair. 0: off.
        #[export]
        center_fade_radius: f64 => plain.center_fade_radius, RANGE Range::pixels(400.0);
        /// Its opacity when it covers the crosshair.
        #[export]
        center_fade_alpha: f64 => plain.center_fade_alpha, RANGE Range::share();

        /// The parts that fade out, and give up their room, outside the three limits below.
        ///
        /// The icon stays where it is, and widgets keep their detail. Each limit has a margin of 5%, so that nothing
        /// flickers.
        #[export_group(name = "Detail")]
        #[export(flags = (Text = 1, Bar = 2, Distance = 4))]
        detail_parts: i64 => plain.detail_parts;
        /// They show within this distance. 0: at any.
        #[export]
        detail_distance: f64 => plain.detail_distance, RANGE Range::metres(200.0);
        /// They show within this angle of the camera's axis. 0: at any.
        #[export]
        detail_angle: f64 => plain.detail_angle, RANGE Range::degrees(0.0, 180.0);
        /// Off: they go when the marker reaches the layer's edge, and its icon moves on to that edge.
        #[export]
        detail_when_clamped: bool => plain.detail_when_clamped;

        /// The seconds after which a marker removes itself, unless [member IndicatorHandle.lifetime] is set. An
        /// [Indicator3D]'s then stays gone until the node is shown again. 0: never.
        ///
        /// It counts from when the marker gets this style. Showing an Indicator3D starts its age anew, and a layer that
        /// is added later carries on from that age.
        #[export_group(name = "Age")]
        #[export]
        lifetime: f64 => plain.lifetime, RANGE Range::seconds(60.0);
        /// Multiplies the scale. The curve's whole domain spans [member age_time], from when the marker is added.
        #[export]
        age_scale_curve: Option<Gd<Curve>> => age_scale_curve;
        /// Multiplies the opacity, over the same time.
        #[export]
        age_alpha_curve: Option<Gd<Curve>> => age_alpha_curve;
        /// The age at which the two curves end.
        #[export]
        age_time: f64 => plain.age_time, RANGE Range::seconds(10.0).at_least(0.001);
        /// The curves and the drift start again after each [member age_time].
        #[export]
        age_loop: bool => plain.age_loop;
        /// How fast the marker moves across the screen, in pixels a second. Up is negative. Markers that drift
        /// contest spots only with each other.
        #[export]
        drift: Vector2 => plain.drift, RANGE Range::up_from_zero(400.0, "px/s").step(0.1).signed();

        /// Holds the marker at the layer's edge when its target is outside it or behind the camera.
        ///
        /// It is on the line from the centre to its target. A target behind the camera goes to the side that it is on,
        /// and within 4° of dead behind its marker stays where it is. An arrow takes no part in overlap, so it may touch
        /// the next marker.
        #[export_group(name = "Screen Edge")]
        #[export]
        clamp_to_screen: bool => plain.clamp_to_screen;
        /// The shape of that edge.
        #[export]
        clamp_shape: i64 => plain.clamp_shape, ENUM Range::choice("Rectangle,Ellipse");
        /// Off: the marker is shown only while it is clamped.
        #[export]
        show_on_screen: bool => plain.show_on_screen;
        /// While clamped, an arrow outside the marker points toward the target.
        #[export]
        show_arrow: bool => plain.show_arrow;
        /// The arrow's picture, pointing right. Unset: a built-in one.
        #[export]
        arrow_texture: Option<Gd<Texture2D>> => arrow_texture;
        /// A CanvasItemMaterial, or a ShaderMaterial with a canvas item shader, for the arrow.
        #[export]
        arrow_material: Option<Gd<Material>> => arrow_material;
        /// The arrow's length and width.
        #[export]
        arrow_size: Vector2 => plain.arrow_size, RANGE Range::pixels(128.0);
        /// Tints the arrow.
        #[export]
        arrow_color: Color => plain.arrow_color;

        /// What happens to this marker when it loses its spot to another. Higher priority wins, then
        /// the one already placed, then the nearer.
        ///
        /// A locked enemy's markers win whatever their priority, except against a picker's tip that has nowhere else to go. The search for a spot
        /// tries eight directions, and gives up early in a dense crowd, so it may leave a gap unused. A marker in Allow
        /// mode passes under a [member IndicatorLayer.keep_out] Control until it is clamped.
        #[export_group(name = "Overlap")]
        #[export]
        overlap_mode: i64 => plain.overlap_mode, ENUM Range::choice("Allow,Displace,Hide,Cluster");
        /// The least gap between markers. Taking a new spot needs 1 px more, so that nothing flickers.
        #[export]
        overlap_padding: f64 => plain.overlap_padding, RANGE Range::pixels(64.0);
        /// A marker that would have to move farther than this is hidden.
        #[export]
        max_displacement: f64 => plain.max_displacement, RANGE Range::pixels(512.0);
        /// Which ways it may move. A clamped marker moves along the edge.
        #[export]
        displace_direction: i64 => plain.displace_direction, ENUM Range::choice("Any,Up");

        /// Dims the marker while a physics body is between it and the camera.
        ///
        /// A marker that is new, or has just come into view, counts as occluded until its turn for a ray. Areas never
        /// block. Nor do the ground under the marker, the body that carries the camera, or the target's own bodies. Those
        /// are the bodies under it, those of the CharacterBody3D that it is part of, and any other above it that is close
        /// round it, such as a crate's. Of a target with many children, 32 are looked at to judge that.
        #[export_group(name = "Occlusion")]
        #[export]
        occlusion_enabled: bool => plain.occlusion_enabled;
        /// What must be hidden for that: the marker's own place, or all of its target.
        #[export]
        occlusion_test: i64 => plain.occlusion_test, ENUM Range::choice("Anchor,Target");
        /// The opacity behind a body. 0 hides the marker.
        #[export]
        occluded_alpha: f64 => plain.occluded_alpha, RANGE Range::share();

        /// Draws the icon on the screen. A compass or a radar always does.
        #[export_group(name = "Icon")]
        #[export]
        show_icon: bool => plain.show_icon;
        /// Any texture, an AtlasTexture too. Unset: a built-in dot.
        ///
        /// A texture that draws itself cannot be batched, and is slower in a crowd: a MeshTexture, a scripted one, or an
        /// AtlasTexture with Filter Clip.
        #[export]
        icon: Option<Gd<Texture2D>> => icon;
        /// The size at which the icon is drawn.
        #[export]
        icon_size: Vector2 => plain.icon_size, RANGE Range::pixels(256.0);
        /// Tints the icon.
        #[export]
        icon_color: Color => plain.icon_color;
        /// Fits the icon within [member icon_size], and does not stretch it.
        #[export]
        icon_keep_aspect: bool => plain.icon_keep_aspect;

        /// Where the icon is: below the text, or to the left of the text, bar and distance.
        #[export_group(name = "Layout")]
        #[export]
        icon_side: i64 => plain.icon_side, ENUM Range::choice("Below,Left");
        /// The gap between the marker's parts.
        #[export]
        spacing: f64 => plain.spacing, RANGE Range::pixels(32.0);
        /// Drawn behind the marker's parts, which its content margins surround.
        ///
        /// Each marker that has one takes a draw call.
        #[export]
        background: Option<Gd<StyleBox>> => background;

        /// The font, colour, outline and shadow of all text. Unset: the layer's theme, or else Label's font, white and outlined.
        ///
        /// They apply as on a Label, and take only their font from the Theme. Text is plain, and has at most 64 lines and
        /// 31 combining marks on a letter. A marker that is scaled up gets a larger font, unless the layer's Texture
        /// Filter is Nearest.
        ///
        /// Labels that do not touch share their draw calls. Each further font, size, outline or shadow takes one or two
        /// more, as does each step of a pile. In the Compatibility renderer they share only if they have the same
        /// `modulate` and opacity, so an [member alpha_curve] may give each its own.
        #[export_group(name = "Text")]
        #[export]
        label_settings: Option<Gd<LabelSettings>> => label_settings;
        /// Wider text wraps. This is before scaling. 0: no limit.
        #[export]
        text_max_width: f64 => plain.text_max_width, RANGE Range::pixels(600.0);
        /// Text of more lines ends in an ellipsis. 0: no limit.
        #[export]
        text_max_lines: i64 => plain.text_max_lines, RANGE Range::count(0, 64).slider(10.0);
        /// Shows the distance below the marker.
        #[export]
        show_distance: bool => plain.show_distance;
        /// A format string that takes the distance, such as `%.1f m`. It is translated.
        ///
        /// One that does not take one number gets an error, and is not used.
        #[export]
        distance_format: GString => distance_format;
        /// The metres to one unit of [member distance_format]: 0.3048 for feet.
        #[export]
        distance_unit: f64 => plain.distance_unit, RANGE Range::metres(10.0).at_least(0.001).step(0.0001);
        /// If set, the format from one [member long_distance_unit] up, such as `%.1f km`. It is translated.
        #[export]
        long_distance_format: GString => long_distance_format;
        /// The metres to one unit of that format: 1609.344 for miles.
        #[export]
        long_distance_unit: f64 => plain.long_distance_unit, RANGE Range::metres(2000.0).at_least(0.001);

        /// Draws a bar below the icon, filled to [member IndicatorHandle.value].
        ///
        /// It looks empty only at 0, and full only at 1.
        #[export_group(name = "Bar")]
        #[export]
        show_bar: bool => plain.show_bar;
        /// The size of the whole bar.
        #[export]
        bar_size: Vector2 => plain.bar_size, RANGE Range::pixels(256.0);
        /// The colour of the filled part.
        #[export]
        bar_color: Color => plain.bar_color;
        /// The colour of the border and the empty part.
        #[export]
        bar_background: Color => plain.bar_background;
        /// What the bar has just lost stays in this colour for a moment, and then drains. Transparent: it does not.
        #[export]
        bar_trail_color: Color => plain.bar_trail_color;
        /// How long that stays after the last loss, here and in a widget's `%Trail`. It then drains in half a second.
        #[export]
        bar_trail_delay: f64 => plain.bar_trail_delay, RANGE Range::seconds(3.0);

        /// Draws corner brackets around the target's bounds on screen.
        #[export_group(name = "Frame")]
        #[export]
        show_frame: bool => plain.show_frame;
        /// The colour of the brackets.
        #[export]
        frame_color: Color => plain.frame_color;
        /// The thickness of the brackets.
        #[export]
        frame_width: f64 => plain.frame_width, RANGE Range::pixels(16.0);

        /// A scene whose root is a Control, shown in place of the icon, text and bar.
        ///
        /// Instances are pooled. If the root's script has them, `_indicator_bound(handle)` is called
        /// when an instance takes on a marker, and `_indicator_unbound(handle)` when it leaves it.
        ///
        /// With no `_indicator_bound`, the layer fills the nodes that have the unique names `%Text`, `%Distance`, `%Value`,
        /// `%Trail` and `%Icon`, and those that are named after a key of the marker's data.
        ///
        /// A node whose key is not in the data stays as the scene has it. A widget that frees itself is replaced. Godot's
        /// Label hangs on a letter with 256 combining marks: the layer drops those beyond 31 as it fills a widget, but a
        /// handle's `text` reads back as it was given.
        #[export_group(name = "Widget")]
        #[export]
        widget_scene: Option<Gd<PackedScene>> => widget_scene;
    }

    signals_and_constants {
        /// The target's origin.
        #[constant]
        const PROJECTION_COMPONENT_POINT: i32 = 0;
        /// [member box_anchor] within the world-aligned box of the target alone.
        #[constant]
        const PROJECTION_COMPONENT_BOUNDING_BOX: i32 = 1;
        /// [member screen_box_anchor] within the screen rectangle of the target alone.
        #[constant]
        const PROJECTION_COMPONENT_SCREEN_BOUNDING_BOX: i32 = 2;
        /// [member box_anchor] within the world-aligned box of the target and its descendants.
        #[constant]
        const PROJECTION_ACTOR_BOUNDING_BOX: i32 = 3;
        /// [member screen_box_anchor] within the screen rectangle of the target and its descendants.
        #[constant]
        const PROJECTION_ACTOR_SCREEN_BOUNDING_BOX: i32 = 4;

        /// Clamped markers run along the layer's sides.
        #[constant]
        const CLAMP_RECT: i32 = 0;
        /// Clamped markers run along an ellipse that fits the layer.
        #[constant]
        const CLAMP_ELLIPSE: i32 = 1;

        /// The marker takes no part: it neither yields to others nor pushes them.
        #[constant]
        const OVERLAP_ALLOW: i32 = 0;
        /// The marker glides to the nearest free spot.
        #[constant]
        const OVERLAP_DISPLACE: i32 = 1;
        /// The marker fades out.
        #[constant]
        const OVERLAP_HIDE: i32 = 2;
        /// The marker merges into a winner that is in this mode too, which shows a count. Under any other, it is hidden.
        #[constant]
        const OVERLAP_CLUSTER: i32 = 3;

        /// A displaced marker moves whichever way is shortest.
        #[constant]
        const DISPLACE_ANY: i32 = 0;
        /// It moves only upward, which stacks nameplates and keeps them off faces. Under the HUD's own parts it may go any way.
        #[constant]
        const DISPLACE_UP: i32 = 1;

        /// The marker is dimmed when the point that it is on is hidden.
        #[constant]
        const OCCLUSION_ANCHOR: i32 = 0;
        /// It is dimmed when no part of its target's body is in sight, wherever the marker is.
        ///
        /// Up to 16 points are tried, with the rays that are left over. A target with no mesh or shape is judged by its
        /// anchor.
        #[constant]
        const OCCLUSION_TARGET: i32 = 1;

        /// The icon is below the text, and above the bar and distance.
        #[constant]
        const ICON_BELOW: i32 = 0;
        /// It is to the left of them all.
        #[constant]
        const ICON_LEFT: i32 = 1;

        /// A flag of [member views]: the [IndicatorLayer] itself.
        #[constant]
        const VIEW_SCREEN: i32 = 1;
        /// A flag of [member views]: each [IndicatorCompass].
        #[constant]
        const VIEW_COMPASS: i32 = 2;
        /// A flag of [member views]: each [IndicatorRadar].
        #[constant]
        const VIEW_RADAR: i32 = 4;
        /// A flag of [member views]: each [IndicatorRing].
        #[constant]
        const VIEW_RING: i32 = 8;

        /// A flag of [member detail_parts]: the text.
        #[constant]
        const PART_TEXT: i32 = 1;
        /// A flag of [member detail_parts]: the bar.
        #[constant]
        const PART_BAR: i32 = 2;
        /// A flag of [member detail_parts]: the distance.
        #[constant]
        const PART_DISTANCE: i32 = 4;
    }
}

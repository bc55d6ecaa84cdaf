use crate::lanes::{Floats, LANES, Mask, Rects, Vec2s, Vec3s, block};

block! {
    /// What a view needs in order to place four markers.
    pub(crate) struct MarkerBlock {
        /// What distances are measured to.
        pub origin: Vec3s,
        /// What is projected, before offsets.
        pub anchor: Vec3s,
        pub world_offset: Vec3s,
        pub screen_offset: Vec2s,
        pub scale: Floats,
        pub extent: Rects,
    }
}

block! {
    /// Apart from the rest, so that a pass with nothing to do reads little.
    pub(crate) struct Flags {
        pub style: [u32; LANES],
        /// Unset for a hole.
        pub exists: Mask,
        /// Unset for a marker that is removed, and may still be fading out.
        pub alive: Mask,
        /// Whether both the marker and its target are visible.
        pub visible: Mask,
        /// Whether its [`Shape`](super::Shape) is out of date.
        pub unmeasured: Mask,
        pub has_overlay: Mask,
        pub has_lifetime: Mask,
        /// Whether it has a second shape, without its detail.
        pub has_bare_shape: Mask,
        pub screen_only: Mask,
        pub tip: Mask,
        pub near_crosshair: Mask,
        pub has_disc: Mask,
        /// Whether a picker has its target focused, and whether locked.
        pub focused: Mask,
        pub locked: Mask,
        /// Whether its style's `reveal_time` keeps it off the screen.
        pub concealed: Mask,
    }
}

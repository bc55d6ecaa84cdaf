/// Gives a class that `sightline_class!` has declared what every dial has: its constructor, warnings and methods.
macro_rules! dial_members {
    ($class:ident) => {
        #[godot_api]
        impl IControl for $class {
            fn init(base: Base<Control>) -> Self {
                let state = DialState::new(base.to_init_gd().instance_id());
                super::lifecycle::construct::<Self>(base.to_init_gd());
                Self::with_state(base, state)
            }

            #[func(gd_self)]
            fn on_get_property_list(this: Gd<Self>) -> Vec<godot::register::info::PropertyInfo> {
                $crate::render::theme::override_properties(&this.upcast())
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                super::lifecycle::warnings(&self.state.layer)
            }
        }

        #[godot_api(secondary)]
        impl $class {
            /// Whether the layer's last update decided to show a marker here. A fade may still be running.
            #[func(gd_self)]
            fn is_indicator_shown(this: Gd<Self>, handle: Option<Gd<IndicatorHandle>>) -> bool {
                super::lifecycle::query(&this, "is_indicator_shown", handle, Dial::is_shown)
            }

            /// Where the middle of a marker is, in this Control's coordinates. It is not snapped to pixels.
            #[func(gd_self)]
            fn get_indicator_position(this: Gd<Self>, handle: Option<Gd<IndicatorHandle>>) -> Vector2 {
                super::lifecycle::query(&this, "get_indicator_position", handle, Dial::position).to_engine()
            }
        }
    };
}

pub(crate) mod caption;
pub(crate) mod distance_format;
pub(crate) mod ink;
pub(crate) mod typeface;

pub(crate) mod batch;
pub(crate) mod group;
pub(crate) mod instances;

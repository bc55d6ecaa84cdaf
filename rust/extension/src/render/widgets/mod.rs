pub(crate) mod placing;
pub(crate) mod pool;

//! The maths of Sightline, with no engine in it.

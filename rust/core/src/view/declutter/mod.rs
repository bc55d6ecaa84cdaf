mod displace;
mod grid;
pub(crate) mod seating;

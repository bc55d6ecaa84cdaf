//! What every class needs, whatever it does.

mod class;
mod complaints;
mod control_list;
mod convert;
mod defer;
mod inspector;
mod node_ref;
mod range;
mod roster;
mod stored;
mod watch;

pub(crate) use class::sightline_class;
pub use class::{Assigned, Receiver, hidden_child, hidden_name};
pub use complaints::{Complaints, LONGEST_STEP};
pub use control_list::ControlList;
pub use convert::{ToEngine, ToGlam};
pub use defer::defer;
pub use inspector::{hide_unless, is_in_editor, refresh_inspector};
pub use node_ref::{NodeRef, node_argument};
pub use range::Range;
pub use roster::Roster;
pub use stored::{Choice, MAX_TEXT_LENGTH, Stored, Value};
pub use watch::{Connection, Watch};

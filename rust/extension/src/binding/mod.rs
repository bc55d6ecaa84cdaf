//! What every class needs, whatever it does.

mod ancestor_index;
mod argument;
mod class;
mod clock;
mod control_list;
mod convert;
mod data;
mod diagnostics;
mod direction;
pub mod driver;
mod engine;
mod engine_functions;
mod guard;
mod hidden;
mod hooks;
mod inspector;
pub mod moves;
mod node_ref;
mod optional;
mod postpone;
mod range;
mod registry;
mod setter;
pub mod signals;
mod stored;
mod threads;
mod trimmed;
mod watch;

pub use ancestor_index::AncestorIndex;
pub use argument::{Argument, Given, refuse_value};
pub use class::{Access, Assigned, Class, Finder, Receiver, let_go_of_resource, node_finder};
pub(crate) use class::{sightline_class, sightline_setters};
pub use clock::Clock;
pub use control_list::ControlList;
pub use convert::{ToEngine, ToGlam};
pub use data::Data;
pub use diagnostics::{Diagnostics, LONGEST_STEP};
pub use direction::Direction;
pub use engine::{can_auto_translate, engine_version, is_disabled, is_headless, lineage};
pub use hidden::Hidden;
pub use hooks::hooked;
pub use inspector::{hide_unless, is_in_editor, is_turn_to_check_warnings, refresh_inspector};
pub use node_ref::{NodeRef, node_argument, node_id};
pub use optional::Optional;
pub use postpone::{drop_later, postpone, run_postponed};
pub use range::Range;
pub use registry::Registry;
pub use setter::{Setter, register_setter};
pub use stored::{Choice, Stored, Value};
pub use threads::{
    Call, any_thread_callable, change, is_main_thread, on_main_thread, post, read, refuse, run_posted,
};
pub use trimmed::note_core_loaded;
pub use watch::{Connection, Watch, next_revision};

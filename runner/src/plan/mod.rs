//! Tests x configurations: which apply, how each is compiled, and what a run needs to know of it.

mod case;
mod options;
pub mod selection;
mod target;

pub use case::{Case, Expectations, Prepared};
pub use target::Target;

//! Tests x configurations: which apply, and how each is to be compiled. It neither compiles nor judges.

mod expectation;
mod macros;
mod options;
mod order;
pub mod selection;
mod target;

pub use expectation::{Expectation, Expectations};
pub use order::Order;
pub use target::Target;

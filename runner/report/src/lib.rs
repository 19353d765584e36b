//! The result format of cudatest, and the reports made from it.
//!
//! A live run ([`Reporter`]) and stored runs ([`merge`]) fill the same ledger, and every output is written from that.

mod annotations;
mod baseline;
mod cause;
pub mod command;
mod comparison;
pub mod event;
mod expect;
mod explain;
mod html;
mod junit;
mod ledger;
mod live;
mod logs;
mod markdown;
mod merge;
mod outputs;
mod problem;
mod releases;
mod report;
mod reporter;
mod screen;
mod stream;
mod summary;
#[cfg(test)]
mod tests;
mod text;

pub use command::Error;
pub use expect::{Expected, ExpectedJob};
pub use merge::merge;
pub use outputs::{Color, Outputs, Verbosity};
pub use reporter::Reporter;

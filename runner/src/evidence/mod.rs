//! What a compile and a run left behind, read once into types. It holds facts only; `verdict` weighs them.

mod build;
pub mod cases;
mod run;

pub use build::{BuildEvidence, BuildOutcome, remove_colours, without_harness};
pub use run::{Program, RunEvidence};

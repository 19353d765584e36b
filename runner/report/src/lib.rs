//! The result format of cudatest, and the reports made from it.

pub mod event;

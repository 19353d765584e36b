//! Finds, installs and probes CUDA toolkits, host compilers and libcu++ releases.
//!
//! [`plan`] turns [`Axes`] into the combinations that can exist, from the [`Catalog`] alone.
//! [`resolve`] does the same for this machine and provides the programs of each combination.

mod axes;
mod catalog;
pub mod command;
mod config;
mod doctor;
mod driver;
mod error;
mod features;
mod framework;
mod host;
mod install;
mod library;
mod machine;
mod names;
mod plan;
mod probe;
mod programs;
mod releases;
mod rules;
mod sanitizer;
pub mod sealed;
mod sm;
mod store;
mod toml_file;
mod toolkit;

pub use axes::{Axes, Compiler, Family, Std, StdChoice, Version};
pub use catalog::Catalog;
pub use config::{Config, Options, Profile, Resolved, resolve};
pub use driver::GpuFacts;
pub use error::{Error, unknown_name};
pub use features::feature_names;
pub use framework::{Framework, FrameworkFiles};
pub use host::Host;
pub use library::Library;
pub use names::{canonical_host, refuse_unsupported};
pub use plan::{Combination, Dropped, Plan, plan};
pub use sanitizer::Sanitizer;
pub use sm::{Sm, SmChoice, SmSet};
pub use toml_file::{read_text, read_toml};
pub use toolkit::Toolkit;

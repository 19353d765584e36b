//! What each of the three compilers provides.

use std::path::PathBuf;

use super::attempt::{Attempt, Outcome};
use super::context::{Context, Task};
use super::prefix::Group;
use super::request::Request;
use crate::scratch::Folder;

pub trait Backend {
    /// The plain command's arguments, without the source and the outputs.
    fn arguments(&self, context: &Context, request: &Request) -> Vec<String>;

    fn compile(&self, task: Task, attempt: &mut Attempt) -> Outcome;

    /// The parts of the plain command, for a `.sh.cpp` test or another tool to put together.
    fn command_parts(&self, context: &Context, request: &Request, folder: &Folder) -> Outcome<CommandParts>;

    /// Called once all of a group's tests are built, to free what was kept for them.
    fn forget(&self, _: &Group) {}
}

#[derive(serde::Serialize)]
pub struct CommandParts {
    /// For NVRTC, its library.
    pub compiler: PathBuf,
    pub source: PathBuf,
    /// For both compiling and linking.
    pub flags: Vec<String>,
    pub compile_flags: Vec<String>,
    pub link_flags: Vec<String>,
}

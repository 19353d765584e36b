//! Compiles a test with NVRTC's precompiled header of the includes that it shares with its group.
//!
//! NVRTC keeps the state of the pragmas that it has, and warns of any other, which declines the header.

use std::collections::HashMap;
use std::fs;

use cudatest_toolchain::Version;
use memchr::memmem;

use super::pool::{Compiler, Work};
use crate::cache::reads::Reads;
use crate::compile::attempt::{Attempt, Run};
use crate::compile::prefix::{Group, Split};
use crate::compile::shortcut::{Declined, OWN_MARK, Shortcut, require, require_silence};
use crate::compile::text;
use crate::compile::tripwire::READS_THE_CLOCK;
use crate::scratch::Folder;

const FIRST_WITH_PCH: Version = Version { major: 12, minor: 8, patch: 0 };
const HEADERS_PER_WORKER: usize = 4;
const STOP_MARK: &str = "#pragma nv_hdrstop\n";
/// The main file's name while a header is made.
const MAIN_FILE: &str = "cudatest-main-file.cpp";

/// One worker's headers. A header is tied to the addresses of the process that made it.
#[derive(Default)]
pub struct Headers {
    /// By group, with the number of the last use.
    made: HashMap<usize, (Result<Header, Declined>, usize)>,
    uses: usize,
    /// How often a header with no code in it holds [`MAIN_FILE`].
    usual_mentions: Option<usize>,
}

struct Header {
    folder: Folder,
    reads: Reads,
}

pub struct WithHeader<'a> {
    pub work: &'a Work<'a>,
    pub compiler: &'a mut Compiler,
    pub headers: &'a mut Headers,
}

impl Shortcut for WithHeader<'_> {
    const NAME: &'static str = "precompiled header";
    const KEEPS_DIAGNOSTICS: bool = true;

    fn run(self, _: &Attempt) -> Result<Run, Declined> {
        let Self { work, compiler, headers } = self;
        let (request, group) = (work.task.request, work.task.shared_group()?);
        require(request.config.toolkit.version >= FIRST_WITH_PCH, "NVRTC has them only from 12.8")?;
        let split = Split::new(request, group)?;
        // NVRTC refuses `#line` here, so the stop mark needs one of the dropped lines for itself.
        let blank_lines = split.dropped_lines().checked_sub(group.headers.len() + 1);
        let blank_lines = blank_lines.ok_or("no comment or blank line comes before the last shared include")?;
        let prefix = group.include_lines().collect::<String>() + STOP_MARK;

        let header = headers.get(work, compiler, group, &prefix)?;
        let source = [prefix.as_bytes(), &vec![b'\n'; blank_lines], &split.rest].concat();
        let work = with_option(work.clone(), "use", &header.folder);
        let mut run = compiler.compile_without_clock(&work, &source)?.ok_or(READS_THE_CLOCK)?;
        run.reads.merge(header.reads.clone());
        Ok(run)
    }
}

impl Headers {
    pub fn has(&self, group: &Group) -> bool {
        self.made.contains_key(&group.id)
    }

    /// Makes the group's header if need be, in place of the one that was used longest ago.
    fn get(&mut self, work: &Work, compiler: &mut Compiler, group: &Group, prefix: &str) -> Result<&Header, Declined> {
        if !self.has(group) {
            require(group.waiting() > 1, "no other test is left to use it")?;
            if self.made.len() >= HEADERS_PER_WORKER {
                let oldest = self.made.values().map(|(_, last_use)| *last_use).min();
                self.made.retain(|_, (_, last_use)| Some(*last_use) != oldest);
            }
            let header = self.make(work, compiler, prefix);
            self.made.insert(group.id, (header, 0));
        }
        self.uses += 1;
        let (header, last_use) = self.made.get_mut(&group.id).expect("it was there, or has just been made");
        *last_use = self.uses;
        header.as_ref().map_err(Declined::clone)
    }

    fn make(&mut self, work: &Work, compiler: &mut Compiler, prefix: &str) -> Result<Header, Declined> {
        // `__BASE_FILE__` cannot be redefined here, but each use of it leaves one more copy of the name in the header.
        let usual = match self.usual_mentions {
            Some(known) => known,
            None => {
                precompile(
                    &Work { options: Vec::new(), ..work.clone() },
                    compiler,
                    &format!("#define EMPTY\n{STOP_MARK}"),
                )?
                .1
            }
        };
        self.usual_mentions = Some(usual);
        let (header, mentions) = precompile(work, compiler, prefix)?;
        require(mentions == usual, "a shared header uses the name of the main file")?;
        Ok(header)
    }
}

/// The header, and how often it holds the main file's name.
fn precompile(work: &Work, compiler: &mut Compiler, prefix: &str) -> Result<(Header, usize), Declined> {
    let folder = work.task.context.scratch.folder("header")?;
    let name = text(work.task.request.source_argument().with_file_name(MAIN_FILE));
    let work = with_option(Work { name, ..work.clone() }, "create", &folder);
    let Run { finished, reads } = compiler.compile_without_clock(&work, prefix.as_bytes())?.ok_or(READS_THE_CLOCK)?;
    require_silence(&finished)?;
    let mentions = memmem::find_iter(&fs::read(product_in(&folder))?, MAIN_FILE).count();
    Ok((Header { folder, reads }, mentions))
}

fn product_in(folder: &Folder) -> String {
    text(folder.join(format!("{OWN_MARK}.pch")))
}

fn with_option<'a>(mut work: Work<'a>, verb: &str, folder: &Folder) -> Work<'a> {
    work.options.extend([format!("--{verb}-pch={}", product_in(folder)), "--pch-messages=false".into()]);
    work
}

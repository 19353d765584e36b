//! `cudatest list`.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use cudatest_report::event::{FORMAT, Mode};
use serde::Serialize;

use super::setup::{self, Configurations};
use crate::cli;
use crate::compile::request::Product;
use crate::compile::{Builder, CommandParts};
use crate::execute::device;
use crate::plan::Target;
use crate::plan::selection::Filter;
use crate::session;
use crate::session::prepare::Preparer;
use crate::session::probe::add_features;
use crate::session::shared_sources;
use crate::suite::Test;

#[derive(Serialize)]
struct Line<'a> {
    test: &'a str,
    suite: &'a str,
    config: &'a str,
    status: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    message: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    command: Option<Command<'a>>,
}

#[derive(Serialize)]
struct Command<'a> {
    folder: &'a Path,
    #[serde(flatten)]
    parts: CommandParts,
}

const STATUSES: [&str; 3] = ["runnable", "unsupported", "error"];

pub fn list(args: &cli::List) -> Result<u8> {
    let scratch = setup::scratch(args.commands.as_deref())?;
    let suites = setup::discover(&args.tests, false, &scratch)?;
    let (filter, shard) = (args.selection.filter(), args.selection.shard()?);
    setup::require_tests(&suites, &Filter::default(), &filter)?;
    let changes = args.selection.changes(&suites, &[], &scratch)?;
    let devices = args.device.map(device::choose).transpose()?;
    let device = devices.as_ref().map(|devices| devices.device);
    let requests = [(args.axes.to_axes(), Mode::Build)];
    let options = cudatest_toolchain::Options {
        offline: args.axes.offline,
        quiet: args.quiet,
        gpu: setup::gpu_facts(devices.as_ref(), &requests),
        probe_cache: args.cache.probe_folder()?,
    };
    let configurations = Configurations::resolve(&suites, &requests, &options)?;
    let store = args.cache.open()?;
    let builder =
        Builder::new(&scratch, store.as_ref(), !args.cache.no_shortcuts, crate::process::budget::default_jobs())?;

    let create = |path| {
        File::create(path)
            .map(BufWriter::new)
            .with_context(|| format!("cannot write {}", session::from_here(path).display()))
    };
    let mut json = args.json.as_deref().map(create).transpose()?;
    json.iter_mut().try_for_each(|json| writeln!(json, r#"{{"event":"list","format":{FORMAT}}}"#))?;
    // The text waits, so that a closed pipe cannot cut the JSON short.
    let (mut text, mut any_error) = (Vec::new(), false);
    for (suite, config, _) in configurations.wanted(&suites) {
        let (mut target, name) = (Target::new(suite, config), suite.manifest.name.as_str());
        if !suite.manifest.probes.is_empty()
            && let Err(problem) = add_features(&mut target, &builder, Product::Diagnostics)
        {
            bail!("{}: {}\n{}", problem.config, problem.message, problem.output);
        }
        if args.commands.is_some() {
            let compiled = shared_sources::compile(&target, &builder, &[]);
            target.objects =
                compiled.map_err(|problem| anyhow!("{}: {}\n{}", problem.config, problem.message, problem.output))?;
        }
        let is_wanted = |test: &Test| {
            let by_a_case = || target.may_have_cases(test) && filter.may_admit_a_case(name, &test.name);
            let is_in_shard = target.may_have_cases(test) || shard.is_none_or(|shard| shard.holds(name, &test.name));
            (filter.admits(name, &test.name) || by_a_case()) && is_in_shard
        };
        let mut counts = [0; STATUSES.len()];
        let reasons = changes.as_ref().map(|changes| changes.reasons(&target, &builder));
        for (number, test) in suite.tests.iter().enumerate() {
            let why_selected = reasons.as_ref().map(|reasons| reasons[number].as_ref().map(ToString::to_string));
            if !is_wanted(test) || why_selected == Some(None) {
                continue;
            }
            let why_selected = why_selected.flatten().unwrap_or_default();
            let expectations = target.expectations(test);
            let (index, message) = match (&test.directives, &expectations.on(device).unsupported) {
                (Err(mistake), _) => (2, mistake.as_str()),
                (_, Some(reason)) => (1, reason.as_str()),
                _ => (0, why_selected.as_str()),
            };
            counts[index] += 1;
            let parts = (args.commands.is_some() && index == 0)
                .then(|| Preparer { target: &target, test, builder: &builder, scratch: &scratch }.command())
                .transpose()?;
            let command = parts.map(|parts| Command { folder: &suite.root, parts });
            let line =
                Line { test: &test.name, suite: name, config: &config.id, status: STATUSES[index], message, command };
            if let Some(json) = &mut json {
                serde_json::to_writer(&mut *json, &line)?;
                writeln!(json)?;
            }
            if !args.quiet {
                let reason = if message.is_empty() { String::new() } else { format!("  ({message})") };
                writeln!(
                    text,
                    "{}",
                    format!("{:<11}  {}{reason}", line.status, line.test).replace(char::is_control, "?")
                )?;
            }
        }
        any_error |= counts[2] > 0;
        let counts: Vec<_> = counts.iter().zip(STATUSES).map(|(count, status)| format!("{count} {status}")).collect();
        writeln!(text, "{name} in {}: {}", config.id, counts.join(", "))?;
    }
    store.iter().for_each(|store| store.finish());
    json.iter_mut().try_for_each(Write::flush)?;
    io::stdout().write_all(&text)?;
    Ok(any_error.into())
}

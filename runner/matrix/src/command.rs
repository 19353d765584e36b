//! `cudatest matrix`

use std::io::Write;
use std::path::PathBuf;

use cudatest_toolchain::Catalog;

use crate::choice::DEFAULT_FILE;
use crate::{Error, Job, Kind, Matrix, Workflow, github, gitlab};

#[derive(Debug, clap::Args)]
#[group(id = "matrix-command")]
pub struct Args {
    /// A workflow of the matrix, such as pull_request
    pub workflow: String,
    /// The file that holds the workflows
    #[arg(long, value_name = "FILE", default_value = DEFAULT_FILE)]
    pub matrix: PathBuf,
    /// What to print
    #[arg(long, value_enum, default_value = "table")]
    pub format: Format,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Format {
    /// For reading
    Table,
    /// The plan that `cudatest report --expect` takes
    Json,
    /// One line of JSON with a build and a test matrix, each of at most 256 jobs
    Github,
    /// A child pipeline for GitLab
    Gitlab,
}

pub fn run(args: Args, catalog: &Catalog) -> Result<(), Error> {
    let workflow = Matrix::load(&args.matrix, catalog)?.workflow(&args.workflow)?;
    workflow.warn();
    match writeln!(std::io::stdout(), "{}", render(&workflow, args.format)?) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Error::Unavailable(format!("cannot write the plan: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn render(workflow: &Workflow, format: Format) -> Result<String, Error> {
    let json = match format {
        Format::Table => return Ok(table(workflow)),
        Format::Json => serde_json::to_string_pretty(workflow),
        Format::Github => serde_json::to_string(&github::matrices(workflow)?),
        Format::Gitlab => serde_json::to_string_pretty(&gitlab::pipeline(workflow)?),
    };
    Ok(json.expect("a plan is plain data"))
}

fn cells(job: &Job) -> [String; 10] {
    let axes = &job.combination;
    let or_dash = |value: &Option<String>| value.clone().unwrap_or("-".into());
    [
        job.kind.to_string(),
        axes.compiler.to_string(),
        axes.ctk.clone(),
        or_dash(&axes.host),
        axes.std.to_string(),
        axes.sms.to_string(),
        or_dash(&job.gpu),
        job.cpu.to_string(),
        axes.profile.clone(),
        job.id.clone(),
    ]
}

fn table(workflow: &Workflow) -> String {
    let head = ["JOB", "COMPILER", "CTK", "HOST", "STD", "SM", "GPU", "CPU", "PROFILE", "ID"].map(String::from);
    let rows: Vec<_> = [head].into_iter().chain(workflow.jobs.iter().map(cells)).collect();
    let widths: [usize; 10] = std::array::from_fn(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let mut text = String::new();
    for row in &rows {
        let padded: Vec<_> = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        text.extend([padded.join("  ").trim_end(), "\n"]);
    }
    let builds = workflow.jobs.iter().filter(|job| job.kind == Kind::Build).count();
    format!("{text}\n{}: {builds} build and {} test jobs", workflow.name, workflow.jobs.len() - builds)
}

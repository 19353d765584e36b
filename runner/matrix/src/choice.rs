//! The options by which `run` and `build` take their axes from a matrix.

use std::path::PathBuf;

use cudatest_toolchain::Catalog;

use crate::{Error, Matrix, Workflow};

pub const DEFAULT_FILE: &str = "ci/matrix.toml";

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "CI matrix")]
pub struct Choice {
    /// Every job of this workflow
    #[arg(long, value_name = "NAME", conflicts_with = "job")]
    pub workflow: Option<String>,
    /// One job, by the id that `cudatest matrix` shows
    #[arg(long, value_name = "ID")]
    pub job: Option<String>,
    /// The file that holds the workflows [default: ci/matrix.toml]
    #[arg(long, value_name = "FILE")]
    pub matrix: Option<PathBuf>,
}

impl Choice {
    pub fn is_made(&self) -> bool {
        self.workflow.is_some() || self.job.is_some()
    }

    /// The matrix file, if the command uses one.
    pub fn file(&self) -> Option<PathBuf> {
        self.is_made().then(|| self.matrix.clone().unwrap_or(DEFAULT_FILE.into()))
    }

    /// `None` when neither a workflow nor a job is named.
    pub fn select(&self, catalog: &Catalog) -> Result<Option<Workflow>, Error> {
        let load = || Matrix::load(self.matrix.as_deref().unwrap_or(DEFAULT_FILE.as_ref()), catalog);
        let workflow = match (&self.workflow, &self.job) {
            (Some(name), _) => load()?.workflow(name)?,
            (_, Some(id)) => load()?.job(id)?,
            _ if self.matrix.is_some() => return Err(Error::Usage("--matrix needs --workflow or --job".into())),
            _ => return Ok(None),
        };
        workflow.warn();
        Ok(Some(workflow))
    }
}

impl Workflow {
    pub(crate) fn warn(&self) {
        self.dropped.iter().for_each(|dropped| crate::note(format_args!("dropped: {dropped}")));
        if self.overridden {
            let (name, file) = (&self.name, self.file.display());
            crate::note(format_args!("warning: the override in {file} replaces {name}, and keeps the final check red"));
        }
    }
}

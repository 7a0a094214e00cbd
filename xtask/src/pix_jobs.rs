//! The ways to instrument a shader: the table of PIX's jobs, and the kinds.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use dxil::instrumentation::Kind;
use dxil::shader::{Shader, Stage};
use dxil::{Pipeline, Program};

use crate::samples;

/// Which of them to take.
#[derive(clap::Args)]
pub struct Choice {
    /// The table of jobs: name, stages, whether it needs debug information, dxopt's arguments
    #[arg(long, value_name = "FILE", default_value = "../shared/spec/pix-jobs.tsv")]
    table: PathBuf,
    /// Only the jobs and kinds whose name contains one of these, separated by commas
    #[arg(long, value_name = "TEXT", value_delimiter = ',', default_value = "")]
    jobs: Vec<String>,
}

pub struct Job {
    pub name: String,
    stages: Vec<Stage>,
    needs_debug_info: bool,
    /// `dxopt`'s, between spaces.
    pub arguments: String,
    pub pipeline: Pipeline,
}

impl Choice {
    pub fn jobs(&self) -> Result<Vec<Job>> {
        let table = String::from_utf8(samples::read(&self.table)?)?;
        let rows = table.lines().skip(1).filter(|row| row.split('\t').next().is_some_and(|name| self.wants(name)));
        rows.map(|row| Job::read(row).with_context(|| row.to_owned())).collect()
    }

    /// The chosen kinds that fit `shader`.
    pub fn kinds(&self, shader: &Shader) -> impl Iterator<Item = Kind> {
        Kind::ALL.iter().copied().filter(|kind| self.wants(kind.name()) && kind.fits(shader))
    }

    fn wants(&self, name: &str) -> bool {
        self.jobs.iter().any(|text| name.contains(text))
    }
}

impl Job {
    fn read(row: &str) -> Result<Self> {
        let [name, stages, needs_debug_info, passes] = row.split('\t').collect::<Vec<_>>()[..] else {
            bail!("a job has four columns");
        };
        let stages = stages.split(',').map(Stage::from_name).collect::<Option<_>>().context("a stage is unknown")?;
        Ok(Self {
            name: name.to_owned(),
            arguments: passes.to_owned(),
            stages,
            needs_debug_info: needs_debug_info == "1",
            pipeline: passes.parse()?,
        })
    }

    pub fn fits(&self, program: &Program) -> bool {
        self.stages.contains(&program.shader().facts.stage) && (program.has_debug_info() || !self.needs_debug_info)
    }
}

//! What all commands that read a shader, change it and write it have in common.

mod debug_info;
mod sizes;

use anyhow::Result;
use clap::ValueEnum;
use dxil::{Pipeline, Program};

use self::debug_info::{DebugOptions, DebugPlan};
pub use self::sizes::Sizes;
use crate::batch::{Printout, Tally, Threads};
use crate::failure::usage;
use crate::files::{Claims, Inputs, Job, Output, Outputs, Plan, Variant, path};
use crate::report;

/// The arguments of such a command.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("destination").args(["output", "out_dir"]).required(true))]
pub struct Rewrite {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    pub outputs: Outputs,
    /// What to write [default: text for OUT.ll, bitcode for OUT.bc, otherwise a container]
    #[arg(long, value_name = "FORMAT")]
    emit: Option<Emit>,
    /// Write a container even if it is not valid, and leave it unsigned
    #[arg(long)]
    no_validate: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    debug_info: DebugOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Emit {
    Container,
    Bitcode,
    Text,
}

impl Emit {
    fn extension(self) -> &'static str {
        match self {
            Self::Container => "dxil",
            Self::Bitcode => "bc",
            Self::Text => "ll",
        }
    }
}

/// A batch whose files are all settled.
pub struct Rewriting<'a> {
    options: &'a Rewrite,
    pub plan: Plan,
    debug_info: DebugPlan<'a>,
    /// One for each job, or none.
    variants: &'a [Variant],
    /// The passes that the user asked for, which may explain a result that is not valid.
    pub chosen_passes: Pipeline,
}

/// A shader between loading and saving.
pub struct Draft<'a> {
    pub job: &'a Job,
    pub program: Program,
    pub printout: &'a mut Printout,
    /// Files that are written if and only if the shader is.
    pub companions: Vec<(Output, Vec<u8>)>,
}

impl Rewrite {
    /// Whether the shaders are to be written anywhere.
    pub fn has_destination(&self) -> bool {
        self.outputs.output.is_some() || self.outputs.out_dir.is_some()
    }

    /// A job for each input.
    pub fn plan(&self, claims: Claims) -> Result<Rewriting<'_>> {
        self.settle(self.jobs()?, &[], claims)
    }

    /// A job for each variant of the one input, with the variant in its output's name.
    pub fn plan_variants<'a>(&'a self, variants: &'a [Variant], claims: Claims) -> Result<Rewriting<'a>> {
        let [Job { input, output: Output::File(path), .. }] = &mut self.jobs()?[..] else {
            return Err(usage("variants are made of one input, and go to --out-dir"));
        };
        input.hold()?;
        let named = |variant: &Variant| path.with_extension(format!("{}.{}", variant.name, self.format().extension()));
        let pairs = variants.iter().map(|variant| (input.clone(), Output::File(named(variant).into())));
        self.settle(Job::list(pairs), variants, claims)
    }

    /// Prints a report where it is in no shader's way.
    pub fn print(&self, text: &str) -> Result<()> {
        if !self.outputs.is_stdout() {
            return report::print(text);
        }
        report::remark(text);
        Ok(())
    }

    fn jobs(&self) -> Result<Vec<Job>> {
        if !self.has_destination() {
            return Ok(Job::list(self.inputs.find(None)?.into_iter().map(|input| (input, Output::Stdout))));
        }
        let emit = self.format();
        if emit != Emit::Text {
            self.outputs.refuse_terminal()?;
        }
        if emit != Emit::Container && self.debug_info.asks_for_pdb() {
            return Err(usage("only a container can have a PDB"));
        }
        self.outputs.jobs(&self.inputs, emit.extension())
    }

    fn settle<'a>(&'a self, mut jobs: Vec<Job>, variants: &'a [Variant], mut claims: Claims) -> Result<Rewriting<'a>> {
        let mut debug_info = DebugPlan::new(&self.debug_info, &mut jobs, &self.threads, &mut claims)?;
        let mut plan = Plan::new(jobs, claims)?;
        if self.has_destination() && self.format() == Emit::Container {
            debug_info.place_pdbs(&mut plan, self.outputs.out_dir.is_some())?;
        }
        Ok(Rewriting { options: self, plan, debug_info, variants, chosen_passes: Pipeline::default() })
    }

    fn format(&self) -> Emit {
        let extension = self.outputs.output.as_deref().map(path::extension).unwrap_or_default();
        let named = [Emit::Text, Emit::Bitcode].into_iter().find(|emit| extension == emit.extension());
        self.emit.or(named).unwrap_or(Emit::Container)
    }
}

impl Rewriting<'_> {
    /// Loads each input, has `edit` change it, and writes it if there is a destination. Then `conclude` sees the job,
    /// in the order of the inputs.
    pub fn run<T: Send>(
        &self,
        edit: impl Fn(&mut Draft<'_>) -> Result<T> + Sync,
        mut conclude: impl FnMut(&Job, Sizes, T, &mut Printout) -> Result<()>,
    ) -> Result<Tally> {
        let load = |bytes: Vec<u8>| Ok((self.debug_info.load(&bytes)?, bytes));
        let of_variants = self.variants.first().map(|_| self.plan.jobs[0].input.parse(load)).transpose()?;
        let work = |job: &Job, printout: &mut Printout| {
            let (program, bytes) = of_variants.clone().map_or_else(|| load(job.input.read()?), Ok)?;
            let outcome = self.rewrite(&bytes, Draft { job, program, printout, companions: Vec::new() }, &edit);
            match self.variants.get(job.number as usize) {
                Some(variant) => outcome.map_err(|error| error.context(format!("variant `{}`", variant.name))),
                None => outcome,
            }
        };
        self.options.threads.run(&self.plan.jobs, work, |job, (sizes, result), printout| {
            conclude(job, sizes, result, printout)?;
            if self.options.outputs.is_stdout() {
                printout.remarks += &std::mem::take(&mut printout.results);
            }
            Ok(())
        })
    }

    fn rewrite<T>(
        &self,
        input: &[u8],
        mut draft: Draft<'_>,
        edit: impl Fn(&mut Draft<'_>) -> Result<T>,
    ) -> Result<(Sizes, T)> {
        let instructions_before = draft.program.shader().module.instruction_count();
        let result = edit(&mut draft)?;
        let instructions_after = draft.program.shader().module.instruction_count();
        let bytes_after = if self.options.has_destination() { self.save(input, draft)? } else { 0 };
        Ok((Sizes { instructions_before, instructions_after, bytes_before: input.len(), bytes_after }, result))
    }

    /// Gives the size of the shader that was written.
    fn save(&self, input: &[u8], Draft { job, program, printout, mut companions }: Draft<'_>) -> Result<usize> {
        let (bytes, pdb) = match self.options.format() {
            Emit::Bitcode => (dxil::bitcode::write(&program.into_module()), None),
            Emit::Text => (dxil::listing(&program.into_module()).file().into_bytes(), None),
            Emit::Container => {
                let (options, chosen) = self.debug_info.save_options(job, &program);
                let remark = unsigned_remark(&program, &job.output);
                let save = if self.options.no_validate { dxil::save_unsigned } else { dxil::save };
                let saved = save(program, &options)
                    .map_err(|error| error.given_passes(&self.chosen_passes).given_input(input))?;
                printout.remarks.extend(remark);
                (saved.container, saved.pdb.map(|pdb| (pdb, chosen)))
            }
        };
        let mut write = |pdb| {
            companions.extend(pdb);
            job.write(input, &bytes, &companions)
        };
        match pdb {
            Some(pdb) => self.debug_info.write_with(job, pdb, &self.plan.claims, write)?,
            None => write(None)?,
        }
        Ok(bytes.len())
    }
}

fn unsigned_remark(program: &Program, output: &Output) -> Option<String> {
    if !dxil::is_signable(program.shader()) {
        return Some(format!("note: {output} stays unsigned: a lib_6_x library is only for the linker\n"));
    }
    dxil::unsigned_reason(program.shader()).map(|reason| format!("warning: {output} stays unsigned: {reason}\n"))
}

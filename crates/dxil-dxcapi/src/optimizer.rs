//! `IDxcOptimizer` and `IDxcOptimizerPass`.

use dxil::analysis::{Pass, PassOption};
use dxil::{Error, registry};
use dxil_com::{
    BlobOut, Class, EncodedOut, Failure, IDxcBlob, IDxcOptimizerPass, In, OptimizerMethods, OptimizerTable, Out,
    PassMethods, PassTable, Status, Table, TextOut, WideText,
};

use crate::blob::Blob;
use crate::{object, text};

pub struct Optimizer;

// SAFETY: the table is this type's.
unsafe impl Class for Optimizer {
    const TABLES: &'static [Table] = &[OptimizerTable::table::<Self>()];
}

impl OptimizerMethods for Optimizer {
    unsafe fn get_available_pass_count(&self, count: Out<u32>) -> Status {
        count.set(registry::all().count() as u32)
    }

    unsafe fn get_available_pass(&self, index: u32, pass: Out<Option<IDxcOptimizerPass>>) -> Status {
        pass.fill(|| object(PassInfo(registry::all().nth(index as usize).ok_or(Failure::INVALID_ARGUMENT)?)))
    }

    unsafe fn run_optimizer(
        &self,
        input: In<IDxcBlob>,
        arguments: *const WideText,
        count: u32,
        module: BlobOut,
        text: EncodedOut,
    ) -> Status {
        let (module, text, mut report) = (module.cleared(), text.cleared(), String::new());
        if count > 0 && arguments.is_null() {
            return Err(Failure::POINTER);
        }
        // SAFETY: the caller gives this many strings.
        let argument = |position| Ok(unsafe { text::take(*arguments.add(position)) }?.to_string_lossy());
        let arguments = (0..count as usize).map(argument).collect::<Result<Vec<_>, Failure>>()?;

        let outcome = optimize(&text::content(input.get()?), &arguments, &mut report);
        // DXC gives only a code, and callers that look at the text anyway learn why.
        report.extend(outcome.as_ref().err().map(|error| format!("error: {error}\n")));
        // Neither output has to be asked for.
        _ = text.fill(|| object(Blob::utf8(report)));
        let bitcode = outcome.map_err(|error| match error {
            Error::PassList(_) | Error::PassFile { .. } => Failure::INVALID_ARGUMENT,
            Error::Pass { .. } => Failure::OPTIMIZATION_FAILED,
            _ => Failure::VERIFICATION_FAILED,
        })?;
        _ = module.fill(|| object(Blob::binary(bitcode)));
        Ok(())
    }
}

fn optimize(input: &[u8], arguments: &[String], report: &mut String) -> dxil::Result<Vec<u8>> {
    let mut request = dxil::dxopt::Request::parse(arguments)?;
    request.pipeline.load_files(|path| std::fs::read(path))?;
    request.run(input, report)
}

struct PassInfo(&'static Pass);

impl PassInfo {
    fn option(&self, index: u32) -> Result<&PassOption, Failure> {
        self.0.options.get(index as usize).ok_or(Failure::INVALID_ARGUMENT)
    }
}

// SAFETY: the table is this type's.
unsafe impl Class for PassInfo {
    const TABLES: &'static [Table] = &[PassTable::table::<Self>()];
}

impl PassMethods for PassInfo {
    unsafe fn get_option_name(&self, name: TextOut) -> Status {
        name.fill(|| text::give(self.0.name))
    }

    unsafe fn get_description(&self, description: TextOut) -> Status {
        description.fill(|| text::give(self.0.summary))
    }

    unsafe fn get_option_arg_count(&self, count: Out<u32>) -> Status {
        count.set(self.0.options.len() as u32)
    }

    unsafe fn get_option_arg_name(&self, index: u32, name: TextOut) -> Status {
        name.fill(|| text::give(self.option(index)?.name))
    }

    unsafe fn get_option_arg_description(&self, index: u32, description: TextOut) -> Status {
        description.fill(|| text::give(self.option(index)?.summary))
    }
}

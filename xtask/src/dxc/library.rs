//! A library with DXC's interfaces in this process: DXC's own, or ours.

use std::path::Path;

use anyhow::Context;
use dxil_com::{
    Buffer, CodePage, CreateInstance, Guid, IDxcAssembler, IDxcBlob, IDxcCompiler3, IDxcOptimizer, IDxcResult,
    IDxcUtils, IDxcValidator, Interface, Out, ValidatorFlags, class, receive,
};
use widestring::WideCString;

use super::{Dxc, Failure, Operation, programs};

/// A loaded library. Give DXC's only input that it is known to survive.
pub struct Library {
    utils: IDxcUtils,
    /// Ours has none.
    compiler: Result<IDxcCompiler3, dxil_com::Failure>,
    optimizer: IDxcOptimizer,
    assembler: IDxcAssembler,
    validator: IDxcValidator,
}

impl From<dxil_com::Failure> for Failure {
    fn from(failure: dxil_com::Failure) -> Self {
        Self::Rejected { status: failure.0.get(), message: String::new() }
    }
}

impl Library {
    /// Loads DXC's library from `$DXC_BIN/../lib`.
    pub fn load() -> anyhow::Result<Self> {
        Self::open(&programs()?.join("../lib").join(libloading::library_filename("dxcompiler")))
    }

    /// Loads the library at `path`. It stays loaded.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        fn new<I: Interface>(create: CreateInstance, class: Guid) -> Result<I, dxil_com::Failure> {
            // SAFETY: the library is never unloaded, and gives the interface that it is asked for.
            unsafe { I::request(|id, out| create(Some(&class), id, out)) }
        }

        // SAFETY: the user vouches that this is such a library, whose one entry point has this signature.
        let create = unsafe {
            let library = libloading::Library::new(path).with_context(|| format!("cannot load {}", path.display()))?;
            *Box::leak(Box::new(library)).get::<CreateInstance>(b"DxcCreateInstance")?
        };
        let all = || -> Result<_, Failure> {
            Ok(Self {
                utils: new(create, class::UTILS)?,
                compiler: new(create, class::COMPILER),
                optimizer: new(create, class::OPTIMIZER)?,
                assembler: new(create, class::ASSEMBLER)?,
                validator: new(create, class::VALIDATOR)?,
            })
        };
        Ok(all()?)
    }

    fn blob(&self, bytes: &[u8]) -> Result<IDxcBlob, dxil_com::Failure> {
        // SAFETY: the bytes are copied.
        receive(|out| unsafe { self.utils.create_blob(bytes.as_ptr().cast(), bytes.len() as u32, CodePage::ANY, out) })?
            .cast()
    }

    /// Optimizes, assembles and validates, and hands each step's blob to the next, as clients do. The outer failure is
    /// that of the first two steps.
    pub fn optimize_and_sign(&self, input: &[u8], passes: &[&str]) -> Result<Result<IDxcBlob, Failure>, Failure> {
        let module = self.step(Operation::Optimize, &self.blob(input)?, passes)?;
        Ok(self.step(Operation::Validate, &self.step(Operation::Assemble, &module, &[])?, &[]))
    }

    fn step(&self, operation: Operation, input: &IDxcBlob, arguments: &[&str]) -> Result<IDxcBlob, Failure> {
        let strings: Vec<_> = arguments.iter().map(WideCString::from_str_truncate).collect();
        let arguments: Vec<_> = strings.iter().map(|string| string.as_ptr()).collect();
        let (list, count) = (arguments.as_ptr(), arguments.len() as u32);
        // SAFETY: all arguments outlive the calls.
        let result = unsafe {
            match operation {
                Operation::Optimize => {
                    return Ok(receive(|out| self.optimizer.run_optimizer(input.into(), list, count, out, Out::NULL))?);
                }
                Operation::Assemble => receive(|out| self.assembler.assemble_to_container(input.into(), out))?,
                Operation::Validate => {
                    receive(|out| self.validator.validate(input.into(), ValidatorFlags::default(), out))?
                }
                Operation::Compile => {
                    let (compiler, source) = (self.compiler.clone()?, Buffer::new(input.bytes(), CodePage::UTF8));
                    let includes = receive(|out| self.utils.create_default_include_handler(out))?;
                    IDxcResult::request(|id, out| {
                        compiler.compile(Some(&source), list, count, (&includes).into(), id, out)
                    })?
                    .cast()?
                }
                Operation::Disassemble => {
                    let (compiler, object) = (self.compiler.clone()?, Buffer::new(input.bytes(), CodePage::ANY));
                    IDxcResult::request(|id, out| compiler.disassemble(Some(&object), id, out))?.cast()?
                }
            }
        };
        result.outcome().map_err(|(failure, message)| Failure::Rejected { status: failure.0.get(), message })
    }
}

impl Dxc for Library {
    fn run(&mut self, operation: Operation, input: &[u8], arguments: &[&str]) -> Result<Vec<u8>, Failure> {
        let output = self.step(operation, &self.blob(input)?, arguments)?;
        // SAFETY: the bytes are copied at once.
        Ok(unsafe { output.bytes() }.into())
    }
}

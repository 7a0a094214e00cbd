//! DXC in this process. The positions and parameters of methods are those of its `dxcapi.h`.

use anyhow::Context;

use super::com::{Guid, Object, Out, Raw, Status, WideStrings, call};
use super::{Dxc, Failure, Operation, programs};

/// Each is a class, and the interface that we use of it.
const UTILS: [u128; 2] = [0x6245d6af_66e0_48fd_80b4_4d271796748c, 0x4605c4cb_2019_492a_ada4_65f20bb7d67f];
const COMPILER: [u128; 2] = [0x73e22d93_e6ce_47f3_b5bf_f0664f39c1b0, 0x228b4687_5a6a_4730_900c_9702b2203f54];
const OPTIMIZER: [u128; 2] = [0xae2cd79f_cc22_453f_9b6b_b124e7a5204c, 0x25740e2e_9cba_401b_9119_4fb42f39f270];
const ASSEMBLER: [u128; 2] = [0xd728db68_f903_4f80_94cd_dccf76ec7151, 0x091f7a26_1c1f_4948_904b_e6e3a8a771d5];
const VALIDATOR: [u128; 2] = [0x8ca3e215_f728_4cf3_8cdd_88af917587a1, 0xa6e82bd2_1fd7_4826_9811_2857e797f49a];

const RESULT: Guid = Guid::new(0x58346cda_dde7_4497_9461_6f87af5e0659);

const BINARY: u32 = 0;
const UTF_8: u32 = 65001;

/// A `DxcBuffer`.
#[repr(C)]
struct Buffer(*const u8, usize, u32);

/// DXC's library, loaded into this process. Give it only input that DXC is known to survive.
pub struct Library {
    utils: Object,
    compiler: Object,
    optimizer: Object,
    assembler: Object,
    validator: Object,
}

impl Library {
    /// Loads the library from `$DXC_BIN/../lib`. It stays loaded.
    pub fn load() -> anyhow::Result<Self> {
        let path = programs()?.join("../lib").join(libloading::library_filename("dxcompiler"));
        // SAFETY: the user vouches that this is DXC, whose one entry point has this signature.
        let create = unsafe {
            let library = libloading::Library::new(&path).with_context(|| format!("cannot load {}", path.display()))?;
            *Box::leak(Box::new(library))
                .get::<unsafe extern "system" fn(&Guid, &Guid, Out) -> Status>(b"DxcCreateInstance")?
        };
        // SAFETY: the library is never unloaded.
        let new = |[class, interface]: [u128; 2]| {
            Object::receive(|out| unsafe { create(&Guid::new(class), &Guid::new(interface), out) })
        };
        Ok(Self {
            utils: new(UTILS)?,
            compiler: new(COMPILER)?,
            optimizer: new(OPTIMIZER)?,
            assembler: new(ASSEMBLER)?,
            validator: new(VALIDATOR)?,
        })
    }

    fn blob(&self, bytes: &[u8]) -> Result<Object, Failure> {
        let (start, len) = (bytes.as_ptr(), bytes.len() as u32);
        // SAFETY: this is `CreateBlob`, which copies the bytes.
        Object::receive(|out| unsafe {
            call!(&self.utils, 6, (start => *const u8, len => u32, BINARY => u32, out => Out) -> Status)
        })
    }

    fn start_compiler(&self, source: &[u8], arguments: &WideStrings) -> Result<Object, Failure> {
        let (source, list, count) = (
            Buffer(source.as_ptr(), source.len(), UTF_8),
            arguments.pointers.as_ptr(),
            arguments.pointers.len() as u32,
        );
        // SAFETY: these are `CreateDefaultIncludeHandler` and `Compile`; all arguments outlive the calls.
        unsafe {
            let includes = Object::receive(|out| call!(&self.utils, 9, (out => Out) -> Status))?;
            Object::receive(|out| {
                call!(&self.compiler, 3, (
                    &source => *const Buffer, list => *const *const u32, count => u32, includes.raw() => Raw,
                    &RESULT => *const Guid, out => Out
                ) -> Status)
            })
        }
    }

    fn run_optimizer(&self, input: &[u8], passes: &WideStrings) -> Result<Vec<u8>, Failure> {
        let (input, list, count) = (self.blob(input)?, passes.pointers.as_ptr(), passes.pointers.len() as u32);
        // SAFETY: this is `RunOptimizer`, which gives a blob and needs no place for its text.
        unsafe {
            let module = Object::receive(|out| {
                call!(&self.optimizer, 5, (
                    input.raw() => Raw, list => *const *const u32, count => u32, out => Out, std::ptr::null_mut() => Out
                ) -> Status)
            })?;
            Ok(module.bytes())
        }
    }
}

impl Dxc for Library {
    fn run(&mut self, operation: Operation, input: &[u8], arguments: &[&str]) -> Result<Vec<u8>, Failure> {
        let arguments = WideStrings::new(arguments);
        // SAFETY: the first method of the assembler and validator, and the second of the compiler, do the job that
        // they are named for. Each gives an `IDxcOperationResult`.
        unsafe {
            let result = match operation {
                Operation::Optimize => return self.run_optimizer(input, &arguments),
                Operation::Compile => self.start_compiler(input, &arguments),
                Operation::Assemble => {
                    let input = self.blob(input)?;
                    Object::receive(|out| call!(&self.assembler, 3, (input.raw() => Raw, out => Out) -> Status))
                }
                Operation::Validate => {
                    let input = self.blob(input)?;
                    Object::receive(
                        |out| call!(&self.validator, 3, (input.raw() => Raw, 0 => u32, out => Out) -> Status),
                    )
                }
                Operation::Disassemble => {
                    let input = Buffer(input.as_ptr(), input.len(), BINARY);
                    Object::receive(
                        |out| call!(&self.compiler, 4, (&input => *const Buffer, &RESULT => *const Guid, out => Out) -> Status),
                    )
                }
            };
            outcome(&result?)
        }
    }
}

/// The output of an operation, or its errors.
///
/// # Safety
/// `result` has to be an `IDxcOperationResult`.
unsafe fn outcome(result: &Object) -> Result<Vec<u8>, Failure> {
    // SAFETY: its methods are `GetStatus`, and `GetResult` and `GetErrorBuffer`, which give blobs.
    unsafe {
        let blob =
            |position| Object::receive(|out| call!(result, position, (out => Out) -> Status)).map(|blob| blob.bytes());
        let mut status = Status::default();
        call!(result, 3, (&raw mut status => *mut Status) -> Status).check(String::new)?;
        status.check(|| String::from_utf8_lossy(&blob(5).unwrap_or_default()).replace('\0', ""))?;
        blob(4)
    }
}

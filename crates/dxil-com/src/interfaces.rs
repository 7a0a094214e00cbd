//! The interfaces. A parameter whose interface is not declared here is an [`IUnknown`].

use std::ffi::c_void;

use crate::declare::interfaces;
use crate::object::{This, serve};
use crate::{
    AnyOut, Bool, Buffer, Class, CodePage, Failure, Guid, IUnknown, In, Interface, Out, OutputKind, Status, Table,
    UnknownTable, ValidatorFlags, WideChar, receive,
};

/// A string that ends with a zero.
pub type WideText = *const WideChar;
/// Where a method puts a string, which the caller frees with `CoTaskMemFree`.
pub type TextOut<'a> = Out<'a, *mut WideChar>;
/// Where a method puts a blob.
pub type BlobOut<'a> = Out<'a, Option<IDxcBlob>>;
/// Where a method puts a blob that may know its encoding.
pub type EncodedOut<'a> = Out<'a, Option<IDxcBlobEncoding>>;
/// Where an operation puts its outcome.
pub type ResultOut<'a> = Out<'a, Option<IDxcOperationResult>>;

interfaces! {
    /// A caller's allocator. Its later methods are left out.
    IMalloc, MallocTable, MallocMethods: IUnknown, UnknownTable, Class = 0x00000002_0000_0000_c000_000000000046 {
        fn alloc(len: usize) -> *mut c_void;
        fn realloc(start: *mut c_void, len: usize) -> *mut c_void;
        fn free(start: *mut c_void) -> ();
    }

    /// Bytes.
    IDxcBlob, BlobTable, BlobMethods: IUnknown, UnknownTable, Class = 0x8ba5fb08_5195_40e2_ac58_0d989c3a0102 {
        fn get_buffer_pointer() -> *mut c_void;
        fn get_buffer_size() -> usize;
    }

    /// Bytes that may know their encoding.
    IDxcBlobEncoding, EncodingTable, EncodingMethods: IDxcBlob, BlobTable, BlobMethods
    = 0x7241d424_2646_4191_97c0_98e96e42fc68 {
        fn get_encoding(is_known: Out<Bool>, code_page: Out<CodePage>) -> Status;
    }

    /// UTF-8 that ends with a zero.
    IDxcBlobUtf8, Utf8Table, Utf8Methods: IDxcBlobEncoding, EncodingTable, EncodingMethods
    = 0x3da636c9_ba71_4024_a301_30cbf125305b {
        fn get_string_pointer() -> *const u8;
        fn get_string_length() -> usize;
    }

    /// Wide characters that end with a zero.
    IDxcBlobWide, WideTable, WideMethods: IDxcBlobEncoding, EncodingTable, EncodingMethods
    = 0xa3f84eab_0faa_497e_a39c_ee6ed60b2d84 {
        fn get_string_pointer() -> WideText;
        fn get_string_length() -> usize;
    }

    /// Ours, not DXC's: a container that may have been validated when it was assembled.
    IDxilAssembled, AssembledTable, AssembledMethods: IUnknown, UnknownTable, Class
    = 0x3f0c9a5e_7b21_4d68_9e43_c1a8d52b60f7 {
        fn is_known_valid() -> Bool;
    }

    /// What came of an operation.
    IDxcOperationResult, OperationResultTable, OperationResultMethods: IUnknown, UnknownTable, Class
    = 0xcedb484a_d4e9_445a_b991_ca21ca157dc2 {
        fn get_status(status: Out<Status>) -> Status;
        fn get_result(result: BlobOut) -> Status;
        fn get_error_buffer(errors: EncodedOut) -> Status;
    }

    /// The same, with outputs by kind.
    IDxcResult, ResultTable, ResultMethods: IDxcOperationResult, OperationResultTable, OperationResultMethods
    = 0x58346cda_dde7_4497_9461_6f87af5e0659 {
        fn has_output(kind: OutputKind) -> Bool;
        fn get_output(kind: OutputKind, id: Option<&Guid>, output: AnyOut, name: Out<Option<IDxcBlobWide>>) -> Status;
        fn get_num_outputs() -> u32;
        fn get_output_by_index(index: u32) -> OutputKind;
        fn primary_output() -> OutputKind;
    }

    /// Makes and converts blobs. [`IDxcUtils`] is its successor.
    IDxcLibrary, LibraryTable, LibraryMethods: IUnknown, UnknownTable, Class = 0xe5204dc7_d18c_4c3c_bdfb_851673980fe7 {
        fn set_malloc(allocator: In<IMalloc>) -> Status;
        fn create_blob_from_blob(whole: In<IDxcBlob>, offset: u32, len: u32, blob: BlobOut) -> Status;
        fn create_blob_from_file(path: WideText, code_page: Option<&CodePage>, blob: EncodedOut) -> Status;
        fn create_blob_with_encoding_from_pinned(
            start: *const c_void, len: u32, code_page: CodePage, blob: EncodedOut,
        ) -> Status;
        fn create_blob_with_encoding_on_heap_copy(
            start: *const c_void, len: u32, code_page: CodePage, blob: EncodedOut,
        ) -> Status;
        fn create_blob_with_encoding_on_malloc(
            start: *const c_void, allocator: In<IMalloc>, len: u32, code_page: CodePage, blob: EncodedOut,
        ) -> Status;
        fn create_include_handler(handler: AnyOut) -> Status;
        fn create_stream_from_blob_read_only(blob: In<IDxcBlob>, stream: AnyOut) -> Status;
        fn get_blob_as_utf8(blob: In<IDxcBlob>, text: Out<Option<IDxcBlobUtf8>>) -> Status;
        fn get_blob_as_wide(blob: In<IDxcBlob>, text: Out<Option<IDxcBlobWide>>) -> Status;
    }

    /// Makes and converts blobs, and looks into containers.
    IDxcUtils, UtilsTable, UtilsMethods: IUnknown, UnknownTable, Class = 0x4605c4cb_2019_492a_ada4_65f20bb7d67f {
        fn create_blob_from_blob(whole: In<IDxcBlob>, offset: u32, len: u32, blob: BlobOut) -> Status;
        fn create_blob_from_pinned(start: *const c_void, len: u32, code_page: CodePage, blob: EncodedOut) -> Status;
        fn move_to_blob(
            start: *const c_void, allocator: In<IMalloc>, len: u32, code_page: CodePage, blob: EncodedOut,
        ) -> Status;
        fn create_blob(start: *const c_void, len: u32, code_page: CodePage, blob: EncodedOut) -> Status;
        fn load_file(path: WideText, code_page: Option<&CodePage>, blob: EncodedOut) -> Status;
        fn create_read_only_stream_from_blob(blob: In<IDxcBlob>, stream: AnyOut) -> Status;
        fn create_default_include_handler(handler: AnyOut) -> Status;
        fn get_blob_as_utf8(blob: In<IDxcBlob>, text: Out<Option<IDxcBlobUtf8>>) -> Status;
        fn get_blob_as_wide(blob: In<IDxcBlob>, text: Out<Option<IDxcBlobWide>>) -> Status;
        fn get_dxil_container_part(
            container: Option<&Buffer>, name: u32, start: Out<*const c_void>, len: Out<u32>,
        ) -> Status;
        fn create_reflection(data: Option<&Buffer>, id: Option<&Guid>, reflection: AnyOut) -> Status;
        fn build_arguments(
            source: WideText, entry: WideText, profile: WideText, arguments: *const WideText, argument_count: u32,
            defines: *const c_void, define_count: u32, built: AnyOut,
        ) -> Status;
        fn get_pdb_contents(pdb: In<IDxcBlob>, hash: BlobOut, container: BlobOut) -> Status;
    }

    /// Compiles HLSL.
    IDxcCompiler3, CompilerTable, CompilerMethods: IUnknown, UnknownTable, Class
    = 0x228b4687_5a6a_4730_900c_9702b2203f54 {
        fn compile(
            source: Option<&Buffer>, arguments: *const WideText, count: u32, includes: In<IUnknown>, id: Option<&Guid>,
            result: AnyOut,
        ) -> Status;
        fn disassemble(object: Option<&Buffer>, id: Option<&Guid>, result: AnyOut) -> Status;
    }

    /// Describes a pass.
    IDxcOptimizerPass, PassTable, PassMethods: IUnknown, UnknownTable, Class = 0xae2cd79f_cc22_453f_9b6b_b124e7a5204c {
        fn get_option_name(name: TextOut) -> Status;
        fn get_description(description: TextOut) -> Status;
        fn get_option_arg_count(count: Out<u32>) -> Status;
        fn get_option_arg_name(index: u32, name: TextOut) -> Status;
        fn get_option_arg_description(index: u32, description: TextOut) -> Status;
    }

    /// Runs passes.
    IDxcOptimizer, OptimizerTable, OptimizerMethods: IUnknown, UnknownTable, Class
    = 0x25740e2e_9cba_401b_9119_4fb42f39f270 {
        fn get_available_pass_count(count: Out<u32>) -> Status;
        fn get_available_pass(index: u32, pass: Out<Option<IDxcOptimizerPass>>) -> Status;
        fn run_optimizer(
            input: In<IDxcBlob>, arguments: *const WideText, count: u32, module: BlobOut, text: EncodedOut,
        ) -> Status;
    }

    /// Makes a container of a module.
    IDxcAssembler, AssemblerTable, AssemblerMethods: IUnknown, UnknownTable, Class
    = 0x091f7a26_1c1f_4948_904b_e6e3a8a771d5 {
        fn assemble_to_container(module: In<IDxcBlob>, result: ResultOut) -> Status;
    }

    /// Validates and signs.
    IDxcValidator, ValidatorTable, ValidatorMethods: IUnknown, UnknownTable, Class
    = 0xa6e82bd2_1fd7_4826_9811_2857e797f49a {
        fn validate(shader: In<IDxcBlob>, flags: ValidatorFlags, result: ResultOut) -> Status;
    }

    /// The same, with source lines from a debug module.
    IDxcValidator2, Validator2Table, Validator2Methods: IDxcValidator, ValidatorTable, ValidatorMethods
    = 0x458e1fd1_b1b2_4750_a6e1_9c10f03bed92 {
        fn validate_with_debug(
            shader: In<IDxcBlob>, flags: ValidatorFlags, debug: Option<&Buffer>, result: ResultOut,
        ) -> Status;
    }

    /// Tells a version.
    IDxcVersionInfo, VersionInfoTable, VersionInfoMethods: IUnknown, UnknownTable, Class
    = 0xb04f5b50_2059_4f12_a8ff_a1e0cde1cc7e {
        fn get_version(major: Out<u32>, minor: Out<u32>) -> Status;
        fn get_flags(flags: Out<u32>) -> Status;
    }
}

impl IDxcBlob {
    /// Its content.
    ///
    /// # Safety
    /// Nothing may write to the blob meanwhile, as validating in place does.
    pub unsafe fn bytes(&self) -> &[u8] {
        // SAFETY: a blob's memory lasts as long as the blob.
        unsafe {
            Buffer { start: self.get_buffer_pointer(), len: self.get_buffer_size(), code_page: CodePage::ANY }.bytes()
        }
    }
}

impl IDxcOperationResult {
    /// The operation's output, or its status and what it said.
    pub fn outcome(&self) -> Result<IDxcBlob, (Failure, String)> {
        let mut status = Ok(());
        // SAFETY: no parameter is a raw pointer, and the errors are copied at once.
        unsafe {
            let output =
                self.get_status((&mut status).into()).and(status).and_then(|()| receive(|out| self.get_result(out)));
            output.map_err(|failure| {
                let errors = receive(|out| self.get_error_buffer(out));
                (failure, errors.map(|it| String::from_utf8_lossy(it.bytes()).replace('\0', "")).unwrap_or_default())
            })
        }
    }
}

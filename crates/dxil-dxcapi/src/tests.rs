//! The library, called through its tables as a client calls it.

use dxil::container::{Container, Digest, FourCC};
use dxil_com::*;
use widestring::{WideCStr, WideCString};

use crate::create_instance;

const SIGNED: &[u8] = include_bytes!("../../dxil-container/tests/fixtures/tint.dxil");

fn create<I: Interface>(class: Guid) -> Result<I, Failure> {
    // SAFETY: it gives what it is asked for.
    unsafe { I::request(|id, out| create_instance(Some(&class), id, out)) }
}

fn blob(bytes: &[u8], code_page: CodePage) -> IDxcBlob {
    let utils: IDxcUtils = create(class::UTILS).unwrap();
    // SAFETY: the bytes are copied.
    let copy = receive(|out| unsafe { utils.create_blob(bytes.as_ptr().cast(), bytes.len() as u32, code_page, out) });
    copy.unwrap().cast().unwrap()
}

fn bytes(blob: &IDxcBlob) -> Vec<u8> {
    // SAFETY: they are copied at once.
    unsafe { blob.bytes() }.into()
}

fn optimize(input: &IDxcBlob, arguments: &[&str]) -> (Result<IDxcBlob, Failure>, String) {
    let optimizer: IDxcOptimizer = create(class::OPTIMIZER).unwrap();
    let strings: Vec<_> = arguments.iter().map(WideCString::from_str_truncate).collect();
    let (list, mut text): (Vec<_>, _) = (strings.iter().map(|string| string.as_ptr()).collect(), None);
    // SAFETY: the strings outlive the call.
    let module = receive(|out| unsafe {
        optimizer.run_optimizer(input.into(), list.as_ptr(), list.len() as u32, out, (&mut text).into())
    });
    (module, crate::text::of_blob(&text.unwrap()))
}

fn assemble(module: &IDxcBlob) -> Result<IDxcBlob, (Failure, String)> {
    let assembler: IDxcAssembler = create(class::ASSEMBLER).unwrap();
    // SAFETY: no parameter is a raw pointer.
    receive(|out| unsafe { assembler.assemble_to_container(module.into(), out) }).unwrap().outcome()
}

fn validate(shader: &IDxcBlob, flags: ValidatorFlags) -> Result<IDxcOperationResult, Failure> {
    let validator: IDxcValidator = create(class::VALIDATOR).unwrap();
    // SAFETY: our blobs are writable.
    receive(|out| unsafe { validator.validate(shader.into(), flags, out) })
}

fn unsigned(edit: impl FnOnce(&mut Container)) -> IDxcBlob {
    let mut container = Container { digest: Digest::UNSIGNED, ..Container::parse(SIGNED).unwrap() };
    edit(&mut container);
    blob(&container.to_bytes().unwrap(), CodePage::ANY)
}

fn all_three_steps() -> Vec<u8> {
    let (module, text) = optimize(&blob(SIGNED, CodePage::ANY), &["-hlsl-dxil-constantColor", "-dce", "-S"]);
    assert!(text.contains("!dx.rootSignature"), "{text}");
    let container = assemble(&module.unwrap()).unwrap();
    bytes(&validate(&container, ValidatorFlags::default()).unwrap().outcome().unwrap())
}

#[test]
fn many_threads_optimize_assemble_and_sign_alike() {
    let signed = all_three_steps();
    let [before, after] = [SIGNED, &signed].map(|bytes| Container::parse(bytes).unwrap());
    assert_eq!((after.digest, after.part(FourCC::RTS0)), (Digest::of_container(&signed), before.part(FourCC::RTS0)));
    assert_ne!(after.part(FourCC::DXIL), before.part(FourCC::DXIL));
    std::thread::scope(|scope| (0..8).for_each(|_| _ = scope.spawn(|| assert_eq!(all_three_steps(), signed))));
}

#[test]
fn only_what_is_valid_is_signed_in_a_copy_or_in_place() {
    let shader = unsigned(|_| {});
    assert_eq!(bytes(&validate(&shader, ValidatorFlags::default()).unwrap().outcome().unwrap()), SIGNED);
    assert_ne!(bytes(&shader), SIGNED);
    validate(&shader, ValidatorFlags::IN_PLACE).unwrap().outcome().unwrap();
    assert_eq!(bytes(&shader), SIGNED);

    let broken = unsigned(|container| container.remove(FourCC::PSV0));
    let (failure, errors) = validate(&broken, ValidatorFlags::IN_PLACE).unwrap().outcome().unwrap_err();
    assert!(failure == Failure::VERIFICATION_FAILED && errors.contains("PSV0"), "{errors}");
    assert_eq!(Container::parse(&bytes(&broken)).unwrap().digest, Digest::UNSIGNED);
    assert_eq!(validate(&shader, ValidatorFlags(5)), Err(Failure::INVALID_ARGUMENT));
}

#[test]
fn an_assembled_container_is_refused_if_it_is_invalid_or_was_changed() {
    let is_valid = |container: &IDxcBlob| validate(container, ValidatorFlags::default()).unwrap().outcome().is_ok();
    let text = dxil::disassemble(SIGNED, None).unwrap();
    assert!(!is_valid(&assemble(&blob(text.replace("dxil-ms-dx", "other").as_bytes(), CodePage::UTF8)).unwrap()));

    let container = assemble(&blob(text.as_bytes(), CodePage::UTF8)).unwrap();
    assert!(is_valid(&container));
    let name = bytes(&container).windows(4).position(|name| name == b"PSV0").unwrap();
    // SAFETY: the byte is within the blob.
    unsafe { container.get_buffer_pointer().byte_add(name).write_bytes(b'X', 1) };
    assert!(!is_valid(&container));
}

#[test]
fn a_root_signature_or_a_module_is_validated_alone() {
    let status = |shader: &IDxcBlob, flags| {
        let mut status = Ok(());
        // SAFETY: no parameter is a raw pointer.
        unsafe { validate(shader, flags).unwrap().get_status((&mut status).into()) }.and(status)
    };
    let of_signature = |edit: fn(&mut Container)| status(&unsigned(edit), ValidatorFlags::ROOT_SIGNATURE_ONLY);
    assert_eq!(of_signature(|it| it.parts.retain(|part| part.name == FourCC::RTS0)), Ok(()));
    assert_eq!(of_signature(|it| it.remove(FourCC::RTS0)), Err(Failure::MISSING_PART));
    let bind_nothing = |it: &mut Container| it.set(FourCC::RTS0, [2, 0, 24, 0, 24, 0].map(u32::to_le_bytes).concat());
    assert_eq!(of_signature(bind_nothing), Err(Failure::INCORRECT_ROOT_SIGNATURE));

    let module = blob(Container::parse(SIGNED).unwrap().code(FourCC::DXIL).unwrap().bitcode, CodePage::ANY);
    assert_eq!(status(&module, ValidatorFlags::MODULE_ONLY), Ok(()));
    assert_eq!(status(&module, ValidatorFlags::default()), Err(Failure::CONTAINER_INVALID));
}

#[test]
fn bad_input_gives_a_code_and_a_reason() {
    let (module, text) = optimize(&blob(SIGNED, CodePage::ANY), &["-dcf"]);
    assert!(module == Err(Failure::INVALID_ARGUMENT) && text.contains("did you mean `dce`"), "{text}");
    for len in (0..SIGNED.len()).step_by(97) {
        let cut = blob(&SIGNED[..len], CodePage::ANY);
        assert_eq!(optimize(&cut, &[]).0, Err(Failure::VERIFICATION_FAILED));
        assert!(assemble(&cut).unwrap_err().1.starts_with("error: "));
        assert!(validate(&cut, ValidatorFlags::IN_PLACE).unwrap().outcome().is_err());
    }
    assert_eq!(create::<IDxcCompiler3>(class::COMPILER), Err(Failure::NO_CLASS));
    assert_eq!(create::<IDxcOptimizer>(class::VALIDATOR), Err(Failure::NO_INTERFACE));
}

#[test]
fn text_assembles_alike_in_any_encoding() {
    let text = format!("\u{feff}{}", dxil::disassemble(SIGNED, None).unwrap());
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let utf32: Vec<u8> = text.chars().map(u32::from).flat_map(u32::to_le_bytes).collect();
    let container = |text: &[u8], code_page| bytes(&assemble(&blob(text, code_page)).unwrap());
    let expected = container(text.as_bytes(), CodePage::UTF8);
    for (text, code_page) in [(&utf16, CodePage::ANY), (&utf16, CodePage::UTF16), (&utf32, CodePage::UTF32)] {
        assert_eq!(container(text, code_page), expected);
    }
}

#[test]
fn blobs_convert_and_outlive_their_wholes() {
    let library: IDxcLibrary = create(class::UTILS).unwrap();
    let narrow = blob("größe".as_bytes(), CodePage::UTF8);
    assert_eq!(narrow.cast::<IDxcBlobWide>(), Err(Failure::NO_INTERFACE));
    // SAFETY: the string is read while its blob lives.
    unsafe {
        let wide = receive(|out| library.get_blob_as_wide((&narrow).into(), out)).unwrap();
        assert_eq!(WideCStr::from_ptr_str(wide.get_string_pointer()).to_string_lossy(), "größe");
        let again = receive(|out| library.get_blob_as_utf8((&**wide).into(), out)).unwrap();
        assert_eq!((wide.get_string_length(), again.get_string_length(), bytes(&again)), (5, 7, bytes(&narrow)));

        let piece = |offset| {
            receive(|out| library.create_blob_from_blob((&blob(b"abcd", CodePage::ANY)).into(), offset, 2, out))
        };
        assert_eq!((bytes(&piece(2).unwrap()), piece(3)), (b"cd".into(), Err(Failure::INVALID_ARGUMENT)));
    }
    assert_eq!(library.cast::<IUnknown>(), library.cast::<IDxcUtils>().unwrap().cast());
}

#[test]
fn empty_text_has_size_zero_and_is_still_a_string() {
    let (optimizer, mut text): (IDxcOptimizer, _) = (create(class::OPTIMIZER).unwrap(), None);
    let (shader, result) = (unsigned(|_| {}), validate(&unsigned(|_| {}), ValidatorFlags::default()).unwrap());
    // SAFETY: there are no arguments, and each string is read while its blob lives.
    unsafe {
        receive(|out| optimizer.run_optimizer((&shader).into(), std::ptr::null(), 0, out, (&mut text).into())).unwrap();
        let errors = receive(|out| result.get_error_buffer(out)).unwrap();
        let made = [&b""[..], b"\0", b"\xEF\xBB\xBF"].map(|bytes| blob(bytes, CodePage::UTF8).cast());
        for empty in made.into_iter().chain([errors.cast(), text.unwrap().cast()]) {
            let empty: IDxcBlobUtf8 = empty.unwrap();
            assert_eq!((empty.get_buffer_size(), empty.get_string_length(), *empty.get_string_pointer()), (0, 0, 0));
        }
        let wide: IDxcBlobWide = blob(b"", CodePage::WIDE).cast().unwrap();
        assert_eq!((wide.get_buffer_size(), wide.get_string_length(), *wide.get_string_pointer()), (0, 0, 0));
    }
    assert_eq!(bytes(&blob(b"\0", CodePage::ANY)), [0]);
}

#[test]
fn a_wave_size_on_any_pass_holds_for_the_run() {
    let shader = blob(include_bytes!("../../dxil/tests/lowering/entry/missing_wave_size.hl.bc"), CodePage::ANY);
    assert_eq!(optimize(&shader, &["-scalarrepl-param-hlsl", "-dxilgen"]).0, Err(Failure::OPTIMIZATION_FAILED));
    for last in ["-dxilgen,WaveSize=64", "-dce,WaveSize=64", "--wave-size=64"] {
        let (module, text) = optimize(&shader, &["-scalarrepl-param-hlsl", last]);
        let program = dxil::load(&bytes(&module.expect(&text)), Default::default()).unwrap();
        assert_eq!(program.shader().facts.entry_points[0].wave_size.map(|size| size.min), Some(64), "{last}");
    }
}

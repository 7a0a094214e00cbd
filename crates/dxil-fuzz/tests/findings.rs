//! What damaged input has brought to light, each with its right answer.

use dxil::container::parts::Code;
use dxil::container::{Container, Digest, FourCC};
use dxil::{Error, Level};

#[test]
fn a_damaged_debug_module_is_not_called_our_bug() {
    let sound = Container::parse(include_bytes!("../../dxil/tests/fixtures/debug/loops.od.dxil")).unwrap();
    let listing = dxil::text::print(&sound.module(FourCC::ILDB).unwrap()).replace("dx.types.Handle", "dx.typos.Handle");
    let bitcode = dxil::bitcode::write(&dxil::text::parse(&listing).unwrap());
    let mut damaged = Container { digest: Digest::default(), ..sound.clone() };
    damaged.set(FourCC::ILDB, Code { bitcode: &bitcode, ..sound.code(FourCC::ILDB).unwrap() }.to_bytes());
    let error = dxil::optimize(&damaged.to_bytes().unwrap(), &Level::O3.into()).unwrap_err();
    assert!(matches!(error, Error::DamagedDebugInfo(_)), "{error}");
}

#[test]
fn an_undeclared_range_is_not_listed() {
    let listing = dxil::disassemble(include_bytes!("../../dxil/tests/fixtures/debug/loops.o3.dxil"), None).unwrap();
    let second_range =
        listing.replace("@dx.op.createHandle(i32 57, i8 1, i32 0,", "@dx.op.createHandle(i32 57, i8 1, i32 1,");
    assert_ne!(listing, second_range);
    let (pass, mut text) = ("-hlsl-dxil-pix-shader-access-instrumentation,config=U0:1:2i0;.0;0;0.", String::new());
    dxil::dxopt::run(second_range.as_bytes(), &[pass], &mut text).unwrap();
    assert!(text.starts_with("DynamicallyIndexedBindPoints=."), "{text}");
}

#[test]
fn flattening_unoptimized_code_selects_no_undef() {
    let listing = dxil::disassemble(include_bytes!("../../dxil/tests/fixtures/debug/loops.od.dxil"), None).unwrap();
    let diamond = "%thread = call i32 @dx.op.groupId.i32(i32 94, i32 0)
        %first = icmp eq i32 %thread, 0
        br i1 %first, label %set, label %unset
        set: br label %join
        unset: br label %join
        join: %maybe = phi i32 [ %thread, %set ], [ undef, %unset ]
        ret void";
    let text = listing.replace("ret void", diamond) + "declare i32 @dx.op.groupId.i32(i32, i32) nounwind readnone";
    let result = dxil::optimize(text.as_bytes(), &"simplifycfg".parse().unwrap()).unwrap();
    assert!(dxil::disassemble(&result, None).unwrap().contains("select i1 %first, i32 %thread, i32 0"));
}

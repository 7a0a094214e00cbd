//! Each `.bc` file in `exact/` is DXC's, and has to come out as it went in. A `.ll` file beside one is its source.

use std::fs;
use std::path::{Path, PathBuf};

use dxil_bitcode::{Cause, read, write};
use dxil_ir::{AttributeKind, Function, Type};

fn exact_files() -> Vec<(PathBuf, Vec<u8>)> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/exact")).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "bc"));
    paths.sort();
    assert!(!paths.is_empty());
    paths.into_iter().map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

#[test]
fn dxcs_bytes_are_reproduced() {
    for (path, bytes) in exact_files() {
        assert!(write(&read(&bytes).unwrap()) == bytes, "{}", path.display());
    }
}

#[test]
fn bitcode_means_what_its_source_says() {
    let source = dxil_text::parse(include_str!("exact/rare_constructs.ll")).unwrap();
    let module = read(include_bytes!("exact/rare_constructs.bc")).unwrap();
    assert_eq!(dxil_text::print(&module), dxil_text::print(&source));
}

#[test]
fn handles_and_unused_entries_change_no_byte() {
    let bytes = include_bytes!("exact/rare_constructs.bc");
    // The parser meets types, constants and nodes in another order than the reader.
    let mut module = dxil_text::parse(include_str!("exact/rare_constructs.ll")).unwrap();
    let original = read(bytes).unwrap().cx.metadata;
    original.attachment_kinds().for_each(|kind| _ = module.cx.metadata.attachment_kind(original.attachment_name(kind)));

    let cx = &mut module.cx;
    let (ty, number) = (cx.types.function(Type::F64, &[Type::I16]), cx.u32(12345));
    let unused = [Some(cx.metadata.value(number)), Some(cx.metadata.string("unused"))];
    cx.metadata.tuple(&unused);
    cx.attributes.of_function(&[AttributeKind::Cold]);
    let function = cx.add_function(Function::new("removed", ty));
    module.remove_symbols(&[], &[function]);
    assert!(write(&module) == bytes);
}

#[test]
fn use_list_orders_are_all_that_is_dropped() {
    let bytes = include_bytes!("use_lists.bc");
    let module = read(bytes).unwrap();
    let written = write(&module);
    let again = read(&written).unwrap();
    assert!(written.len() < bytes.len());
    assert_eq!(dxil_text::print(&again), dxil_text::print(&module));
    assert!(write(&again) == written);
}

#[test]
fn every_truncation_is_reported() {
    let bytes = include_bytes!("exact/rare_constructs.bc");
    for len in 0..bytes.len() {
        let error = read(&bytes[..len]).unwrap_err();
        assert!(error.offset <= len, "{error}, of {len}");
        assert_eq!(error.cause, if len < 4 { Cause::NotBitcode } else { Cause::Truncated }, "{len} bytes");
    }
}

#[test]
fn damage_gives_an_error_or_a_module_that_can_be_written() {
    let (mut random, mut refused, mut rewritten) = (fastrand::Rng::with_seed(1), 0, 0);
    for (path, bytes) in exact_files() {
        for _ in 0..500 {
            let (mut damaged, bit) = (bytes.clone(), random.usize(..bytes.len() * 8));
            damaged[bit / 8] ^= 1 << (bit % 8);
            match read(&damaged) {
                Err(error) => {
                    assert!(error.offset <= bytes.len(), "{error}");
                    refused += 1;
                }
                Ok(module) if dxil_ir::verify(&module).is_ok() => {
                    read(&write(&module)).unwrap_or_else(|error| panic!("{}, bit {bit}: {error}", path.display()));
                    rewritten += 1;
                }
                Ok(_) => {}
            }
        }
    }
    assert!(refused > 500 && rewritten > 100, "{refused} refused, {rewritten} rewritten");
}

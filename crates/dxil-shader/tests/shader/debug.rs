//! The debug view shows the source as it was written.

use dxil_container::FourCC;
use dxil_ir::metadata::{MetaKind, Node, NodeKind};
use dxil_ir::{Context, Location};
use dxil_shader::debug::{BitPiece, DebugInfo, Encoding, SourceFile, SourceType, TypeShape};
use dxil_shader::{DxCall, DxOp, Shader};

use crate::{fixture, shader};

#[test]
fn an_inlined_instruction_leads_back_to_the_entry_point() {
    let pixel = shader("pixel", FourCC::ILDB);
    let (info, (main, body)) = (pixel.debug_info(), pixel.module.bodies.iter().next().unwrap());
    let is_saturate = |&inst: &_| DxCall::of(&pixel.module.cx, body, inst).is_some_and(|it| it.op == DxOp::Saturate);
    let location = body.location(body.all_insts().find(is_saturate).unwrap()).unwrap();

    let chain: Vec<_> = info.inlining_chain(location).collect();
    let shown: Vec<_> = chain.iter().map(|call| format!("{} at {call}", call.function.unwrap().name)).collect();
    assert_eq!(shown, ["lambert at ./lighting.hlsli:4:10", "shade at pixel.hlsl:12:10", "main at pixel.hlsl:22:39"]);
    assert_eq!(chain[2].function.unwrap().func, Some(main));
    assert!(info.source_line(chain[0]).unwrap().starts_with("  return saturate("));
    assert_eq!(info.functions().count(), 3);
}

#[test]
fn sources_and_options() {
    let pixel = shader("pixel", FourCC::ILDB);
    let info = pixel.debug_info();
    assert_eq!(info.source(".\\lighting.hlsli").unwrap().text, fixture("lighting.hlsli"));
    assert_eq!((info.main_file(), info.sources().count()), (Some("pixel.hlsl"), 2));
    assert!(info.defines().any(|define| define == "GAIN=2"));
    assert!(info.arguments().any(|argument| argument == "ps_6_0"));

    let stripped = shader("pixel", FourCC::DXIL);
    assert!(info.is_present() && !stripped.debug_info().is_present());
    assert_eq!(stripped.debug_info().sources().count(), 0);
}

#[test]
fn lines_are_the_same_however_the_file_was_saved() {
    let file = SourceFile { name: "a.hlsl", text: b"\xef\xbb\xbfone\r\n\r\ncaf\xe9" };
    assert_eq!(file.lines().collect::<Vec<_>>(), ["one", "", "caf\u{fffd}"]);
    assert_eq!([0, 4].map(|number| file.line(number)), [None, None]);
}

fn describe(ty: SourceType<'_>) -> String {
    match ty.shape() {
        TypeShape::Scalar(encoding) => format!("{encoding}{}", ty.size()),
        TypeShape::Array { element, dimensions } => format!("{}{dimensions:?}", describe(element)),
        TypeShape::Struct(members) => {
            let members = members.iter().map(|it| format!("{}@{}: {}", it.name, it.bits.offset, describe(it.ty)));
            format!("{{{}}}", members.collect::<Vec<_>>().join(", "))
        }
        TypeShape::Opaque => "?".to_owned(),
    }
}

#[test]
fn variables_and_their_types() {
    let Shader { module, .. } = shader("pixel", FourCC::ILDB);
    let (info, (_, body)) = (DebugInfo::new(&module.cx), module.bodies.iter().next().unwrap());
    let records = body.all_insts_with_debug().filter_map(|inst| body.debug_record(inst));
    let locals: Vec<_> = records.map(|it| (info.variable(it.variable).unwrap(), info.piece(it.expression))).collect();
    let named = |name| locals.iter().filter(move |(variable, _)| variable.name == name);

    let (id, piece) = named("id").next().unwrap();
    assert_eq!((id.file, id.line, id.parameter.map(u32::from), *piece), ("pixel.hlsl", 17, Some(3), None));
    assert!(matches!(id.ty.unwrap().shape(), TypeShape::Scalar(Encoding::Unsigned)));
    assert_eq!(info.enclosing_function(id.scope.unwrap()).unwrap().name, "main");
    assert!(
        named("uv")
            .any(|(uv, piece)| uv.ty.unwrap().name() == "float2" && *piece == Some(BitPiece { offset: 32, size: 32 }))
    );

    let global = |name| info.global_variables().find(|variable| variable.name == name).unwrap();
    assert_eq!(
        describe(global("sun").ty.unwrap()),
        "{direction@0: {x@0: float32, y@32: float32, z@64: float32}, weights@96: float32[Some(2), Some(3)]}"
    );
    assert_eq!(module.cx.as_global(global("spare").storage.unwrap()), module.cx.globals.variable_named("spare"));
}

#[test]
fn a_cycle_of_scopes_ends() {
    let mut cx = Context::default();
    let scope = cx.metadata.reserve();
    let block = Node { kind: NodeKind::LexicalBlock, distinct: true, operands: &[None, Some(scope)], numbers: &[1, 1] };
    cx.metadata.define(scope, MetaKind::Node(block));
    let position = DebugInfo::new(&cx).position(Location { line: 3, column: 0, scope, inlined_at: None });
    assert_eq!((&*position.to_string(), position.function), ("<unknown>:3", None));
}

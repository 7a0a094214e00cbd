//! Debug information for a finished shader: a place for each instruction, and variables in values and in memory.

use dxil_ir::metadata::dwarf::Tag;
use dxil_ir::metadata::{Field, NamedMetadata, NodeKind};
use dxil_ir::{DebugKind, DebugRecord, Location, Meta, Metadata, Module, Op, Type};
use dxil_shader::Shader;
use dxil_shader::debug::BitPiece;

use crate::dice::{Dice, Purpose};

pub(crate) fn with_debug_info(mut shader: Shader, seed: u64) -> Shader {
    let (dice, Module { cx, bodies }) = (Dice::new(seed, Purpose::Debug), &mut shader.module);
    let whole = BitPiece::expression(None, &mut cx.metadata);
    // The first stands for a function that was optimized away.
    let mut functions = vec![Some(cx.metadata.node(NodeKind::Subprogram, &[], &[]))];
    for (func, body) in bodies.iter_mut() {
        let function = cx.metadata.value(cx.globals.function_address(func));
        let scope = cx.metadata.node(NodeKind::Subprogram, &[(Field::Function, Some(function))], &[]);
        functions.push(Some(scope));
        for (inst, line) in body.all_insts().collect::<Vec<_>>().into_iter().zip(1..) {
            let location = Some(Location { line: 1 + line / 4, column: 1 + line % 4, scope, inlined_at: None });
            body.set_location(inst, location);
            let (kind, ty) = match body[inst].op {
                Op::Alloca(_) => (DebugKind::Declare, cx.types.pointee(body[inst].ty).unwrap_or(Type::VOID)),
                _ if cx.types.scalar(body[inst].ty).is_some() && dice.one_in(3) => (DebugKind::Value, body[inst].ty),
                _ => continue,
            };
            let size = [(Field::Tag, Tag::BaseType.code().into()), (Field::Size, 8 * cx.layout.size(&cx.types, ty))];
            let ty = cx.metadata.node(NodeKind::BasicType, &[], &size);
            // Values share few variables, so that records overwrite each other.
            let declared_at = if kind == DebugKind::Value { dice.below(2) } else { line };
            let numbers = [(Field::Tag, Tag::AutoVariable.code().into()), (Field::Line, declared_at.into())];
            let operands = [(Field::Scope, Some(scope)), (Field::Type, Some(ty))];
            let variable = cx.metadata.node(NodeKind::LocalVariable, &operands, &numbers);
            let at = if body[inst].op == Op::Phi { body.after_phis(body.block_of(inst)) } else { body.after(inst) };
            let record = DebugRecord { kind, value: inst.into(), variable, expression: whole };
            body.insert_debug_record(cx, at, record, location);
        }
    }
    add_compile_unit(&mut cx.metadata, &functions);
    shader
}

fn add_compile_unit(metadata: &mut Metadata, functions: &[Option<Meta>]) {
    let (name, functions) = (metadata.string("generated.hlsl"), metadata.tuple(functions));
    let file = metadata.node(NodeKind::File, &[(Field::Filename, Some(name))], &[]);
    let unit =
        metadata.node(NodeKind::CompileUnit, &[(Field::File, Some(file)), (Field::Subprograms, Some(functions))], &[]);
    metadata.named.push(NamedMetadata { name: "llvm.dbg.cu".into(), nodes: vec![unit] });
}

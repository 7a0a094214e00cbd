//! Which registers are which parts of the source's variables.

use dxil_ir::{DebugKind, Inst};
use dxil_shader::Shader;
use dxil_shader::debug::{DebugInfo, Encoding, MemoryLayout};
use serde::{Deserialize, Serialize};

use super::annotate::{Annotations, Registers};
use super::leaves::{Leaf, named_leaves, span};

/// The most scalars of one array that get names.
const MAX_NAMED: u32 = 1 << 16;

/// A scalar of a source variable, and the register that holds it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variable {
    /// The register.
    pub register: u32,
    /// As the source would name it, such as `light.color.x`. `m#2` is the third scalar that a matrix stores.
    pub name: String,
    /// How its bits are read.
    pub reading: Reading,
    /// Where they start in the register, which bit-fields may share.
    pub shift: u8,
    /// How many there are.
    pub bits: u8,
}

/// How the bits of a scalar are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "HLSL's types, of any width")]
pub enum Reading {
    Bool,
    Int,
    Uint,
    Float,
}

/// The variables of an annotated shader, in the order of their registers.
pub(super) fn of(Shader { module, .. }: &mut Shader) -> Vec<Variable> {
    let annotations = Annotations::new(&mut module.cx);
    let (cx, info, mut variables) = (&module.cx, DebugInfo::new(&module.cx), Vec::new());
    for (_, body) in module.bodies.iter() {
        let declared = |inst: Inst| {
            let record = body.debug_record(inst).filter(|record| record.kind == DebugKind::Declare)?;
            let Registers { base, count } = annotations.memory(cx, body[record.value.as_inst()?])?;
            let (variable, piece) = (info.variable(record.variable)?, info.piece(record.expression));
            let (ty, layout) = (variable.ty?, MemoryLayout::of(cx, body[inst].extras, piece));
            let leaves = if layout.dimensions.is_empty() {
                named_leaves(ty, piece.map_or(0..ty.size(), span))
            } else {
                let width = piece.map_or(1, |piece| piece.size.min(layout.dimensions[layout.dimensions.len() - 1][0]));
                let starts = (0..count.min(MAX_NAMED)).map_while(|element| layout.offset(element.into(), width));
                starts.flat_map(|start| named_leaves(ty, start..start.saturating_add(width))).collect()
            };
            let name = variable.name.strip_prefix("global.").unwrap_or(variable.name);
            let units = leaves.chunk_by(|a, b| a.unit() == b.unit()).zip(base..base.saturating_add(count));
            let scalars = units.flat_map(|(unit, register)| unit.iter().map(move |leaf| (leaf, register)));
            Some(scalars.map(|(leaf, register)| Variable::new(name, leaf, register, layout.start)).collect::<Vec<_>>())
        };
        variables.extend(body.all_insts_with_debug().filter_map(declared).flatten());
    }
    variables.sort_by_key(|variable| variable.register);
    variables.dedup();
    variables
}

impl Variable {
    /// The memory that `register` is part of starts at bit `start` of the variable.
    fn new(name: &str, leaf: &Leaf, register: u32, start: u64) -> Self {
        let reading = match leaf.encoding {
            Encoding::Boolean => Reading::Bool,
            Encoding::Float => Reading::Float,
            _ if leaf.is_signed() => Reading::Int,
            _ => Reading::Uint,
        };
        let shift = leaf.bits.offset.saturating_sub(leaf.unit().max(start)) as u8;
        Self { register, name: format!("{name}{}", leaf.path), reading, shift, bits: leaf.bits.size as u8 }
    }
}

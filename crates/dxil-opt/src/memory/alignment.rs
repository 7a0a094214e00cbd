//! Telling each load and store the alignment that follows from what is stated of its base: by a variable's or
//! parameter's `align`, or by an assumption.
//!
//! ```text
//! %bits = ptrtoint float* %p to i32
//! %low = and i32 %bits, 15
//! %aligned = icmp eq i32 %low, 0
//! call void @llvm.assume(i1 %aligned)
//! %x = load float, float* (%p + 4 * i + 2), align 4      =>      %x = load float, float* (%p + 4 * i + 2), align 8
//! ```

use dxil_analysis::{FunctionUnit, Group, Pass, Ranges, Run};
use dxil_ir::{
    Access, Align, Attribute, AttributeKind, AttributeSlot, BinaryOp, Body, CastOp, Context, Inst, InstData, Op,
    Predicate, Value, ValueKind,
};
use rustc_hash::FxHashMap;

use super::indexing::gep_operands;

pub(crate) static ALIGNMENT_FROM_ASSUMPTIONS: Pass = Pass {
    name: "alignment-from-assumptions",
    group: Group::Catalogue,
    summary: "Raises the alignment of loads and stores to what is declared or assumed of their base",
    options: &[],
    run: Run::Function(raise_alignments),
};

fn raise_alignments(unit: &mut FunctionUnit<'_>) {
    let dominators = unit.analyses.dominators(unit.body);
    // The assumptions that the walk has passed, of each pointer.
    let mut assumed = FxHashMap::<Value, Vec<(Inst, u32)>>::default();
    for &block in dominators.pre_order() {
        for inst in unit.body.insts(block).collect::<Vec<_>>() {
            let (cx, body) = (&*unit.cx, &*unit.body);
            if let Some((pointer, zeros)) = assumption(cx, body, inst) {
                assumed.entry(pointer).or_default().push((inst, zeros));
            }
            let (Op::Load(access) | Op::Store(access)) = body[inst].op else { continue };
            let pointer = body.operands(inst)[0];
            let known = known_zeros(unit, pointer, |pointer| {
                let holds = |&&(assume, _): &&(Inst, u32)| dominators.dominates(body.block_of(assume), block);
                assumed.get(&pointer).into_iter().flatten().filter(holds).map(|&(_, zeros)| zeros).max()
            });
            let natural = || cx.types.pointee(cx.type_of(body, pointer)).map_or(1, |ty| cx.layout.align(&cx.types, ty));
            let stated = access.align.bytes().map_or_else(natural, u64::from);
            if let Some(align) =
                Align::from_bytes(1 << known.min(u32::BITS)).filter(|_| known > stated.trailing_zeros())
            {
                let access = Access { align, ..access };
                let op = if matches!(body[inst].op, Op::Load(_)) { Op::Load(access) } else { Op::Store(access) };
                unit.body.set_data(inst, InstData { op, ..unit.body[inst] });
            }
        }
    }
}

/// The pointer that `inst` assumes to be aligned, and how many of its low bits are zero.
fn assumption(cx: &Context, body: &Body, inst: Inst) -> Option<(Value, u32)> {
    let (Op::Call(callee), &[condition]) = body.definition(inst.into())? else { return None };
    let (Op::Compare(Predicate::Eq), &[low, zero]) = body.definition(condition)? else { return None };
    let (Op::Binary(BinaryOp::And), &[bits, mask]) = body.definition(low)? else { return None };
    let (Op::Cast(CastOp::PtrToInt), &[pointer]) = body.definition(bits)? else { return None };
    (cx.globals[callee].name() == "llvm.assume" && cx.bits(zero) == Some(0))
        .then_some((pointer, cx.bits(mask)?.trailing_ones()))
}

/// How many low bits of `pointer` are zero.
fn known_zeros(unit: &FunctionUnit<'_>, mut pointer: Value, assumed: impl Fn(Value) -> Option<u32>) -> u32 {
    let (mut best, mut of_offset) = (0, u32::MAX);
    loop {
        best = best.max(of_offset.min(assumed(pointer).max(declared_zeros(unit, pointer)).unwrap_or(0)));
        let Some(operands) = gep_operands(unit.cx, unit.body, pointer) else { return best };
        of_offset = of_offset.min(offset_zeros(unit, &operands).unwrap_or(0));
        pointer = operands[0];
    }
}

fn declared_zeros(FunctionUnit { cx, body, func, .. }: &FunctionUnit<'_>, pointer: Value) -> Option<u32> {
    let bytes = match pointer.kind() {
        ValueKind::Inst(inst) if let Op::Alloca(align) = body[inst].op => align.bytes()?.into(),
        ValueKind::Arg(arg) => {
            let mut attributes =
                cx.attributes.at(cx.globals[*func].attributes, AttributeSlot::Param(arg.index() as u32));
            attributes.find_map(|it| {
                if let Attribute::Int(AttributeKind::Alignment, bytes) = it { Some(*bytes) } else { None }
            })?
        }
        _ => cx.globals[cx.as_global(pointer)?].symbol.align.bytes()?.into(),
    };
    Some(bytes.trailing_zeros())
}

/// How many low bits are zero in the bytes that a `getelementptr` adds.
fn offset_zeros(FunctionUnit { cx, body, .. }: &FunctionUnit<'_>, operands: &[Value]) -> Option<u32> {
    let (mut ty, mut zeros) = (cx.type_of(body, operands[0]), u32::MAX);
    for &index in &operands[1..] {
        let field = cx.bits(index).filter(|_| cx.types.as_struct(ty).is_some());
        let member = cx.types.pointee(ty).or_else(|| cx.types.member(ty, field.unwrap_or(0)))?;
        zeros = zeros.min(match field {
            Some(field) => cx.layout.member_offset(&cx.types, ty, field).trailing_zeros(),
            None => {
                let range = Ranges { cx, body, threads: None }.of(index, cx.types.scalar(cx.type_of(body, index))?);
                range.possible_bits.trailing_zeros() + cx.layout.size(&cx.types, member).trailing_zeros()
            }
        });
        ty = member;
    }
    Some(zeros)
}

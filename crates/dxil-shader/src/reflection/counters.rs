//! The instruction counts that Direct3D's reflection reports in `D3D12_SHADER_DESC`.

use dxil_ir::{BinaryOp, Body, CastOp, ConstKind, Context, Inst, Linkage, Module, Op, Type, TypeKind, Value, Variable};

use crate::{DxCall, DxOp, spaces};

macro_rules! counters {
    ($($counter:ident $name:literal,)*) => {
        #[derive(Clone, Copy)]
        enum Counter { $($counter,)* }

        const NAMES: &[&str] = &[$($name,)*];
    };
}

counters! {
    LocalArrayBytes "array_local_bytes",
    LocalArrayAccesses "array_local_ldst",
    StaticArrayBytes "array_static_bytes",
    StaticArrayAccesses "array_static_ldst",
    SharedArrayBytes "array_tgsm_bytes",
    SharedArrayAccesses "array_tgsm_ldst",
    Atomics "atomic",
    Barriers "barrier",
    Branches "branches",
    Fences "fence",
    Floats "floats",
    Cuts "gs_cut",
    Emits "gs_emit",
    Instructions "insts",
    Ints "ints",
    SignatureLoads "sig_ld",
    SignatureStores "sig_st",
    BiasedSamples "tex_bias",
    Comparisons "tex_cmp",
    GradientSamples "tex_grad",
    Loads "tex_load",
    Samples "tex_norm",
    Stores "tex_store",
    Uints "uints",
}

use Counter::*;

/// The counters that are not zero, by name.
pub(super) fn count(Module { cx, bodies }: &Module) -> Vec<(String, u32)> {
    let mut counts = [0_u32; NAMES.len()];
    let mut add = |counter: Counter, amount: u64| {
        counts[counter as usize] = counts[counter as usize].wrapping_add(amount as u32);
    };
    let array_bytes = |ty| if is_array(cx, ty) { cx.size_of(ty) } else { 0 };
    for variable in cx.globals.variables().map(|variable| &cx.globals[variable]) {
        if let Some((bytes, _)) = of_variable(variable) {
            add(bytes, array_bytes(variable.ty()));
        }
    }
    for (_, body) in bodies.iter() {
        add(Instructions, body.instruction_count() as u64);
        for inst in body.all_insts() {
            match body[inst].op {
                Op::Alloca(_) => add(LocalArrayBytes, cx.types.pointee(body[inst].ty).map_or(0, array_bytes)),
                Op::Load(_) | Op::Store(_) => of_access(cx, body, inst).into_iter().for_each(|it| add(it, 1)),
                Op::Call(_) => {
                    let counters = DxCall::of(cx, body, inst).map_or(&[][..], |call| of_operation(call.op));
                    counters.iter().for_each(|&it| add(it, 1));
                }
                op => of_instruction(op).into_iter().for_each(|it| add(it, 1)),
            }
        }
    }
    NAMES.iter().zip(counts).filter(|&(_, count)| count != 0).map(|(&name, count)| (name.to_owned(), count)).collect()
}

fn is_array(cx: &Context, ty: Type) -> bool {
    matches!(cx.types[ty], TypeKind::Array { .. })
}

/// The counters of the variable's bytes and of accesses to it, should it be an array.
fn of_variable(variable: &Variable) -> Option<(Counter, Counter)> {
    match variable.space() {
        spaces::GROUP_SHARED => Some((SharedArrayBytes, SharedArrayAccesses)),
        spaces::THREAD if !variable.constant && variable.symbol.linkage == Linkage::Internal => {
            Some((StaticArrayBytes, StaticArrayAccesses))
        }
        _ => None,
    }
}

fn of_access(cx: &Context, body: &Body, access: Inst) -> Option<Counter> {
    let base = |&pointer: &Value| {
        let (op, base) = match (body.definition(pointer), cx.const_kind(pointer)) {
            (Some((op, &[base, ..])), _) => (op, base),
            (_, Some(ConstKind::Expr(expr))) => (expr.op, (*expr.operands.first()?).into()),
            _ => return None,
        };
        matches!(op, Op::Gep | Op::Cast(CastOp::Bitcast | CastOp::AddrSpaceCast)).then_some(base)
    };
    // Unreachable code may derive a pointer from itself.
    let steps = body.inst_bound() + dxil_ir::limits::NESTING as usize;
    let root = std::iter::successors(body.operands(access).first().copied(), base).take(steps).last()?;
    cx.types.pointee(cx.type_of(body, root)).filter(|&ty| is_array(cx, ty))?;
    match body.definition(root) {
        Some((Op::Alloca(_), _)) => Some(LocalArrayAccesses),
        _ => Some(of_variable(&cx.globals[cx.as_global(root)?])?.1),
    }
}

fn of_instruction(op: Op) -> Option<Counter> {
    use BinaryOp::*;
    use CastOp::*;
    Some(match op {
        Op::Binary(Add | Sub | Mul | SDiv | SRem | AShr) | Op::Cast(Trunc | SExt) => Ints,
        Op::Binary(UDiv | URem | Shl | LShr | And | Or | Xor) | Op::Cast(ZExt) => Uints,
        Op::Binary(_) | Op::Cast(FpToUi | FpToSi | UiToFp | SiToFp | FpTrunc | FpExt) => Floats,
        Op::Compare(predicate) if predicate.is_float() => Floats,
        Op::Compare(_) => Ints,
        Op::AtomicRmw(..) | Op::CmpXchg { .. } => Atomics,
        Op::Fence(_) => Fences,
        Op::CondBr => Branches,
        _ => return None,
    })
}

fn of_operation(op: DxOp) -> &'static [Counter] {
    use DxOp::*;
    match op {
        _ if (FAbs..=RoundZ).contains(&op) => &[Floats],
        FMax | FMin | Fma | Dot2 | Dot3 | Dot4 | Dot2AddHalf | FDot => &[Floats],
        IMax | IMin | IMul | IMad | Ibfe | Dot4AddI8Packed => &[Ints],
        Bfrev | Countbits | FirstbitLo | FirstbitHi | FirstbitSHi | UMax | UMin | UMul | UDiv | UAddc | USubb => {
            &[Uints]
        }
        UMad | Msad | Ubfe | Bfi | Dot4AddU8Packed => &[Uints],
        VectorReduceAnd | VectorReduceOr => &[Ints, Uints],
        BufferUpdateCounter | AtomicBinOp | AtomicCompareExchange => &[Atomics],
        Barrier | BarrierByMemoryType | BarrierByMemoryHandle | BarrierByNodeRecordHandle => &[Barriers],
        EmitStream => &[Emits],
        CutStream => &[Cuts],
        EmitThenCutStream => &[Emits, Cuts],
        LoadInput | LoadOutputControlPoint | LoadPatchConstant => &[SignatureLoads],
        StoreOutput | StorePatchConstant | StoreVertexOutput | StorePrimitiveOutput => &[SignatureStores],
        Sample | SampleLevel | TextureGather | TextureGatherRaw => &[Samples],
        SampleBias => &[BiasedSamples],
        SampleGrad => &[GradientSamples],
        SampleCmp | SampleCmpLevelZero | SampleCmpLevel | SampleCmpGrad | SampleCmpBias | TextureGatherCmp => {
            &[Comparisons]
        }
        TextureLoad | BufferLoad | RawBufferLoad | RawBufferVectorLoad => &[Loads],
        TextureStore | TextureStoreSample | BufferStore | RawBufferStore | RawBufferVectorStore => &[Stores],
        _ if (WriteSamplerFeedback..=WriteSamplerFeedbackGrad).contains(&op) => &[Stores],
        _ => &[],
    }
}

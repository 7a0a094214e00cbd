//! The instruction counts that reflection reports.

use dxil_analysis::pointer_base;
use dxil_ir::{BinaryOp, Body, CastOp, Context, Linkage, Op, Type, TypeKind, Value, Variable, coded_enum};
use dxil_shader::{DxCall, DxOp, Shader, spaces};

coded_enum! {
    enum Counter {
        LocalBytes = 0 "array_local_bytes",
        LocalAccesses = 1 "array_local_ldst",
        StaticBytes = 2 "array_static_bytes",
        StaticAccesses = 3 "array_static_ldst",
        SharedBytes = 4 "array_tgsm_bytes",
        SharedAccesses = 5 "array_tgsm_ldst",
        Atomic = 6 "atomic",
        Barriers = 7 "barrier",
        Branches = 8 "branches",
        Fences = 9 "fence",
        Floats = 10 "floats",
        Cuts = 11 "gs_cut",
        Emits = 12 "gs_emit",
        Instructions = 13 "insts",
        Ints = 14 "ints",
        SignatureLoads = 15 "sig_ld",
        SignatureStores = 16 "sig_st",
        TextureBias = 17 "tex_bias",
        TextureCompare = 18 "tex_cmp",
        TextureGradient = 19 "tex_grad",
        ResourceLoads = 20 "tex_load",
        TextureNormal = 21 "tex_norm",
        ResourceStores = 22 "tex_store",
        Uints = 23 "uints",
    }
}

/// The counters that are not zero, by name, as `dx.counters` lists them.
pub fn counters(Shader { module, .. }: &Shader) -> Vec<(String, u32)> {
    let cx = &module.cx;
    let mut counts = [0u64; Counter::ALL.len()];
    let mut add =
        |counter: Counter, amount: u64| counts[counter as usize] = counts[counter as usize].wrapping_add(amount);
    add(Counter::Instructions, module.instruction_count() as u64);
    for variable in cx.globals.variables().map(|variable| &cx.globals[variable]) {
        if let Some((bytes, _)) = of_variable(cx, variable) {
            add(bytes, cx.layout.size(&cx.types, variable.ty()));
        }
    }
    for (_, body) in module.bodies.iter() {
        for inst in body.all_insts() {
            let counter = match body[inst].op {
                Op::Call(_) => {
                    let counters = DxCall::of(cx, body, inst).map_or(&[][..], |call| of_operation(call.op));
                    counters.iter().for_each(|&counter| add(counter, 1));
                    None
                }
                Op::Alloca(_) => {
                    let array = cx.types.pointee(body[inst].ty).filter(|&ty| is_array(cx, ty));
                    add(Counter::LocalBytes, array.map_or(0, |ty| cx.layout.size(&cx.types, ty)));
                    None
                }
                Op::Load(_) | Op::Store(_) => of_access(cx, body, body.operands(inst)[0]),
                op => of_instruction(op),
            };
            counter.inspect(|&counter| add(counter, 1));
        }
    }
    let named = Counter::ALL.iter().zip(counts).filter(|&(_, count)| count as u32 != 0);
    named.map(|(counter, count)| (counter.name().to_owned(), count as u32)).collect()
}

fn is_array(cx: &Context, ty: Type) -> bool {
    matches!(cx.types[ty], TypeKind::Array { .. })
}

/// The counters of an array's bytes and of the accesses to it.
fn of_variable(cx: &Context, variable: &Variable) -> Option<(Counter, Counter)> {
    match variable.space() {
        _ if !is_array(cx, variable.ty()) => None,
        spaces::GROUP_SHARED => Some((Counter::SharedBytes, Counter::SharedAccesses)),
        spaces::THREAD if !variable.constant && variable.symbol.linkage == Linkage::Internal => {
            Some((Counter::StaticBytes, Counter::StaticAccesses))
        }
        _ => None,
    }
}

fn of_access(cx: &Context, body: &Body, pointer: Value) -> Option<Counter> {
    let base = pointer_base(cx, body, pointer);
    if let Some((Op::Alloca(_), _)) = body.definition(base) {
        return is_array(cx, cx.types.pointee(cx.type_of(body, base))?).then_some(Counter::LocalAccesses);
    }
    of_variable(cx, &cx.globals[cx.as_global(base)?]).map(|(_, accesses)| accesses)
}

fn of_instruction(op: Op) -> Option<Counter> {
    use {BinaryOp::*, CastOp::*};
    Some(match op {
        Op::Binary(Add | Sub | Mul | SDiv | SRem | AShr) | Op::Cast(Trunc | SExt) => Counter::Ints,
        Op::Binary(UDiv | URem | Shl | LShr | And | Or | Xor) | Op::Cast(ZExt) => Counter::Uints,
        Op::Binary(_) | Op::Cast(FpToUi | FpToSi | UiToFp | SiToFp | FpTrunc | FpExt) => Counter::Floats,
        Op::Compare(predicate) if predicate.is_float() => Counter::Floats,
        Op::Compare(_) => Counter::Ints,
        Op::AtomicRmw(..) | Op::CmpXchg { .. } => Counter::Atomic,
        Op::Fence(_) => Counter::Fences,
        Op::CondBr => Counter::Branches,
        _ => return None,
    })
}

fn of_operation(op: DxOp) -> &'static [Counter] {
    use {Counter::*, DxOp::*};
    match op {
        FMax | FMin | Fma | Dot2 | Dot3 | Dot4 | Dot2AddHalf | FDot => &[Floats],
        IMax | IMin | IMul | IMad | Ibfe | Dot4AddI8Packed => &[Ints],
        Bfrev | Countbits | FirstbitLo | FirstbitHi | FirstbitSHi | Ubfe | Bfi => &[Uints],
        UMax | UMin | UMul | UDiv | UAddc | USubb | UMad | Msad | Dot4AddU8Packed => &[Uints],
        VectorReduceAnd | VectorReduceOr => &[Ints, Uints],
        BufferUpdateCounter | AtomicBinOp | AtomicCompareExchange => &[Atomic],
        Barrier | BarrierByMemoryType | BarrierByMemoryHandle | BarrierByNodeRecordHandle => &[Barriers],
        CutStream => &[Cuts],
        EmitStream => &[Emits],
        EmitThenCutStream => &[Emits, Cuts],
        LoadInput | LoadOutputControlPoint | LoadPatchConstant => &[SignatureLoads],
        StoreOutput | StorePatchConstant | StoreVertexOutput | StorePrimitiveOutput => &[SignatureStores],
        Sample | SampleLevel | TextureGather | TextureGatherRaw => &[TextureNormal],
        SampleBias => &[TextureBias],
        SampleGrad => &[TextureGradient],
        SampleCmp | SampleCmpLevelZero | SampleCmpLevel | SampleCmpGrad | SampleCmpBias | TextureGatherCmp => {
            &[TextureCompare]
        }
        TextureLoad | BufferLoad | RawBufferLoad | RawBufferVectorLoad => &[ResourceLoads],
        TextureStore | TextureStoreSample | BufferStore | RawBufferStore | RawBufferVectorStore => &[ResourceStores],
        WriteSamplerFeedback | WriteSamplerFeedbackBias | WriteSamplerFeedbackLevel | WriteSamplerFeedbackGrad => {
            &[ResourceStores]
        }
        _ if (FAbs..=RoundZ).contains(&op) => &[Floats],
        _ => &[],
    }
}

//! The instructions that DXC's optimizer may have changed under their debug records.
//!
//! It rewrites an instruction that has one use to suit that use, and leaves the record, which then has a wrong value:
//!
//! ```text
//! uint h = n ^ 0x1234;       %h = xor i32 %n, 4      ; dbg.value(%h, "h")
//! use(h & 15);               %u = and i32 %h, 15
//! ```
//!
//! If that leaves nothing to do, as with `n ^ 0x1230`, the record goes to the operand, whatever computes that.
//! The code is then the same as for `uint h = n`, and only the source tells the two apart.

use dxil_ir::BinaryOp::{AShr, Add, And, FAdd, FMul, LShr, Mul, Or, Shl, Sub, Xor};
use dxil_ir::{Body, CastOp, Context, Inst, Op};
use dxil_shader::DxCall;
use dxil_shader::debug::{DebugInfo, SourceVariable};
use dxil_source::{File, Outline, Position, Root, StatementKind, Write};
use foldhash::{HashMap, HashSet};

/// How far from a use LLVM looks for bits that it does not need.
const MAX_DEPTH: usize = 6;

/// The records that may be false. The `outline` of the source is seldom needed.
pub(super) fn suspect_records<'a>(cx: &Context, body: &Body, outline: impl Fn() -> &'a Outline) -> HashSet<Inst> {
    // For each value, whether the records after its first are suspect.
    let mut values = HashMap::default();
    let mut is_false = |inst| {
        let value = body.debug_record(inst)?.value.as_inst()?;
        if let Some(&is_suspect) = values.get(&value) {
            return Some(is_suspect);
        }
        let (is_changed, may_stand_in) = (is_changed(body, value), may_stand_in(body, value));
        values.insert(value, is_changed || may_stand_in);
        Some(is_changed || may_stand_in && is_own(cx, body, inst, outline()) != Some(true))
    };
    body.all_insts_with_debug().filter(|&inst| is_false(inst) == Some(true)).collect()
}

/// Whether the source gives a record's variable the very result that the record has, and computes nothing from it.
fn is_own(cx: &Context, body: &Body, inst: Inst, outline: &Outline) -> Option<bool> {
    let (info, record) = (DebugInfo::new(cx), body.debug_record(inst)?);
    let (value, SourceVariable { name, parameter, .. }) = (record.value.as_inst()?, info.variable(record.variable)?);
    // A join belongs to a variable, and so does an input of the shader, whose line is that of any of its uses.
    let Some(location) = body.location(value).filter(|_| body[value].op != Op::Phi) else { return Some(true) };
    let is_input = |call: DxCall<'_>| call.args.iter().all(|arg| arg.is_const());
    if parameter.is_some()
        && body.location(inst)?.inlined_at.is_none()
        && DxCall::of(cx, body, value).is_some_and(is_input)
    {
        return Some(true);
    }
    for place in info.inlining_chain(location) {
        let (head, file) = (place.function?, File::find(&outline.files, place.file)?);
        let function = &outline.functions[outline.function_at(head.name, file, head.line)?];
        let position = Position { file, line: place.line, column: place.column };
        let statement = &function.statements[function.statement_at(position)?];
        let assigns = |write: &Write| match &write.access.root {
            Root::Local(local) => function.locals[*local].name == name,
            Root::This => name == "this",
            Root::Global(global) => name.strip_prefix("global.") == global.rsplit("::").next(),
        };
        if statement.is_operand(position) {
            return Some(false);
        } else if !matches!(statement.kind, StatementKind::Jump(_)) {
            return Some(statement.writes.iter().any(assigns));
        }
    }
    None
}

/// Whether the result of `inst` may not be what its records meant.
fn is_changed(body: &Body, inst: Inst) -> bool {
    // `a * c + b * c` becomes `(a + b) * c`, with a new sum that has no location.
    let is_factored = |user: Inst| matches!(body[user].op, Op::Binary(Add | FAdd)) && body.location(user).is_none();
    let is_product = |op| matches!(op, Op::Binary(Mul | FMul));
    only_user(body, inst).is_some_and(|user| {
        drops_bits(body, user) || is_product(body[inst].op) && single_uses(body, user, is_product).any(is_factored)
    })
}

/// Whether `inst` may have got the record of a user that was dropped. Then only its first record may be its own.
fn may_stand_in(body: &Body, inst: Inst) -> bool {
    body.users(inst).any(|user| drops_bits(body, user))
}

/// Whether `user`, or what its single uses lead to, needs only some bits.
fn drops_bits(body: &Body, user: Inst) -> bool {
    let passes_bits = |op| {
        matches!(op, Op::Binary(Add | Sub | And | Or | Xor | Shl | LShr | AShr) | Op::Select)
            || matches!(op, Op::Cast(CastOp::Trunc | CastOp::ZExt | CastOp::SExt))
    };
    single_uses(body, user, passes_bits).any(|user| match body[user].op {
        Op::Binary(And | Or | Shl | LShr | AShr) => body.operands(user)[1].is_const(),
        op => op == Op::Cast(CastOp::Trunc),
    })
}

/// `first`, then the only user of each instruction that passes `leads`.
fn single_uses(body: &Body, first: Inst, leads: fn(Op) -> bool) -> impl Iterator<Item = Inst> {
    std::iter::successors(Some(first), move |&it| only_user(body, it).filter(|_| leads(body[it].op))).take(MAX_DEPTH)
}

fn only_user(body: &Body, inst: Inst) -> Option<Inst> {
    let mut users = body.users(inst);
    users.next().filter(|_| users.next().is_none())
}

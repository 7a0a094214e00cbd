//! The `dx.hl.*` calls of high-level IR, and their effects.
//!
//! Many intrinsics share one declaration, and its attributes are no guide: `ddx` shares `readnone` with `sqrt`, and a
//! `readnone` method reads the object that it gets a pointer to. So the effects go by the opcode, as DXC numbers them
//! since version 1.8.2505. Of an older module's calls [nothing is known](crate::Facts::has_unknown_opcodes).

mod emit;
mod intrinsics;
mod opcodes;

use dxil_ir::{AttributeKind, Body, Context, Func, Op, Value, coded_enum};
pub use emit::EmitHl;
pub use intrinsics::Intrinsic;
pub use opcodes::{HlBinary, HlCast, HlMatrixAccess, HlOp, HlSubscript, HlUnary};

use crate::{Effect, Lanes};

/// What the name of every high-level operation's declaration starts with.
pub const HIGH_LEVEL_PREFIX: &str = "dx.hl.";

coded_enum! {
    /// A family of high-level operations, with opcodes of its own. The name is that in the declaration's.
    pub enum HlGroup {
        Intrinsic = 2 "op",
        Cast = 3 "cast",
        Init = 4 "init",
        Binary = 5 "binop",
        Unary = 6 "unop",
        Subscript = 7 "subscript",
        MatrixLoadStore = 8 "matldst",
        Select = 9 "select",
        CreateHandle = 10 "createhandle",
        CreateNodeOutputHandle = 11 "createnodeoutputhandle",
        IndexNodeHandle = 12 "indexnodehandle",
        CreateNodeInputRecordHandle = 13 "createnodeinputrecordhandle",
        AnnotateHandle = 14 "annotatehandle",
        AnnotateNodeHandle = 15 "annotatenodehandle",
        AnnotateNodeRecordHandle = 16 "annotatenoderecordhandle",
    }
}

/// A call of a high-level operation.
#[derive(Clone, Copy, Debug)]
pub struct HlCall<'a> {
    /// Its family.
    pub group: HlGroup,
    /// Its number in the family.
    pub opcode: u32,
    /// The arguments after the opcode. A method's object comes first.
    pub args: &'a [Value],
    /// The declaration that is called.
    pub callee: Func,
}

/// What a high-level operation does besides giving its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HlEffects {
    /// The same as of a DXIL operation. The resource is that of the first argument.
    pub effect: Effect,
    /// Which other lanes it depends on.
    pub lanes: Lanes,
    /// What it does, beyond that, where its arguments point. A subscript gives pointers into resources.
    pub pointees: PointeeAccess,
}

/// What an operation does with the memory that its arguments point to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PointeeAccess {
    /// Nothing: it has no pointer, or only computes with it.
    None,
    /// It may read there.
    Reads,
    /// It may read and write there, as for an `out` parameter.
    Writes,
}

impl<'a> HlCall<'a> {
    /// The call that computes `value`, if it is of a high-level operation.
    pub fn of(cx: &Context, body: &'a Body, value: impl Into<Value>) -> Option<Self> {
        let (op, operands) = body.definition(value.into())?;
        Self::from_parts(cx, op, operands)
    }

    /// The same for an instruction that need not be in a body.
    pub fn from_parts(cx: &Context, op: Op, operands: &'a [Value]) -> Option<Self> {
        let (Op::Call(callee), [opcode, args @ ..]) = (op, operands) else { return None };
        let symbol = &cx.globals[callee].symbol;
        let (group, _) = symbol.name().strip_prefix(HIGH_LEVEL_PREFIX)?.split_once('.')?;
        // The front end also gives such names to helpers that have code.
        let group = HlGroup::from_name(group).filter(|_| !symbol.linkage.is_local())?;
        Some(Self { group, opcode: cx.bits(*opcode)?.try_into().ok()?, args, callee })
    }

    /// What the call does.
    pub fn effects(&self, cx: &Context) -> HlEffects {
        use HlGroup::*;
        let divides = matches!(self.binary(), Some(HlBinary::Div | HlBinary::Rem | HlBinary::UDiv | HlBinary::URem));
        let (effect, lanes) = match self.group {
            Intrinsic => self.intrinsic().map_or((Effect::Anything, Lanes::Group), |it| it.effects()),
            // A division may stand behind a test for zero.
            Cast | Init | Binary | Unary | MatrixLoadStore | Select if !divides => (Effect::None, Lanes::Own),
            _ => (Effect::ReadsFixed, Lanes::Own),
        };
        let declares = |kind| cx.attributes.has(cx.globals[self.callee].attributes, kind);
        let has_pointer = cx.signature(self.callee).1.iter().any(|&ty| cx.types.pointee(ty).is_some());
        let pointees = if !has_pointer || matches!(self.group, Subscript | CreateHandle) {
            PointeeAccess::None
        } else if declares(AttributeKind::ReadNone) || declares(AttributeKind::ReadOnly) {
            PointeeAccess::Reads
        } else {
            PointeeAccess::Writes
        };
        HlEffects { effect, lanes, pointees }
    }
}

/// Whether `llvm.ident` names a DXC from before the opcodes were pinned, or a private build that may be one.
pub(crate) fn is_from_old_compiler(cx: &Context) -> bool {
    const FIRST_PINNED: [u32; 3] = [1, 8, 2505];

    let is_old = |ident: &str| match ident.split_once(' ') {
        Some((name, version)) if name.starts_with("dxc") => {
            version.split(['.', ' ']).map_while(|number| number.parse::<u32>().ok()).lt(FIRST_PINNED)
        }
        _ => ident.starts_with("clang version 3.7"),
    };
    let ident = |&node| cx.metadata.as_str(cx.metadata.first_operand(node)?);
    cx.metadata.named("llvm.ident").unwrap_or_default().iter().filter_map(ident).any(is_old)
}

//! Which components of its signatures a shader touches.

use dxil_ir::{Body, Context, Inst, Value};
use dxil_shader::{DxCall, DxOp, Shader, Side, Stage};

use super::Needs;

/// What the code does with an element, as masks of its columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ElementUse {
    /// Those that are plainly loaded or stored, which is all that DXC counts as usage.
    pub plain: u8,
    /// Those that are touched in any way: also by interpolating anew, or as a control point.
    pub any: u8,
    /// Those of `any` whose row is chosen at run time, where DXC notes that.
    pub dynamic: u8,
}

/// The use of each element of each signature, in the order of [`Side::ALL`].
pub type SignatureUses = [Vec<ElementUse>; 3];

/// An operation on one column of a signature's element.
#[derive(Clone, Copy, Debug)]
pub(super) struct Access {
    pub op: DxOp,
    pub signature: Side,
    pub element: usize,
    /// `None` if it is chosen at run time.
    pub row: Option<u32>,
    pub column: u32,
    /// What is stored, if anything is.
    pub stored: Option<Value>,
}

impl Access {
    pub fn of(cx: &Context, body: &Body, stage: Stage, (op, inst): (DxOp, Inst)) -> Option<Self> {
        use {DxOp::*, Side::*};
        let (signature, stores) = match op {
            LoadOutputControlPoint if stage == Stage::Hull => (Output, false),
            LoadInput | LoadOutputControlPoint => (Input, false),
            EvalCentroid | EvalSampleIndex | EvalSnapped | AttributeAtVertex => (Input, false),
            LoadPatchConstant => (Patch, false),
            StoreOutput | StoreVertexOutput => (Output, true),
            StorePatchConstant | StorePrimitiveOutput => (Patch, true),
            _ => return None,
        };
        let args = DxCall::of(cx, body, inst)?.args;
        let constant = |position: usize| cx.bits(args[position]).and_then(|bits| u32::try_from(bits).ok());
        let (element, row, column) = (constant(0)? as usize, constant(1), constant(2).filter(|&column| column < 4)?);
        Some(Self { op, signature, element, row, column, stored: stores.then(|| args[3]) })
    }

    /// Whether it gets a pixel shader's input at a place of its own choice. DXC overlooks these.
    pub fn interpolates(&self) -> bool {
        matches!(self.op, DxOp::EvalCentroid | DxOp::EvalSampleIndex | DxOp::EvalSnapped | DxOp::AttributeAtVertex)
    }
}

/// What the code does with the signatures. `None` for a library, whose masks are the linker's to fill in.
pub fn signature_uses(Shader { module, facts }: &Shader, needs: &Needs) -> Option<SignatureUses> {
    let entry = facts.entry_points.first().filter(|_| !facts.is_library())?;
    let mut uses = Side::ALL.map(|side| vec![ElementUse::default(); entry.signatures[side].len()]);
    if uses.iter().all(Vec::is_empty) {
        return Some(uses);
    }
    for (function, body) in module.bodies.iter() {
        for access in needs[function].operations.iter().filter_map(|&it| Access::of(&module.cx, body, facts.stage, it))
        {
            let Some(used) = uses[access.signature as usize].get_mut(access.element) else { continue };
            let column = 1 << access.column;
            used.any |= column;
            let reads_control_point = access.op == DxOp::LoadOutputControlPoint;
            if !access.interpolates() && !reads_control_point {
                used.plain |= column;
            }
            if access.row.is_none() && !access.interpolates() && !(reads_control_point && facts.stage == Stage::Hull) {
                used.dynamic |= column;
            }
        }
    }
    Some(uses)
}

/// Sets the masks as DXC would, but drops no declared column that is still touched in some way.
pub(super) fn update(shader: &mut Shader, needs: &Needs) {
    let Some(uses) = signature_uses(shader, needs) else { return };
    let entry = &mut shader.facts.entry_points[0];
    // A hull shader without a function passes all its control points through.
    let passes_through = entry.function.is_none();
    for (side, uses) in Side::ALL.into_iter().zip(uses).filter(|&(side, _)| side == Side::Patch || !passes_through) {
        for (element, used) in entry.signatures[side].iter_mut().zip(uses) {
            element.usage_mask = used.plain | (element.usage_mask & used.any);
            element.dynamic_index_mask = used.dynamic | (element.dynamic_index_mask & used.any & !used.plain);
        }
    }
}

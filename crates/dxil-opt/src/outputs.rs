//! Gathering outputs in local variables, and writing each once, at the end.
//!
//! ```text
//! storeOutput(0, %row, 0, %x)      =>      store float %x, float* (%shadow + %row)
//! ret                                      storeOutput(0, 0, 0, load (%shadow + 0))
//!                                          storeOutput(0, 1, 0, load (%shadow + 1))
//!                                          ret
//! ```
//!
//! A geometry shader's outputs end at each vertex that it emits. What was never set comes out as zero. A mesh shader's
//! outputs belong to the whole group, so no thread can gather them, and they stay as they are.

use std::collections::BTreeMap;

use dxil_analysis::{FunctionUnit, Group, Pass, Run};
use dxil_ir::{Body, Builder, Context, Emit, Func, Inst, Op, Type, Value};
use dxil_shader::{DxCall, DxOp, EmitDx, EntryPoint, Phase, SignatureElement, Stage};

pub(crate) static ELIMINATE_DYNAMIC_OUTPUTS: Pass = Pass {
    name: "hlsl-dxil-eliminate-output-dynamic",
    group: Group::Catalogue,
    summary: "Gathers outputs whose row is computed in a local array, and writes them by constant rows",
    options: &[],
    run: Run::Function(|unit| gather(unit, Which::Indexed)),
};

pub(crate) static PRESERVE_ALL_OUTPUTS: Pass = Pass {
    name: "hlsl-dxil-preserve-all-outputs",
    group: Group::Catalogue,
    summary: "Writes every component of every output at the end, with zero for those never set",
    options: &[],
    run: Run::Function(|unit| gather(unit, Which::All)),
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Which {
    Indexed,
    All,
}

/// What a function writes to one column of an element, through all its rows.
#[derive(Default)]
struct Column {
    /// Each store, with its row and value.
    stores: Vec<(Inst, Value, Value)>,
}

/// A place where outputs are handed on.
#[derive(Clone, Copy)]
struct End {
    inst: Inst,
    /// The stream that takes them, in a geometry shader.
    stream: Option<u64>,
}

/// The operation by which a function writes its thread's outputs, and the elements that it names.
fn own_outputs(entry: &EntryPoint, func: Func) -> Option<(DxOp, &[SignatureElement])> {
    match entry.stage {
        Stage::Hull if entry.function != Some(func) => {
            Some((DxOp::StorePatchConstant, &entry.signatures.patch_constant))
        }
        Stage::Vertex | Stage::Hull | Stage::Domain | Stage::Geometry | Stage::Pixel => {
            Some((DxOp::StoreOutput, &entry.signatures.output))
        }
        _ => None,
    }
}

fn gather(unit: &mut FunctionUnit<'_>, which: Which) {
    let Some(entry) = unit.entry().filter(|_| unit.facts.phase == Phase::Dxil) else { return };
    let FunctionUnit { cx, body, func, .. } = unit;
    let Some((store, elements)) = own_outputs(entry, *func) else { return };
    let (mut columns, mut ends) = (BTreeMap::<(u64, u64), Column>::new(), Vec::new());
    for (id, element) in (0..).zip(elements) {
        columns.extend((0..element.columns.into()).map(|column| ((id, column), Column::default())));
    }
    for inst in body.all_insts() {
        match DxCall::of(cx, body, inst) {
            Some(DxCall { op, args: &[id, row, column, value], .. }) if op == store => {
                let place = cx.bits(id).zip(cx.bits(column));
                let Some(column) = place.and_then(|place| columns.get_mut(&place)) else { return };
                column.stores.push((inst, row, value));
            }
            Some(DxCall { op: DxOp::EmitStream | DxOp::EmitThenCutStream, args: &[stream], .. }) => {
                ends.push(End { inst, stream: cx.bits(stream) });
            }
            _ if body[inst].op == Op::Ret && entry.stage != Stage::Geometry => ends.push(End { inst, stream: None }),
            _ => {}
        }
    }

    for ((id, column), Column { stores }) in columns {
        let element = &elements[id as usize];
        let mut types = stores.iter().map(|&(.., value)| cx.type_of(body, value));
        let ty = types.next().or(element.component_type.register_type()).filter(|&ty| types.all(|other| other == ty));
        let is_wanted = which == Which::All || stores.iter().any(|(_, row, _)| !row.is_const());
        let ends = ends.iter().filter(|end| end.stream.is_none_or(|stream| stream == element.stream.into()));
        let Some(ty) = ty.filter(|_| is_wanted && ends.clone().next().is_some()) else { continue };

        let shadow = Shadow::new(cx, body, ty, element.rows);
        for (inst, row, value) in stores {
            shadow.store(&mut Builder::before(cx, body, inst), row, value);
            body.remove(inst);
        }
        let (id, column) = (cx.u32(id as u32).into(), cx.scalar(Type::I8, column).into());
        for end in ends {
            let mut build = Builder::before(cx, body, end.inst);
            for row in 0..element.rows {
                let row = build.u32(row);
                let value = shadow.load(&mut build, row);
                build.dx(store, ty, &[id, row, column, value]);
            }
        }
    }
}

/// A local array that stands in for a column.
struct Shadow(Value);

impl Shadow {
    fn new(cx: &mut Context, body: &mut Body, ty: Type, rows: u32) -> Self {
        let start = body.insts(body.entry()).find(|&inst| !matches!(body[inst].op, Op::Alloca(_)));
        let (array, zero) = (cx.types.array(ty, rows.into()), cx.zero(ty).into());
        let mut build = Builder::before(cx, body, start.expect("a block has a terminator"));
        let shadow = Self(build.alloca(array));
        for row in 0..rows {
            let row = build.u32(row);
            shadow.store(&mut build, row, zero);
        }
        shadow
    }

    fn address(&self, build: &mut Builder<'_>, row: Value) -> Value {
        let zero = build.u32(0);
        build.gep(self.0, &[zero, row])
    }

    fn store(&self, build: &mut Builder<'_>, row: Value, value: Value) {
        let pointer = self.address(build, row);
        build.store(pointer, value);
    }

    fn load(&self, build: &mut Builder<'_>, row: Value) -> Value {
        let pointer = self.address(build, row);
        build.load(pointer)
    }
}

//! Which members of each constant buffer the code reads. Engines ask reflection, and upload only those.
//!
//! A load at a known place marks the member there. Once the code reads a buffer at a place that it computes, no
//! member of that buffer loses its mark, and the pass that adds such a load has to mark what it may read.

use dxil_ir::{BinaryOp, Body, CastOp, Context, Inst, Op, Type, Value};
use dxil_shader::{
    DxCall, DxOp, Facts, Resource, ResourceClass, ResourceKind, ResourceProperties, Shader, ShaderFlags,
};
use foldhash::HashMap;

use super::Needs;

const ROW_BYTES: u64 = 16;

/// The reads from buffers of one struct type.
#[derive(Clone, Debug, Default)]
struct Reads {
    /// The first and last byte of each read at a known place.
    known: Vec<(u64, u64)>,
    /// Whether there are other reads.
    any_hidden: bool,
}

pub(super) fn update(Shader { module, facts }: &mut Shader, needs: &Needs) {
    let cx = &module.cx;
    if facts.annotations.structs.is_empty() {
        return;
    }
    let buffers = buffer_annotations(cx, facts);
    if buffers.is_empty() {
        return;
    }
    let mut reads = vec![Reads::default(); facts.annotations.structs.len()];
    for (function, body) in module.bodies.iter() {
        for &(op, handle) in &needs[function].operations {
            if matches!(op, DxOp::CreateHandle | DxOp::CreateHandleFromBinding | DxOp::CreateHandleForLib)
                && let Some(resource) = facts.handle_info(cx, body, handle.into()).resource
                && let Some(&position) = buffers.get(&(resource.properties.class, resource.id))
            {
                reads[position].follow(cx, body, facts.flags, handle);
            }
        }
    }
    for position in buffers.into_values() {
        let (annotation, reads) = (&mut facts.annotations.structs[position], &reads[position]);
        annotation.fields.iter_mut().for_each(|field| field.used &= reads.any_hidden);
        // `packoffset` can put members in any order.
        let starts = annotation.fields.iter().map(|field| u64::from(field.cbuffer_offset.unwrap_or(0)));
        let mut starts: Vec<(u64, usize)> = starts.zip(0..).collect();
        starts.sort_unstable();
        for byte in reads.known.iter().flat_map(|&(first, last)| [first, last]) {
            if let Some(&(_, field)) = starts[..starts.partition_point(|&(start, _)| start <= byte)].last() {
                annotation.fields[field].used = true;
            }
        }
    }
}

/// The position of the annotation of each `cbuffer` or `tbuffer` block of several members. Nothing else has marks.
fn buffer_annotations(cx: &Context, facts: &Facts) -> HashMap<(ResourceClass, u32), usize> {
    let structs = facts.annotations.structs.iter().enumerate().filter(|(_, it)| it.fields.len() > 1);
    let positions: HashMap<Type, usize> = structs.rev().map(|(position, it)| (it.ty, position)).collect();
    let annotation = |resource: &Resource| {
        let ResourceProperties { class, kind, .. } = resource.properties;
        let ty =
            resource.declared_type(cx).filter(|_| class == ResourceClass::CBuffer || kind == ResourceKind::TBuffer)?;
        Some(((class, resource.id), *positions.get(&cx.types.without_arrays(ty))?))
    };
    facts.resources.iter().filter_map(annotation).collect()
}

impl Reads {
    /// Notes all reads through a handle.
    fn follow(&mut self, cx: &Context, body: &Body, flags: ShaderFlags, handle: Inst) {
        let mut handles = vec![handle];
        while let Some(handle) = handles.pop() {
            for user in body.users(handle) {
                match DxCall::of(cx, body, user) {
                    Some(DxCall { op: DxOp::AnnotateHandle, .. }) => handles.push(user),
                    Some(DxCall { op: DxOp::CBufferLoadLegacy | DxOp::BufferLoad, args: &[_, row, ..], .. }) => {
                        self.load_row(cx, body, flags, user, row);
                    }
                    _ => self.any_hidden = true,
                }
            }
        }
    }

    fn load_row(&mut self, cx: &Context, body: &Body, flags: ShaderFlags, load: Inst, row: Value) {
        let Some(row) = cx.bits(row) else {
            self.any_hidden = true;
            return;
        };
        for user in body.users(load) {
            let (Op::ExtractValue(path), ty) = (body[user].op, body[user].ty) else {
                self.any_hidden = true;
                continue;
            };
            let stride = match ty {
                Type::I64 | Type::F64 => 8,
                Type::I16 | Type::F16 if flags.contains(ShaderFlags::NATIVE_LOW_PRECISION) => 2,
                _ => 4,
            };
            let start = row.saturating_mul(ROW_BYTES).saturating_add(stride * u64::from(path.as_single().unwrap_or(0)));
            let (first, last) = if stride == 4 { halves_used(cx, body, user) } else { (0, 0) };
            self.known.push((start.saturating_add(first), start.saturating_add(last)));
        }
    }
}

/// The offsets of the first and last half of a word that are used. A `tbuffer` packs two 16-bit members in one word.
fn halves_used(cx: &Context, body: &Body, word: Inst) -> (u64, u64) {
    let halves = body.users(word).map(|user| match (body[user].op, body.operands(user)) {
        (Op::Cast(CastOp::Trunc), _) if body[user].ty == Type::I16 => (0, 0),
        (Op::Binary(BinaryOp::LShr), &[_, count]) if cx.bits(count) == Some(16) => (2, 2),
        _ => (0, 2),
    });
    halves.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((0, 2))
}

//! The layout of a constant buffer, as far as type annotations give it.

use std::collections::BTreeMap;

use dxil_ir::{Type, TypeKind, limits};
use dxil_shader::{ComponentType, FieldAnnotation, Matrix, Orientation, Resource, StructAnnotation};

use crate::Rule;
use crate::findings::Findings;
use crate::resources::{describe, is_array};
use crate::subject::Subject;

const REGISTER_BYTES: u64 = 16;

pub fn check(subject: &Subject<'_>, buffer: &Resource, findings: &mut Findings) {
    let (it, types) = (describe(buffer), &subject.cx.types);
    let content = buffer.declared_type(subject.cx).and_then(|ty| match is_array(subject, buffer) {
        true => types.member(ty, 0),
        false => (buffer.binding.count == 1).then_some(ty),
    });
    let Some(content) = content.filter(|&ty| types.as_struct(ty).is_some()) else {
        return findings.report(Rule::SmCBufferTemplateTypeMustBeStruct, it);
    };
    let size = buffer.properties.size;
    if findings.passes_of(size <= limits::CBUFFER_BYTES, Rule::SmCBufferSize, format_args!("{it} has {size} bytes"))
        && let Some(annotation) = subject.facts.annotations.of_struct(content)
    {
        Layout { subject, buffer, findings, taken: BTreeMap::new(), members: 0 }.place_struct(annotation, 0);
    }
}

struct Layout<'a, 'f> {
    subject: &'a Subject<'a>,
    buffer: &'a Resource,
    findings: &'f mut Findings,
    /// The end of each run of bytes that a member has, by its start.
    taken: BTreeMap<u64, u64>,
    members: u32,
}

impl Layout<'_, '_> {
    fn report(&mut self, rule: Rule, offset: u64) {
        self.findings.report(rule, format_args!("at byte {offset} of {}", describe(self.buffer)));
    }

    fn place_struct(&mut self, annotation: &StructAnnotation, base: u64) {
        let subject = self.subject;
        let types = &subject.cx.types;
        for (field, ty) in annotation.fields.iter().zip(types[annotation.ty].children()) {
            self.members += 1;
            if self.members > limits::CBUFFER_MEMBERS {
                return;
            }
            let element = types.without_arrays(ty);
            let inner = subject.facts.annotations.of_struct(element);
            let size = inner.map_or_else(|| self.plain_size(field, element), |inner| inner.cbuffer_size.into());
            let (offset, stride) =
                (u64::from(field.cbuffer_offset.unwrap_or(u32::MAX)), size.next_multiple_of(REGISTER_BYTES));
            let count = types.array_lengths(ty).fold(1, u64::saturating_mul);
            let extent = count.saturating_sub(1).saturating_mul(stride).saturating_add(size);
            if ty != element && offset % REGISTER_BYTES != 0 {
                self.report(Rule::SmCBufferArrayOffsetAlignment, base + offset);
            } else if offset.saturating_add(extent) > annotation.cbuffer_size.into() {
                self.report(Rule::SmCBufferElementOverflow, base + offset);
            } else if let Some(inner) = inner {
                let repeats = count.min(if size == 0 { 1 } else { u64::from(limits::CBUFFER_BYTES) / REGISTER_BYTES });
                (0..repeats).for_each(|position| self.place_struct(inner, base + offset + position * stride));
            } else if extent != 0 {
                self.take(base + offset, extent);
            }
        }
    }

    fn take(&mut self, start: u64, size: u64) {
        match self.taken.range(..start + size).next_back() {
            Some((_, &end)) if end > start => self.report(Rule::SmCBufferOffsetOverlap, start),
            _ => _ = self.taken.insert(start, start + size),
        }
    }

    /// The bytes of a scalar, vector or matrix.
    fn plain_size(&self, field: &FieldAnnotation, ty: Type) -> u64 {
        let component = match field.component_type.and_then(ComponentType::bits) {
            Some(64) => 8,
            Some(16) if !self.subject.facts.has_min_precision() => 2,
            _ => 4,
        };
        match (&self.subject.cx.types[ty], field.matrix) {
            (TypeKind::Vector { len, .. }, _) => component * u64::from(*len),
            (TypeKind::Struct(_), Some(Matrix { rows, columns, orientation })) => {
                let (registers, lanes) =
                    if orientation == Orientation::ColumnMajor { (columns, rows) } else { (rows, columns) };
                u64::from(registers.saturating_sub(1)) * REGISTER_BYTES + u64::from(lanes) * 4
            }
            (TypeKind::Struct(_), None) => 0,
            _ => component,
        }
    }
}

//! Operations on an entry point's inputs, outputs and streams.

use dxil_ir::{Inst, Value};
use dxil_shader::{DxCall, DxOp, EntryPoint, Interpolation, Semantic, Side, Stage, TessellatorDomain};

use super::Walk;
use crate::Rule;
use crate::signature::{Element, is_interpolated};

impl<'a> Walk<'a, '_> {
    pub(super) fn check_stage_io(&mut self, inst: Inst, call: DxCall<'_>) {
        use DxOp::*;

        let role = &self.subject.roles[self.func];
        let Some(position) = role.entry.or(role.hulls.first().copied()) else {
            return self.findings.report(Rule::InstrSignatureOperationNotInEntry, "");
        };
        let entry = &self.subject.facts.entry_points[position];
        match call.op {
            LoadInput => {
                self.access(position, Side::Input, call);
                self.check_vertex(entry, call.args[3]);
            }
            StoreOutput | StoreVertexOutput => _ = self.access(position, Side::Output, call),
            StorePrimitiveOutput => _ = self.access(position, Side::Patch, call),
            StorePatchConstant => {
                self.require_here(role.entry.is_none(), "only a patch-constant function can write patch constants");
                role.hulls.iter().for_each(|&hull| _ = self.access(hull, Side::Patch, call));
            }
            LoadOutputControlPoint => {
                self.usage.control_point_reads.push((self.func, inst));
                self.access(position, Side::Output, call);
            }
            OutputControlPointID => {
                self.require_here(role.entry.is_some(), "a patch-constant function has no control point")
            }
            DomainLocation => {
                let is_quad = entry.domain.is_some_and(|state| state.domain == TessellatorDomain::Quad);
                let component = self.constant(call.args[0], "the component");
                self.require(component < Some(if is_quad { 2 } else { 3 }), Rule::SmDomainLocationIdxOob);
            }
            Coverage | InnerCoverage => {
                let first = *self.usage.entries[position].coverage.get_or_insert(call.op);
                self.require(first == call.op, Rule::SmPsCoverageAndInnerCoverage);
            }
            ViewID => self.usage.entries[position].reads_view_id = true,
            AttributeAtVertex => {
                let Some(input) = self.access(position, Side::Input, call) else { return };
                let is_constant = input.interpolation == Interpolation::Constant;
                self.findings.require_of(is_constant, Rule::InstrAttributeAtVertexNoInterpolation, input);
            }
            EvalCentroid | EvalSampleIndex | EvalSnapped => {
                let Some(input) = self.access(position, Side::Input, call) else { return };
                self.findings.require_of(is_interpolated(input.interpolation), Rule::InstrEvalInterpolationMode, input);
                self.require(input.meaning != Semantic::Position, Rule::InstrCannotPullPosition);
            }
            _ => {
                let Some(stream) = self.constant(call.args[0], "the stream") else { return };
                let is_declared =
                    stream < 4 && entry.geometry.is_some_and(|state| state.stream_mask >> stream & 1 != 0);
                self.findings.require_of(
                    is_declared,
                    Rule::InstrOperandRange,
                    format_args!("there is no stream {stream}"),
                );
            }
        }
    }

    /// Checks the element, row and column that a call starts with, and notes the column.
    fn access(&mut self, position: usize, side: Side, call: DxCall<'_>) -> Option<Element<'a>> {
        let (entry, &[id, row, column, ..]) = (&self.subject.facts.entry_points[position], call.args) else {
            return None;
        };
        let id = self.constant(id, "the element")? as usize;
        let declared = entry.signatures[side].get(id);
        self.findings.require_of(declared.is_some(), Rule::InstrOpConstRange, format_args!("there is no element {id}"));
        let element = Element::new(entry.stage, side, declared?);
        if let Some(row) = self.cx.bits(row) {
            self.require_below(row, element.rows.into(), "the row");
        }
        // DXC lets a column pass that is one too high.
        if let Some(column) = self.constant(column, "the column")
            && (column == element.columns.into() || self.require_below(column, element.columns.into(), "the column"))
        {
            let (usage, bit) = (&mut self.usage.entries[position], 1_u32.wrapping_shl(column as u32));
            match side {
                Side::Input => {}
                Side::Output => usage.output_columns[id] |= bit,
                Side::Patch => usage.patch_columns[id] |= bit,
            }
        }
        Some(element)
    }

    fn check_vertex(&mut self, entry: &EntryPoint, vertex: Value) {
        let count = match entry.stage {
            Stage::Vertex | Stage::Pixel => return self.require(self.is_undefined(vertex), Rule::SmOperand),
            Stage::Geometry => entry.geometry.and_then(|state| state.input_primitive.vertex_count()),
            Stage::Hull => entry.hull.map(|state| state.input_control_points),
            Stage::Domain => entry.domain.map(|state| state.input_control_points),
            _ => None,
        };
        if let Some(vertex) = self.cx.bits(vertex) {
            self.require_below(vertex, count.unwrap_or(0).into(), "the vertex");
        }
    }
}

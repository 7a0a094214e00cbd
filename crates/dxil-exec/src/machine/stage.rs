//! The steps that talk to the [`Host`](crate::Host).

use dxil_ir::Scalar;
use dxil_shader::DxOp;

use super::run::Run;
use super::wave::{Plane, lanes};
use crate::code::{HostCall, Register};
use crate::{Call, Callee, Cell, Error, Record, Source, Target, Typed};

impl Run<'_> {
    #[inline(never)]
    pub(super) fn signature(&mut self, plane: &mut Plane, op: DxOp, ty: Scalar, result: Register, args: &[Register]) {
        for lane in lanes(plane.active) {
            let arg = |position: usize| plane.registers.word(args[position], lane);
            let (thread, cell) = (plane.thread(lane), Cell { element: arg(0), row: arg(1), column: arg(2) });
            let target = match op {
                DxOp::StoreOutput => Some(Target::Own),
                DxOp::StorePatchConstant => Some(Target::PatchConstant),
                DxOp::StoreVertexOutput => Some(Target::Vertex(arg(4))),
                DxOp::StorePrimitiveOutput => Some(Target::Primitive(arg(4))),
                _ => None,
            };
            if let Some(target) = target {
                if plane.helpers >> lane & 1 == 0 {
                    self.host.output(thread, cell, target, Typed { ty, bits: plane.registers.get(args[3], lane) });
                }
                continue;
            }
            let source = match op {
                DxOp::LoadPatchConstant => Source::PatchConstant,
                DxOp::LoadOutputControlPoint => Source::ControlPoint(arg(3)),
                DxOp::EvalCentroid => Source::Centroid,
                DxOp::EvalSampleIndex => Source::Sample(arg(3)),
                DxOp::EvalSnapped => Source::Offset([3, 4].map(|axis| Scalar::Int(4).to_i64(arg(axis).into()) as i32)),
                _ if args.len() > 3 => Source::Vertex(arg(3)),
                _ => Source::Own,
            };
            let value = self.host.input(thread, cell, source, ty, self.origin(0));
            plane.registers.set(result, lane, value & ty.mask());
        }
    }

    #[inline(never)]
    pub(super) fn call_host(
        &mut self,
        plane: &mut Plane,
        call: &HostCall,
        results: &[Register],
        args: &[Register],
    ) -> Result<(), Error> {
        let (scalars, pointers) = args.split_at(call.args.len());
        let callers = match call.callee {
            Callee::Op(DxOp::DispatchMesh) => plane.active & u32::from(plane.first_thread == 0),
            _ if call.results.is_empty() => plane.writers(),
            _ => plane.active,
        };
        let (mut inputs, mut outputs, mut records) = (Vec::new(), Vec::new(), Vec::new());
        for lane in lanes(callers) {
            inputs.splice(
                ..,
                call.args.iter().zip(scalars).map(|(&ty, &arg)| Typed { ty, bits: plane.registers.get(arg, lane) }),
            );
            outputs.splice(.., call.results.iter().map(|&ty| Typed { ty, bits: 0 }));
            let pointers: Vec<[u32; 2]> =
                pointers.as_chunks().0.iter().map(|parts| parts.map(|part| plane.registers.word(part, lane))).collect();
            records.clear();
            for ((fields, size), &[object, start]) in call.records.iter().zip(&pointers) {
                let mut record = Record { fields: fields.clone(), bytes: vec![0; *size as usize] };
                record
                    .fill(|it| self.read_pointer(&plane.private, lane, [object, start.wrapping_add(it.offset)], it.ty));
                records.push(record);
            }

            let (thread, callee) = (plane.thread(lane), call.callee);
            if !self.host.call(Call { thread, callee, args: &inputs, records: &mut records, results: &mut outputs }) {
                return Err(Error::Unsupported(match callee {
                    Callee::Op(op) => format!("{op} in this kind of pipeline"),
                    _ => "a function that is only declared".to_owned(),
                }));
            }

            plane.registers.set_all(results, lane, outputs.iter().map(|output| output.bits & output.ty.mask()));
            for (record, &[object, start]) in records.iter().zip(&pointers) {
                for (field, value) in record.fields.iter().zip(record.values()) {
                    self.write_pointer(&mut plane.private, lane, [object, start.wrapping_add(field.offset)], value);
                }
                self.mark_written(&mut plane.private, lane, object);
            }
        }
        Ok(())
    }
}

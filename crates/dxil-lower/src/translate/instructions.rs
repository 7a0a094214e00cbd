//! LLVM's own instructions, once for each component.

use dxil_ir::{Emit, Flags, InstData, Op, Type, Value};
use dxil_shader::HlCall;
use smallvec::SmallVec;

use super::{Components, Lowered, Lowering, Place, Step};

impl Lowering<'_> {
    /// The result of an instruction or constant expression that is no call, phi, `alloca` or terminator.
    pub(super) fn compute(&mut self, data: InstData, operands: &[Value]) -> Lowered {
        let pointee = self.cx().types.pointee(data.ty);
        match (data.op, operands, pointee) {
            (Op::Gep, [pointer, indices @ ..], _) => {
                let place = self.place(*pointer);
                self.follow(place, indices).into()
            }
            (Op::Cast(_), &[pointer], Some(pointee)) => {
                let place = self.place(pointer);
                self.reinterpret(place, pointee).into()
            }
            (Op::Select, &[condition, a, b], Some(_)) => {
                let (condition, a, b) = (self.scalar(condition), self.place(a), self.place(b));
                self.select_place(condition, a, &b).into()
            }
            (Op::Load(_), &[pointer], _) => {
                let place = self.shared_place(pointer);
                self.read_value(&place, data.ty)
            }
            // The front end's `sincos` stores its matrices without saying how.
            (Op::Store(_), &[pointer, value], _)
                if self.matrix_size(self.old_type(value)).is_some()
                    && HlCall::of(self.cx(), self.source, value).is_some_and(|call| call.intrinsic().is_some()) =>
            {
                let content = self.lowered(value);
                self.write_by_rows(pointer, content);
                Lowered::NOTHING
            }
            (Op::Store(_), &[pointer, value], _) => {
                let (place, content) = (self.shared_place(pointer), self.lowered(value));
                self.write(&place, content);
                Lowered::NOTHING
            }
            (Op::Binary(_) | Op::Cast(_) | Op::Compare(_) | Op::Select, _, None) => self.component_wise(data, operands),
            (Op::ExtractElement | Op::InsertElement | Op::ShuffleVector, ..) => self.rearrange(data, operands),
            (Op::ExtractValue(path) | Op::InsertValue(path), [aggregate, inserted @ ..], _) => {
                let (mut ty, mut start) = (self.old_type(*aggregate), 0);
                for index in self.cx().field_paths.indices(path).into_iter().map(u64::from) {
                    let size = |member| self.cx().types.member(ty, member).map_or(0, |it| self.shapes().components(it));
                    start += (0..index).map(size).sum::<u64>() as usize;
                    ty = self.cx().types.member(ty, index).unwrap_or(ty);
                }
                let (mut all, count) = (self.components(*aggregate), self.shapes().components(ty) as usize);
                let new = inserted.first().map(|&value| self.components(value));
                match (all.get_mut(start..start + count), new) {
                    (Some(part), None) => Components::from_slice(part).into(),
                    (Some(part), Some(new)) if new.len() == count => {
                        part.copy_from_slice(&new);
                        all.into()
                    }
                    _ => self.fail("an object cannot be taken apart").into(),
                }
            }
            (op, ..) => self.fail(format_args!("high-level IR has no such `{}`", op.name())).into(),
        }
    }

    fn component_wise(&mut self, data: InstData, operands: &[Value]) -> Lowered {
        let flags = data.flags - Flags::FAST;
        if self.is_native(data.ty) {
            let whole = |l: &mut Self, old| if l.is_native(l.old_type(old)) { l.vector(old) } else { l.scalar(old) };
            let mut operands: Components = operands.iter().map(|&old| whole(self, old)).collect();
            self.define_all(&mut operands);
            return Lowered::Native(self.emit(InstData::new(data.op, data.ty).with_flags(flags), &operands));
        }
        let all: SmallVec<[Components; 3]> = operands.iter().map(|&old| self.components(old)).collect();
        let count = self.shapes().components(data.ty) as usize;
        // Only a select's condition may stand for all components.
        if all.iter().skip(usize::from(data.op == Op::Select)).any(|operand| operand.len() != count) {
            return self.fail(format_args!("this `{}` changes the number of components", data.op.name())).into();
        }
        let mut results = Components::with_capacity(count);
        for position in 0..count {
            let mut scalars: SmallVec<[Value; 3]> = all.iter().map(|it| it[position.min(it.len() - 1)]).collect();
            results.push(match scalars[..] {
                // An unset resource must not become the first one.
                [_, set, unset] | [_, unset, set] if self.cx().is_undef(unset) => set,
                _ => {
                    self.define_all(&mut scalars);
                    let ty =
                        if data.op == Op::Select { self.type_of(scalars[1]) } else { self.cx().types.lane(data.ty) };
                    self.emit(InstData::new(data.op, ty).with_flags(flags), &scalars)
                }
            });
        }
        results.into()
    }

    fn rearrange(&mut self, data: InstData, operands: &[Value]) -> Lowered {
        let (first, last) = (self.lowered(operands[0]), operands[operands.len() - 1]);
        match (data.op, first) {
            (Op::ExtractElement, Lowered::Native(vector)) if last.is_const() => {
                let lane = self.index(last);
                self.op(data.op, Flags::empty(), &[vector, lane]).into()
            }
            (Op::ExtractElement, vector) => {
                let (mut components, index) = (self.split(vector), self.index(last));
                if !index.is_const() {
                    self.define_all(&mut components);
                }
                self.choose(&components, index).into()
            }
            (Op::InsertElement, Lowered::Native(vector)) if last.is_const() && !vector.is_const() => {
                let (value, lane) = (self.scalar(operands[1]), self.index(last));
                Lowered::Native(self.op(data.op, Flags::empty(), &[vector, value, lane]))
            }
            (Op::InsertElement, vector) => {
                let (mut components, value, index) = (self.split(vector), self.scalar(operands[1]), self.index(last));
                self.replace_component(&mut components, index, value);
                components.into()
            }
            (_, Lowered::Native(left)) if self.is_native(data.ty) => {
                let right = self.vector(operands[1]);
                Lowered::Native(self.op(data.op, Flags::empty(), &[left, right, last]))
            }
            (_, left) => {
                let (left, right, mut mask) = (self.split(left), self.components(operands[1]), self.components(last));
                let (undef, count) = (self.undef(self.cx().types.lane(data.ty)), left.len());
                for choice in &mut mask {
                    let position = self.cx().bits(*choice).map(|position| position as usize);
                    *choice =
                        position.and_then(|it| left.get(it).or_else(|| right.get(it - count))).map_or(undef, |it| *it);
                }
                if let (true, Some(&first)) = (self.is_native(data.ty), mask.first())
                    && mask.iter().all(|&component| component == first)
                {
                    return Lowered::Native(self.splat(first, data.ty));
                }
                mask.into()
            }
        }
    }

    /// A real vector of type `ty` with `value` in each lane.
    pub fn splat(&mut self, value: Value, ty: Type) -> Value {
        let (undef, lane) = (self.undef(ty), self.u32(0));
        let mask = self.build.cx.types.shaped_like(ty, Type::I32);
        let (first, mask) = (self.op(Op::InsertElement, Flags::empty(), &[undef, value, lane]), self.zero(mask));
        self.op(Op::ShuffleVector, Flags::empty(), &[first, undef, mask])
    }

    /// One of two places that only differ in their indices.
    fn select_place(&mut self, condition: Value, mut place: Place, other: &Place) -> Place {
        if !place.root.is_same(&other.root) || place.path.len() != other.path.len() || place.picked != other.picked {
            return self.nowhere("a pointer has to point into the same variable on every path");
        }
        for (step, other) in place.path.iter_mut().zip(&other.path) {
            match (step, other) {
                (Step::Element { index, .. }, Step::Element { index: other, .. }) => {
                    *index = self.select(condition, *index, *other)
                }
                (step, other) if step == other => {}
                _ => return self.nowhere("a pointer has to point to the same member on every path"),
            }
        }
        place
    }
}

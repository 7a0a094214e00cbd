//! Constants.

use dxil_ir::{Const, ConstKind, InstData, Op, Type, Value, limits};

use super::{Components, LeafKind, Lowered, Lowering, Place, Root};

impl Lowering<'_> {
    pub(super) fn lower_constant(&mut self, constant: Const) -> Lowered {
        let ty = self.cx().constants.ty(constant);
        match self.cx().constants[constant].clone() {
            ConstKind::Global(global) => self.global_place(global).into(),
            ConstKind::Expr(expr) => {
                let operands: Vec<Value> = expr.operands.iter().map(|&operand| operand.into()).collect();
                match expr.op {
                    Op::Gep | Op::Cast(_) | Op::Binary(_) | Op::Compare(_) | Op::Select => {
                        self.compute(InstData::new(expr.op, ty).with_flags(expr.flags), &operands)
                    }
                    _ => self.fail("this constant expression cannot be lowered").into(),
                }
            }
            _ if self.cx().types.pointee(ty).is_some() => Place::new(Root::Nowhere, ty).into(),
            _ if self.is_native(ty) => Lowered::Native(constant.into()),
            _ => {
                let components = self.constant_components(constant);
                self.registers_from_memory(components, ty).into()
            }
        }
    }

    /// The scalars of a constant, as memory holds them.
    pub(super) fn constant_components(&mut self, constant: Const) -> Components {
        let mut components = Components::new();
        let ty = self.cx().constants.ty(constant);
        if self.shapes().components(ty) > limits::COPIED_SCALARS.into() {
            self.fail("this constant has more scalars than the limit");
        } else {
            self.push_constant(constant, &mut components);
        }
        components
    }

    fn push_constant(&mut self, constant: Const, components: &mut Components) {
        let (ty, start) = (self.cx().constants.ty(constant), components.len());
        let leaf = self.shapes().leaf(ty);
        match leaf.map(|leaf| leaf.kind) {
            Some(LeafKind::Scalar | LeafKind::Opaque) => components.push(constant.into()),
            Some(LeafKind::Resource) if self.shapes().keeps_objects() => components.push(constant.into()),
            Some(LeafKind::Resource) => components.extend([self.undef(Type::I32); 2]),
            _ if self.shapes().components(ty) == 0 => {}
            _ => {
                for position in 0..self.cx().types.member_count(ty).unwrap_or_default() {
                    let inner = self.cx().types.member(ty, position).unwrap_or(ty);
                    let member = self.build.cx.member(constant, position).unwrap_or_else(|| self.build.cx.undef(inner));
                    self.push_constant(member, components);
                }
            }
        }
        if let Some(leaf) = leaf.filter(|leaf| matches!(leaf.kind, LeafKind::Matrix { is_bool: true, .. })) {
            components[start..].iter_mut().for_each(|component| *component = self.same_bits(*component, leaf.element));
        }
    }
}

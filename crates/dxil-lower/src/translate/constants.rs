//! Constants, and the global variables that they point to.

use dxil_ir::{Const, ConstKind, Emit, Global, InstData, Op, Predicate, Type, Value};
use dxil_shader::spaces;

use super::survey::Origin;
use super::{Components, LeafKind, Lowered, Lowering, Place, Root};

/// The most scalars that a static array may have and still become a local one for a debugger's sake.
const MOST_INSPECTED: u64 = 256;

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
        if self.shapes().components(ty) > dxil_ir::limits::COPIED_SCALARS.into() {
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

    fn global_place(&mut self, global: Global) -> Place {
        if let Some(place) = self.statics.get(&Origin::Global(global)).or(self.module.globals.get(&global)) {
            return place.clone();
        }
        let (variable, usage) = (&self.cx().globals[global], self.module.global_usages[global].0.clone());
        let is_own = variable.initializer.is_some() || variable.space() == spaces::GROUP_SHARED;
        let place = match crate::resources::declared(self, global) {
            Some(place) => place,
            None if usage.escapes || !is_own => self.whole_global(global),
            None => self.global_variable(global, &usage),
        };
        self.module.globals.insert(global, place.clone());
        place
    }

    /// Makes local variables of the static ones that no other code can see while this entry point runs.
    pub(super) fn adopt_statics(&mut self) {
        let written = self.survey.usages.iter().filter(|(_, usage)| usage.writes > 0);
        let mut origins: Vec<Origin> = written.map(|(&origin, _)| origin).collect();
        origins.sort_unstable();
        for origin in origins {
            let Origin::Global(global) = origin else { continue };
            let variable = &self.cx().globals[global];
            let (ty, is_static) =
                (variable.ty(), variable.symbol.linkage.is_local() && variable.space() == spaces::THREAD);
            let Some(initializer) = variable.initializer.filter(|_| is_static) else { continue };
            let is_alone = self.module.global_usages[global].1 == 1 || !self.survey.makes_calls;
            // An array would need a store for each element, where a global one has its initializer.
            let is_cheap = !self.shapes().has_arrays(ty)
                || self.shapes().has_resources(ty)
                || self.cx().is_undef(initializer)
                || matches!(self.survey.usages[&origin], super::survey::Usage { writes: 1, has_early_read: false, .. })
                || (!self.module.is_optimizing && self.shapes().components(ty) <= MOST_INSPECTED);
            if is_alone && is_cheap {
                let place = self.local_variable(ty, Some(origin));
                self.declare_static(global, &place);
                if !self.cx().is_undef(initializer) {
                    let components = self.constant_components(initializer);
                    self.write(&place, components);
                }
                self.statics.insert(origin, place);
            }
        }
    }

    /// The components of a value of type `ty`, given those that memory has for it.
    pub fn registers_from_memory(&mut self, mut components: Components, ty: Type) -> Components {
        let Some(leaf) = self.shapes().leaf(ty) else { return components };
        if components.len() < leaf.count as usize {
            let missing = self.fail("this loads more components than its source has");
            components.resize(leaf.count as usize, missing);
        }
        components.truncate(leaf.count as usize);
        let wanted = self.component_type(ty);
        for component in &mut components {
            *component = if wanted == Type::I1 { self.truth(*component) } else { self.same_bits(*component, wanted) };
        }
        components
    }

    /// Whether a number is not zero.
    pub fn truth(&mut self, number: Value) -> Value {
        let (number, ty) = (self.defined(number), self.type_of(number));
        let (zero, is_float) = (self.zero(ty), self.cx().types.is_float(self.cx().types.lane(ty)));
        match self.cx().types.lane(ty) {
            Type::I1 => number,
            _ => self.compare(if is_float { Predicate::FUne } else { Predicate::Ne }, number, zero),
        }
    }
}

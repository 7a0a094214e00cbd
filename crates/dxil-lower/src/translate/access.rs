//! Loads, stores and copies, split into accesses of one leaf each.

use dxil_ir::{Emit, Type, Value, limits};

use super::{Components, LeafKind, Lowered, Lowering, Place, Root, Step};

impl Lowering<'_> {
    /// What a place holds: its picked components, or those of all its leaves in memory order. Bools are `i32`s.
    pub fn read(&mut self, place: &Place) -> Lowered {
        if self.shapes().leaf(place.ty).is_some() {
            return self.read_leaf(place);
        }
        let mut all = Components::new();
        self.for_each_leaf(&mut place.clone(), &mut |l, leaf| all.extend(l.read_components(leaf)));
        Lowered::Components(all)
    }

    /// The same, in scalars.
    pub fn read_components(&mut self, place: &Place) -> Components {
        let content = self.read(place);
        self.split(content)
    }

    /// The same, as a value of type `ty` is held outside memory.
    #[inline]
    pub fn read_value(&mut self, place: &Place, ty: Type) -> Lowered {
        match self.read(place) {
            Lowered::Native(vector) if self.type_of(vector) == ty => Lowered::Native(vector),
            content => {
                let components = self.split(content);
                self.registers_from_memory(components, ty).into()
            }
        }
    }

    /// The inverse of [`read`](Self::read).
    pub fn write(&mut self, place: &Place, content: impl Into<Lowered>) {
        if self.shapes().leaf(place.ty).is_some() {
            return self.write_leaf(place, content.into());
        }
        let mut rest = self.split(content.into()).into_iter();
        self.for_each_leaf(&mut place.clone(), &mut |l, leaf| {
            let count = l.leaf(leaf.ty).count as usize;
            l.write_leaf(leaf, Lowered::Components(rest.by_ref().take(count).collect()));
        });
    }

    /// Copies all of one place to another that is made of the same components.
    pub fn copy(&mut self, target: &Place, source: &Place) {
        if target.ty != source.ty || self.shapes().leaf(target.ty).is_some() {
            let content = self.read(source);
            return self.write(target, content);
        }
        let mut twin = source.clone();
        self.for_each_leaf(&mut target.clone(), &mut |l, leaf| {
            twin.path.truncate(source.path.len());
            twin.path.extend_from_slice(&leaf.path[target.path.len()..]);
            twin.ty = leaf.ty;
            let content = l.read_leaf(&twin);
            l.write_leaf(leaf, content);
        });
    }

    fn read_leaf(&mut self, place: &Place) -> Lowered {
        match &place.root {
            &Root::Variable(variable) => self.read_variable(variable, place),
            &Root::Whole(pointer) => self.read_whole(pointer, place),
            Root::Resource(region) => region.read(self, place),
            Root::Port(port) => port.read(self, place),
            Root::Nowhere => Lowered::Components(Components::new()),
        }
    }

    /// Every kind of memory gets as many components as it has positions, and of the leaf's own type.
    fn write_leaf(&mut self, place: &Place, content: Lowered) {
        let leaf = self.leaf(place.ty);
        let count = place.picked.as_ref().map_or(leaf.count as usize, |picked| picked.len());
        let content = match content {
            Lowered::Native(vector) if place.picked.is_none() && self.type_of(vector) == place.ty => content,
            other => {
                let mut components = self.split(other);
                // A vector may be stored through a pointer to a longer one.
                if components.len() < count {
                    if components.is_empty() || leaf.kind == LeafKind::Resource {
                        self.fail("this stores fewer components than its target has");
                        return;
                    }
                    let picked = Some(self.positions(place).into_iter().take(components.len()).collect());
                    return self.write_leaf(&Place { picked, ..place.clone() }, components.into());
                }
                components.truncate(count);
                components.iter_mut().for_each(|component| *component = self.same_bits(*component, leaf.element));
                Lowered::Components(components)
            }
        };
        if self.is_precise(place) {
            content.values().iter().for_each(|&value| self.keep_precise(value));
        }
        match &place.root {
            &Root::Variable(variable) => self.write_variable(variable, place, content),
            &Root::Whole(pointer) => self.write_whole(pointer, place, content),
            Root::Resource(region) => region.write(self, place, content),
            Root::Port(port) => port.write(self, place, content),
            Root::Nowhere => {}
        }
    }

    fn is_precise(&self, place: &Place) -> bool {
        matches!(place.root, Root::Variable(variable) if self.module.variables[variable].is_precise)
            || place
                .path
                .iter()
                .any(|step| matches!(*step, Step::Field { of, index } if self.shapes().is_precise(of, index)))
    }

    /// The real address of one component, as an atomic instruction needs it. Only variables and whole memory have any.
    pub fn address(&mut self, place: &Place) -> Option<Value> {
        self.shapes().leaf(place.ty)?;
        let position = *self.positions(place).first()?;
        match place.root {
            Root::Variable(variable) => self.address_in_variable(variable, place, position),
            Root::Whole(pointer) => Some(self.address_in_whole(pointer, place, position)),
            _ => None,
        }
    }

    /// `llvm.memcpy`. Its size says how much of what each pointer points to is meant.
    pub(super) fn copy_bytes(&mut self, target: Place, source: Place, size: u64) {
        // An array of resources may be passed for one of another length, or of none.
        let element = |place: &Place| {
            self.cx().types.member(place.ty, 0).filter(|_| self.cx().types.as_struct(place.ty).is_none())
        };
        if self.shapes().has_resources(target.ty)
            && element(&target).is_some_and(|ty| Some(ty) == element(&source))
            && self.forward(&target, &source)
        {
            return;
        }
        let (targets, sources) = (self.spanned(target, size), self.spanned(source, size));
        match (&targets[..], &sources[..]) {
            ([target], [source]) if target.ty == source.ty && self.forward(target, source) => {}
            _ if targets.len() == sources.len() => {
                targets.iter().zip(&sources).for_each(|(to, from)| self.copy(to, from))
            }
            _ => {
                let mut content =
                    sources.iter().flat_map(|source| self.read_components(source)).collect::<Vec<_>>().into_iter();
                for target in &targets {
                    let count = self.shapes().components(target.ty) as usize;
                    self.write(target, content.by_ref().take(count).collect::<Components>());
                }
            }
        }
    }

    /// `llvm.memset` to zero.
    pub(super) fn clear_bytes(&mut self, target: Place, size: u64) {
        for mut part in self.spanned(target, size) {
            self.for_each_leaf(&mut part, &mut |l, place| {
                let leaf = l.leaf(place.ty);
                let zero = l.zero(leaf.element);
                l.write_leaf(place, Lowered::Components(Components::from_elem(zero, leaf.count as usize)));
            });
        }
    }

    /// The places that `size` bytes from the start of `place` cover: itself, a first member, or several neighbours.
    fn spanned(&mut self, mut place: Place, size: u64) -> Vec<Place> {
        let size_of = |l: &Self, ty: Type| l.cx().size_of(ty);
        while size_of(self, place.ty) > size && self.enter_first(&mut place).is_some() {}
        let (mut places, mut covered) = (vec![place.clone()], size_of(self, place.ty));
        let mut scalars = 0;
        while covered < size {
            scalars = self.shapes().components(place.ty).max(1).saturating_add(scalars);
            if scalars > limits::COPIED_SCALARS.into() {
                return vec![self.nowhere(super::place::too_many_scalars())];
            }
            let Some(&last) = place.path.last() else { break };
            place.leave();
            let entered = match last {
                Step::Field { index, .. } => place.enter_field(self.cx(), index + 1),
                Step::Element { of, .. } if self.cx().types.member_count(of) == Some(places.len() as u64) => {
                    return vec![
                        self.nowhere(format_args!("this copies {size} bytes, which is more than the array has")),
                    ];
                }
                Step::Element { index, .. } => {
                    let one = self.u32(1);
                    let next = self.offset(index, one);
                    place.enter_element(self.cx(), next)
                }
            };
            covered += size_of(self, place.ty).max(1);
            places.extend(entered.filter(|_| covered <= size).map(|_| place.clone()));
        }
        places
    }
}

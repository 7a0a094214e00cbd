//! Reading and writing the leaves of a variable that is taken apart.

use dxil_ir::{Access, Align, Emit, Flags, Op, Type, Value};

use super::{Layout, VariableId, has_elements};
use crate::translate::{Components, Lowered, Lowering, Place, Step};

impl Lowering<'_> {
    /// The position of the first leaf that a path leads to, among its variable's.
    pub(in crate::translate) fn leaf_number(&self, path: &[Step]) -> usize {
        let before = |step: &Step| {
            if let Step::Field { of, index } = *step { self.shapes().leaves_before(of, index) } else { 0 }
        };
        path.iter().map(before).sum()
    }

    fn cells(&self, variable: VariableId, place: &Place) -> (Layout, Components) {
        let cells = &self.module.variables[variable].cells[self.leaf_number(&place.path)];
        (cells.layout, Components::from_slice(&cells.pointers))
    }

    pub(in crate::translate) fn read_variable(&mut self, variable: VariableId, place: &Place) -> Lowered {
        if let Some(original) = self.original_of(place) {
            return self.read(&original);
        }
        let (layout, pointers) = self.cells(variable, place);
        let all = match (layout, &place.picked) {
            (Layout::Native, picked) if picked.iter().flatten().all(|position| position.is_const()) => {
                Lowered::Native(self.load_aligned(pointers[0]))
            }
            (Layout::Apart, picked) if picked.iter().flatten().any(|position| !position.is_const()) => {
                self.read_variable(variable, &Place { picked: None, ..place.clone() })
            }
            _ => {
                let mut components = self.addresses(place, layout, pointers);
                components.iter_mut().for_each(|component| *component = self.load_component(*component));
                return components.into();
            }
        };
        let Some(picked) = &place.picked else { return all };
        let pick = |&position: &Value| match (&all, self.cx().bits(position)) {
            (&Lowered::Native(vector), Some(lane)) => self.extract(vector, lane as u32),
            _ => {
                let choices = self.split(all.clone());
                self.choose(&choices, position)
            }
        };
        Lowered::Components(picked.iter().map(pick).collect())
    }

    pub(in crate::translate) fn write_variable(&mut self, variable: VariableId, place: &Place, content: Lowered) {
        let (layout, pointers) = self.cells(variable, place);
        if !self.module.is_optimizing && self.module.variables[variable].origin.is_some() {
            content.values().iter().for_each(|&value| self.keeper.keep(&mut self.build, value));
        }
        match (layout, &place.picked) {
            (Layout::Native, None) => {
                let vector = self.join(content);
                self.store_aligned(pointers[0], vector);
            }
            (Layout::Native, Some(picked)) if picked.iter().all(|position| position.is_const()) => {
                let mut vector = self.load_aligned(pointers[0]);
                for (value, &position) in self.split(content).into_iter().zip(picked) {
                    vector = self.op(Op::InsertElement, Flags::empty(), &[vector, value, position]);
                }
                self.store_aligned(pointers[0], vector);
            }
            (Layout::Apart, Some(picked)) if picked.iter().any(|position| !position.is_const()) => {
                let whole = Place { picked: None, ..place.clone() };
                let mut all = self.read_components(&whole);
                for (value, &position) in self.split(content).into_iter().zip(picked) {
                    self.replace_component(&mut all, position, value);
                }
                self.write_variable(variable, &whole, all.into());
            }
            _ => {
                let is_final = self.module.variables[variable].is_written_once;
                for (&address, &value) in self.addresses(place, layout, pointers).iter().zip(&self.split(content)) {
                    self.store_component(address, value, is_final);
                }
            }
        }
    }

    /// `all[position] = value`.
    pub fn replace_component(&mut self, all: &mut [Value], position: Value, value: Value) {
        for (number, component) in all.iter_mut().enumerate() {
            *component = match self.cx().bits(position) {
                Some(position) if position == number as u64 => value,
                Some(_) => *component,
                None => {
                    let (is_chosen, old) = (self.is_position(position, number), self.defined(*component));
                    self.select(is_chosen, value, old)
                }
            };
        }
    }

    pub(in crate::translate) fn address_in_variable(
        &mut self,
        variable: VariableId,
        place: &Place,
        position: Value,
    ) -> Option<Value> {
        let (layout, pointers) = self.cells(variable, place);
        let place = Place { picked: Some(Components::from_elem(position, 1)), ..place.clone() };
        let has_address = layout == Layout::SideBySide || (layout == Layout::Apart && position.is_const());
        has_address
            .then(|| self.addresses(&place, layout, pointers)[0])
            .inspect(|&address| self.forget_content(address))
    }

    /// The address of each component of a place. Components that lie apart have to be chosen by constants.
    fn addresses(&mut self, place: &Place, layout: Layout, mut pointers: Components) -> Components {
        if layout == Layout::Apart {
            if let Some(picked) = &place.picked {
                pointers = picked.iter().map(|&position| self.choose(&pointers, position)).collect();
            }
            if has_elements(&place.path) {
                let element = self.flat_index(&place.path);
                pointers.iter_mut().for_each(|pointer| *pointer = self.element_address(*pointer, element));
            }
            return pointers;
        }
        let (element, count) = (self.flat_index(&place.path), self.leaf(place.ty).count);
        let start = self.scale(element, count);
        let mut addresses = self.positions(place);
        for address in &mut addresses {
            let index = self.offset(start, *address);
            *address = self.element_address(pointers[0], index);
        }
        addresses
    }

    fn element_address(&mut self, array: Value, index: Value) -> Value {
        let zero = self.u32(0);
        self.gep(array, &[zero, index])
    }

    pub(super) fn alignment(&self, ty: Type) -> Align {
        let cx = self.cx();
        Align::from_bytes(cx.layout.align(&cx.types, cx.types.lane(ty))).unwrap_or_default()
    }

    fn access_of(&mut self, address: Value) -> Access {
        let pointer = self.type_of(address);
        let align = self.cx().types.pointee(pointer).map_or_else(Align::default, |ty| self.alignment(ty));
        Access { align, atomicity: None }
    }

    pub(in crate::translate) fn load_aligned(&mut self, address: Value) -> Value {
        let access = self.access_of(address);
        self.op(Op::Load(access), Flags::empty(), &[address])
    }

    pub(in crate::translate) fn store_aligned(&mut self, address: Value, value: Value) {
        let access = self.access_of(address);
        self.op(Op::Store(access), Flags::empty(), &[address, value]);
    }
}

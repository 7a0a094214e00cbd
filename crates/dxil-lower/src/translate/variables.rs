//! Variables, taken apart.
//!
//! Each component of each leaf gets memory of its own, with one element for each element of the arrays around it.
//! Where components are chosen at run time, or threads share them, those of a leaf stay side by side.
//!
//! ```text
//! struct { float2 uv; int n[3]; } x[4];      =>      [4 x float], [4 x float], [12 x i32]
//! ```

use dxil_ir::{
    Access, AddressSpace, Align, Arg, Const, ConstKind, Emit, Flags, Global, Inst, Op, Type, TypeKind, Value, handle,
};
use dxil_shader::spaces;
use smallvec::SmallVec;

use super::survey::{Origin, Usage};
use super::{Components, Leaf, LeafKind, Lowered, Lowering, Place, Root, Step};

handle! {
    /// A variable that is taken apart.
    pub(crate) struct VariableId;
}

#[derive(Debug)]
pub(super) struct Variable {
    /// One for each leaf of its type.
    pub cells: Vec<Cells>,
    pub is_precise: bool,
    origin: Option<Origin>,
    /// Whether nothing ever writes it.
    is_constant: bool,
    /// Whether one instruction writes it, before every read.
    is_written_once: bool,
    /// What it is only a copy of. Reads go there.
    pub original: Option<Place>,
}

/// The memory of one leaf.
#[derive(Debug)]
pub(super) struct Cells {
    pub leaf: Leaf,
    pub layout: Layout,
    /// The way to the leaf in the first element of each array.
    pub path: SmallVec<[Step; 4]>,
    /// One for each component, or one for all.
    pub pointers: Components,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    Apart,
    SideBySide,
    /// As one real vector.
    Native,
}

/// The components of longer vectors stay side by side.
const MOST_APART: u32 = 16;

/// Making variables.
impl Lowering<'_> {
    /// A variable that stands for what the pointer parameter at `position` points to, a `ty`.
    pub fn parameter_variable(&mut self, position: usize, ty: Type) -> Place {
        self.local_variable(ty, Some(Origin::Argument(Arg::from_index(position))))
    }

    /// Whether the code may write through the pointer parameter at `position`.
    pub fn writes_parameter(&self, position: usize) -> bool {
        self.survey.usages.get(&Origin::Argument(Arg::from_index(position))).is_some_and(|usage| usage.writes > 0)
    }

    /// Whether it may read there.
    pub fn reads_parameter(&self, position: usize) -> bool {
        self.survey.usages.get(&Origin::Argument(Arg::from_index(position))).is_some_and(|it| it.is_read || it.escapes)
    }

    /// Makes all that is written to a variable `precise`.
    pub fn make_precise(&mut self, place: &Place) {
        if let Root::Variable(variable) = place.root {
            self.module.variables[variable].is_precise = true;
        }
    }

    pub(super) fn local_variable(&mut self, ty: Type, origin: Option<Origin>) -> Place {
        let (survey, unused) = (self.survey, Usage::default());
        let usage = origin.and_then(|origin| survey.usages.get(&origin)).unwrap_or(&unused);
        if usage.escapes && !self.shapes().has_resources(ty) {
            return Place::new(Root::Whole(self.alloca(ty)), ty);
        }
        let mut cells = self.lay_out(ty, usage, spaces::THREAD);
        for cells in &mut cells {
            let (ty, count) = self.memory_of(cells);
            cells.pointers = (0..count).map(|_| self.alloca(ty)).collect();
            if cells.leaf.kind == LeafKind::Resource && ty == Type::I32 {
                let unset = crate::resources::unset(self);
                self.store(cells.pointers[0], unset);
            }
        }
        // A parameter or static variable is also written before the code, which the survey does not see.
        let is_written_once =
            matches!(origin, Some(Origin::Local(_))) && usage.writes == 1 && !usage.has_early_read && !usage.escapes;
        let variable =
            Variable { cells, is_precise: false, origin, is_constant: false, is_written_once, original: None };
        Place::new(Root::Variable(self.module.variables.push(variable)), ty)
    }

    /// Takes a static or groupshared variable apart into new ones.
    pub(super) fn global_variable(&mut self, global: Global, usage: &Usage) -> Place {
        let old = self.cx().globals[global].clone();
        let is_constant = usage.writes == 0 && old.space() == spaces::THREAD;
        let mut cells = self.lay_out(old.ty(), usage, old.space());
        let is_alone = cells.len() == 1 && self.memory_of(&cells[0]).1 == 1;
        if is_alone {
            self.build.cx.globals.rename_variable(global, "");
        }
        for (number, cells) in cells.iter_mut().enumerate() {
            let (ty, count) = self.memory_of(cells);
            for component in 0..count {
                let name =
                    if is_alone { old.name().to_owned() } else { format!("{}.{number}.{component}", old.name()) };
                let mut part = dxil_ir::Variable::new(&name, ty, old.space());
                (part.symbol.linkage, part.symbol.align) = (old.symbol.linkage, self.alignment(cells.leaf.element));
                part.constant = is_constant;
                part.initializer = Some(match old.initializer {
                    Some(whole) => self.part_of_initializer(whole, cells, component, ty),
                    None => self.build.cx.undef(ty),
                });
                let part = self.build.cx.add_variable(part);
                cells.pointers.push(self.cx().globals.variable_address(part).into());
            }
        }
        let variable =
            Variable { cells, is_precise: false, origin: None, is_constant, is_written_once: false, original: None };
        let variable = self.module.variables.push(variable);
        self.describe_global(global, variable);
        Place::new(Root::Variable(variable), old.ty())
    }

    fn lay_out(&mut self, ty: Type, usage: &Usage, space: AddressSpace) -> Vec<Cells> {
        let mut all = Vec::with_capacity(self.shapes().leaf_count(ty));
        self.for_each_first_leaf(&mut Place::new(Root::Nowhere, ty), &mut |l, place| {
            let leaf = l.leaf(place.ty);
            let layout = match leaf.count {
                1 => Layout::Apart,
                _ if space != spaces::THREAD => Layout::SideBySide,
                _ if l.is_native(place.ty) && !has_elements(&place.path) && usage.writes > 0 => Layout::Native,
                ..=MOST_APART if !usage.indexed.contains(&place.ty) => Layout::Apart,
                _ => Layout::SideBySide,
            };
            all.push(Cells { leaf, layout, path: place.path.clone(), pointers: Components::new() });
        });
        all
    }

    fn for_each_first_leaf(&mut self, place: &mut Place, visit: &mut impl FnMut(&mut Self, &Place)) {
        if self.shapes().leaf(place.ty).is_some() {
            return visit(self, place);
        }
        let fields = self.cx().types.as_struct(place.ty).map(|definition| definition.fields.len() as u32);
        for field in 0..fields.unwrap_or(1) {
            if place.enter_field(self.cx(), field).or_else(|| self.enter_first(place)).is_some() {
                self.for_each_first_leaf(place, visit);
                place.leave();
            }
        }
    }

    /// The type of each piece of memory that a leaf takes, and how many there are.
    fn memory_of(&mut self, cells: &Cells) -> (Type, u32) {
        let (types, Leaf { element, count, .. }) = (&mut self.build.cx.types, cells.leaf);
        let length = |step: &Step| if let Step::Element { of, .. } = *step { types.member_count(of) } else { None };
        let elements = cells.path.iter().filter_map(length).reduce(u64::saturating_mul);
        match cells.layout {
            Layout::Apart => (elements.map_or(element, |len| types.array(element, len)), count),
            Layout::SideBySide => (types.array(element, elements.unwrap_or(1).saturating_mul(count.into())), 1),
            Layout::Native => (types.vector(element, count), 1),
        }
    }

    fn part_of_initializer(&mut self, whole: Const, cells: &Cells, component: u32, ty: Type) -> Const {
        match self.cx().constants[whole] {
            ConstKind::Undef => return self.build.cx.undef(ty),
            _ if cells.leaf.kind == LeafKind::Resource => return self.build.cx.undef(ty),
            ConstKind::Null => return self.build.cx.zero(ty),
            _ => {}
        }
        let mut leaves = vec![whole];
        for step in &cells.path {
            let cx = &mut *self.build.cx;
            let members = match *step {
                Step::Field { index, .. } => u64::from(index)..u64::from(index) + 1,
                Step::Element { of, .. } => 0..cx.types.member_count(of).unwrap_or_default(),
            };
            let pairs = leaves.iter().flat_map(|&outer| members.clone().map(move |member| (outer, member)));
            leaves = pairs.filter_map(|(outer, member)| cx.member(outer, member)).collect();
        }
        let mut scalars = Vec::new();
        for leaf in leaves {
            let components = self.constant_components(leaf);
            let wanted =
                if cells.layout == Layout::Apart { &components[component as usize..][..1] } else { &components };
            scalars.extend(wanted.iter().filter_map(|scalar| scalar.as_const()));
        }
        match (&self.cx().types[ty], &scalars[..]) {
            (TypeKind::Array { .. } | TypeKind::Vector { .. }, _) => self.build.cx.aggregate(ty, &scalars),
            (_, &[scalar]) => scalar,
            _ => self.build.cx.undef(ty),
        }
    }
}

fn has_elements(path: &[Step]) -> bool {
    path.iter().any(|step| matches!(step, Step::Element { .. }))
}

/// Accessing them.
impl Lowering<'_> {
    /// The position of the first leaf that a path leads to, among its variable's.
    pub(super) fn leaf_number(&self, path: &[Step]) -> usize {
        let before = |step: &Step| {
            if let Step::Field { of, index } = *step { self.shapes().leaves_before(of, index) } else { 0 }
        };
        path.iter().map(before).sum()
    }

    fn cells(&self, variable: VariableId, place: &Place) -> (Layout, Components) {
        let cells = &self.module.variables[variable].cells[self.leaf_number(&place.path)];
        (cells.layout, Components::from_slice(&cells.pointers))
    }

    pub(super) fn read_variable(&mut self, variable: VariableId, place: &Place) -> Lowered {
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

    pub(super) fn write_variable(&mut self, variable: VariableId, place: &Place, content: Lowered) {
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

    pub(super) fn address_in_variable(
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

    fn alignment(&self, ty: Type) -> Align {
        let cx = self.cx();
        Align::from_bytes(cx.layout.align(&cx.types, cx.types.lane(ty))).unwrap_or_default()
    }

    fn access_of(&mut self, address: Value) -> Access {
        let pointer = self.type_of(address);
        let align = self.cx().types.pointee(pointer).map_or_else(Align::default, |ty| self.alignment(ty));
        Access { align, atomicity: None }
    }

    pub(super) fn load_aligned(&mut self, address: Value) -> Value {
        let access = self.access_of(address);
        self.op(Op::Load(access), Flags::empty(), &[address])
    }

    pub(super) fn store_aligned(&mut self, address: Value, value: Value) {
        let access = self.access_of(address);
        self.op(Op::Store(access), Flags::empty(), &[address, value]);
    }
}

/// Leaving copies out.
impl Lowering<'_> {
    /// Makes a variable that only ever holds a copy of something unchanging stand for that. Answers whether it did.
    pub(super) fn forward(&mut self, target: &Place, source: &Place) -> bool {
        let (Root::Variable(variable), Some(copy)) = (&target.root, self.module.current) else { return false };
        // A parameter is also written before the code and read after it, which the survey does not see.
        let origin = self.module.variables[*variable].origin.filter(|origin| !matches!(origin, Origin::Argument(_)));
        let usage = origin.and_then(|origin| self.survey.usages.get(&origin));
        let is_only_copy = usage.is_some_and(|usage| usage.writes == 1 && !usage.has_early_read)
            && target.path.is_empty()
            && !self.module.variables[*variable].is_precise;
        // Without arrays, promotion leaves as little.
        let has_arrays = self.shapes().has_arrays(target.ty);
        let pays = has_arrays || (self.module.is_optimizing && matches!(source.root, Root::Resource(_)));
        let is_forwarded = is_only_copy && pays && self.stays_as_it_is(source, copy);
        if is_forwarded {
            if self.module.is_optimizing || self.shapes().has_resources(target.ty) {
                self.hide_from_debuggers(*variable);
            } else {
                // Only a debugger will look at it.
                self.copy(target, source);
            }
            self.module.variables[*variable].original =
                Some(self.original_of(source).unwrap_or_else(|| source.clone()));
        }
        is_forwarded
    }

    /// The place that one in such a variable stands for.
    fn original_of(&self, place: &Place) -> Option<Place> {
        let Root::Variable(variable) = place.root else { return None };
        let original = self.module.variables[variable].original.as_ref()?;
        let path = original.path.iter().chain(&place.path).copied().collect();
        Some(Place { root: original.root.clone(), path, ..place.clone() })
    }

    fn stays_as_it_is(&self, source: &Place, copy: Inst) -> bool {
        match &source.root {
            &Root::Variable(variable) => match &self.module.variables[variable] {
                Variable { is_constant: true, .. } => true,
                // A parameter is written once more than its code shows, but that is before all else.
                Variable { origin: Some(origin), .. } => self.survey.is_settled(self.source, *origin, copy),
                _ => false,
            },
            Root::Resource(region) => region.is_worth_reading_in_place(self.shapes().has_arrays(source.ty)),
            Root::Port(port) => port.is_read_only(),
            Root::Whole(_) | Root::Nowhere => false,
        }
    }
}

//! Variables, taken apart.
//!
//! Each component of each leaf gets memory of its own, with one element for each element of the arrays around it.
//! Where components are chosen at run time, or threads share them, those of a leaf stay side by side.
//!
//! ```text
//! struct { float2 uv; int n[3]; } x[4];      =>      [4 x float], [4 x float], [12 x i32]
//! ```

mod access;
mod contents;
mod copies;

use dxil_ir::{AddressSpace, Const, ConstKind, Emit, Global, Type, TypeKind, handle};
use dxil_shader::spaces;
use smallvec::SmallVec;

pub(super) use self::contents::Contents;
use super::survey::{Origin, Usage};
use super::{Components, Leaf, LeafKind, Lowering, Place, Root, Step};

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

impl Lowering<'_> {
    /// A variable that stands for what the pointer parameter at `position` points to, a `ty`.
    pub fn parameter_variable(&mut self, position: usize, ty: Type) -> Place {
        self.local_variable(ty, Some(Origin::parameter(position)))
    }

    /// Whether the code may write through the pointer parameter at `position`.
    pub fn writes_parameter(&self, position: usize) -> bool {
        self.survey.usages.get(&Origin::parameter(position)).is_some_and(|usage| usage.writes > 0)
    }

    /// Whether it may read there.
    pub fn reads_parameter(&self, position: usize) -> bool {
        self.survey.usages.get(&Origin::parameter(position)).is_some_and(|it| it.is_read || it.escapes)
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
        let is_written_once = matches!(origin, Some(Origin::Local(_))) && usage.is_written_once() && !usage.escapes;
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

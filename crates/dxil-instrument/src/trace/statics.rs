//! The static variables that debug information describes, and how their scalars lie in memory.

use dxil_ir::metadata::dwarf::Tag;
use dxil_ir::metadata::{Field, MetaKind, Node, NodeKind};
use dxil_ir::{Builder, Context, DebugKind, DebugRecord, Extras, InstData, Location, Meta, Value, limits};
use dxil_shader::debug::{BitPiece, DebugInfo, MemoryLayout, SourceType, SourceVariable, TypeShape};
use dxil_shader::spaces;

use super::leaves::leaves;

/// A static variable, or one member of it that the compiler has split off.
pub(super) struct Static {
    pub address: Value,
    /// Its `DIGlobalVariable`.
    node: Meta,
    /// The name and type of the whole variable.
    name: String,
    ty: Meta,
    /// The first scalar that it holds, unless that is the whole variable, and where the others are.
    piece: Option<BitPiece>,
    layout: MemoryLayout,
}

pub(super) fn all(cx: &Context) -> Vec<Static> {
    let info = DebugInfo::new(cx);
    info.global_variables().filter_map(|variable| Static::of(cx, variable)).collect()
}

impl Static {
    /// A member is named by its way from the whole, as in `lights.2.0`, and has a member type whose base is the whole.
    fn of(cx: &Context, variable: SourceVariable<'_>) -> Option<Self> {
        let global = &cx.globals[cx.as_global(variable.storage?)?];
        if global.constant || global.space() != spaces::THREAD {
            return None;
        }
        let field = |meta, field| cx.metadata.as_node(meta)?.get(field);
        let is_member =
            |&ty: &Meta| cx.metadata.as_node(ty).is_some_and(|it| it.number(Field::Tag) == tag(Tag::Member));
        let types = std::iter::successors(field(variable.node, Field::Type), |&ty| field(ty, Field::BaseType));
        let whole = types.take(limits::NESTING as usize).find(|ty| !is_member(ty))?;

        let mut way = variable.name.split('.');
        let (name, mut ty, mut layout) = (way.next()?, variable.ty?, MemoryLayout::default());
        let size = ty.size();
        for index in way.map_while(|step| step.parse::<usize>().ok()) {
            let TypeShape::Struct(members) = through_arrays(ty, &mut layout)?.shape() else { return None };
            let member = members.get(index)?;
            (ty, layout.start) = (member.ty, layout.start.checked_add(member.bits.offset)?);
        }
        let element = through_arrays(ty, &mut layout)?;
        let scalars = leaves(element, 0..element.size());
        let width = scalars.first()?.width;
        if scalars
            .iter()
            .zip(0..)
            .any(|(leaf, position)| leaf.bits != BitPiece { offset: position * width, size: width })
        {
            return None;
        }
        layout.dimensions.push([width, scalars.len() as u64]);
        let piece = Some(BitPiece { offset: layout.start, size: width }).filter(|_| width < size);
        let address = variable.storage?.into();
        Some(Self { address, node: variable.node, name: format!("global.{name}"), ty: whole, piece, layout })
    }

    pub fn scalars(&self) -> u64 {
        self.layout.dimensions.iter().map(|&[_, length]| length).fold(1, u64::saturating_mul)
    }

    /// Says that `mirror` is a local variable with this one's name and type, as DXC does for a static scalar.
    pub fn declare(&self, build: &mut Builder<'_>, mirror: Value, scope: Meta) {
        let Builder { cx, body, cursor, .. } = build;
        let Some(global) = cx.metadata.as_node(self.node) else { return };
        let (file, line) = (global.get(Field::File), global.number(Field::Line));
        let operands = [Some(scope), Some(cx.metadata.string(&self.name)), file, Some(self.ty)];
        let numbers = [tag(Tag::ArgVariable), line, 0, 0];
        let node = Node { kind: NodeKind::LocalVariable, distinct: false, operands: &operands, numbers: &numbers };
        let variable = cx.metadata.intern(MetaKind::Node(node));
        let expression = BitPiece::expression(self.piece, &mut cx.metadata);
        let record = DebugRecord { kind: DebugKind::Declare, value: mirror, variable, expression };
        let location = Location { line: line as u32, column: 0, scope, inlined_at: None };
        let declaration = body.insert_debug_record(cx, *cursor, record, Some(location));
        body.set_data(declaration, InstData { extras: self.layout.attach(cx, Extras::NONE), ..body[declaration] });
    }
}

fn tag(tag: Tag) -> u64 {
    tag.code().into()
}

/// What is in the innermost array, with the dimensions on the way added to `layout`.
fn through_arrays<'a>(mut ty: SourceType<'a>, layout: &mut MemoryLayout) -> Option<SourceType<'a>> {
    for _ in 0..limits::NESTING {
        let TypeShape::Array { element, dimensions } = ty.shape() else { return Some(ty) };
        let length = dimensions.into_iter().try_fold(1, |all, length| length?.checked_mul(all))?;
        layout.dimensions.push([ty.size().checked_div(length)?, length]);
        ty = element;
    }
    None
}

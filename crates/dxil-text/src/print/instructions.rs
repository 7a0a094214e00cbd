//! Blocks and instructions.

use dxil_ir::handle::SecondaryMap;
use dxil_ir::{
    Access, Align, Atomicity, AttributeSlot, Block, Body, Flags, Func, Inst, InstData, Op, Type, TypeKind, Value,
};

use super::Writer;
use super::values::write_name;
use crate::keywords;

/// Where the comment after a label starts.
const PREDECESSORS_COLUMN: usize = 50;

impl Writer<'_> {
    pub(super) fn body(&mut self, body: &Body) {
        // The order of a block's uses depends on the body's history, and the text should not.
        let mut predecessors = SecondaryMap::<Block, Vec<Block>>::new();
        for block in body.blocks() {
            body.successors(block).for_each(|successor| predecessors[successor].push(block));
        }
        let mut comment = String::new();
        for (position, block) in body.blocks().enumerate() {
            self.label(body, block, (position != 0).then_some(&predecessors[block]));
            for inst in body.insts_with_debug(block) {
                self.text("  ").instruction(inst);
                if self.listing.has_debug_comments {
                    self.debug_comment(body, inst);
                }
                if let Some(annotate) = self.listing.annotator {
                    comment.clear();
                    annotate(self.cx, body, inst, &mut comment);
                    self.comment(&comment);
                }
                self.text("\n");
            }
        }
    }

    fn comment(&mut self, comment: &str) {
        // A line break would turn the rest into code.
        for (position, line) in comment.split(['\n', '\r']).filter(|line| !line.is_empty()).enumerate() {
            self.text(if position == 0 { "  ; " } else { " " }).text(line);
        }
    }

    /// The entry block has no `predecessors` to list.
    fn label(&mut self, body: &Body, block: Block, predecessors: Option<&Vec<Block>>) {
        if let Some(name) = body.name(block) {
            write_name(&mut self.text("\n").out, name);
            self.text(":");
        } else if body.is_used(block) {
            let number = self.scope.and_then(|scope| scope.locals.number(block.into()));
            self.slot("\n; <label>:", number);
        }
        if let Some(predecessors) = predecessors {
            let column = self.out.bytes().rev().take_while(|&byte| byte != b'\n').count();
            self.out.extend(std::iter::repeat_n(' ', PREDECESSORS_COLUMN.saturating_sub(column).max(1)));
            self.text(if predecessors.is_empty() { "; No predecessors!" } else { "; preds = " });
            self.list(predecessors.iter().rev(), |writer, &source| writer.value(source.into()));
        }
        self.text("\n");
    }

    pub(super) fn instruction(&mut self, inst: Inst) {
        let Some(body) = self.scope.map(|scope| scope.body).filter(|body| inst.index() < body.inst_bound()) else {
            return self.slot("", None);
        };
        self.bare_instruction(body, inst);
        if let Some(location) = body.location(inst) {
            self.slot(", !dbg !", self.listing.numbering().of_location.get(&location).copied());
        }
        self.attachments(body[inst].extras, ", ");
    }

    #[inline]
    pub(super) fn bare_instruction(&mut self, body: &Body, inst: Inst) {
        let (data, operands) = (body[inst], body.operands(inst));
        if data.ty != Type::VOID {
            self.value(inst.into());
            self.text(" = ");
        }
        self.text_if(data.flags.contains(Flags::TAIL), "tail ").operation(data.op, data.flags);
        self.operands(data, operands);
        self.after_operands(data.op, data.ty);
    }

    /// The keywords that say what is done: `fcmp fast olt`.
    pub(super) fn operation(&mut self, op: Op, mut flags: Flags) -> &mut Self {
        self.text(op.name());
        if let Op::Load(Access { atomicity: Some(_), .. }) | Op::Store(Access { atomicity: Some(_), .. }) = op {
            self.text(" atomic");
        }
        if flags.contains(Flags::UNSAFE_ALGEBRA) {
            flags |= Flags::FAST;
        }
        for (flag, word) in keywords::FLAGS {
            if flags.contains(flag) {
                flags -= flag;
                self.text(" ").text(word);
            }
        }
        match op {
            Op::Compare(predicate) => self.text(" ").text(predicate.condition_name()),
            Op::AtomicRmw(combine, _) => self.text(" ").text(combine.name()),
            _ => self,
        }
    }

    fn operands(&mut self, data: InstData, operands: &[Value]) {
        if matches!(data.op, Op::Fence(_) | Op::Unreachable) && operands.is_empty() {
            return;
        }
        self.text(" ");
        match (data.op, operands) {
            (Op::Call(callee) | Op::Debug(_, callee), _) => self.call(data, callee, operands),
            (Op::Binary(_) | Op::Compare(_), &[left, right]) if self.type_of(left) == self.type_of(right) => {
                self.typed_value(left);
                self.text(", ").value(right);
            }
            (Op::Phi, _) => self.ty(data.ty).text(" ").list(operands.chunks(2), |writer, edge| {
                writer.text("[ ").list(edge, |writer, &value| writer.value(value));
                writer.text(" ]");
            }),
            (Op::Alloca(_), _) => {
                self.type_if_known(self.cx.types.pointee(data.ty));
                for &count in operands {
                    if self.cx.bits(count) != Some(1) || self.type_of(count) != Some(Type::I32) {
                        self.text(", ").typed_value(count);
                    }
                }
            }
            (Op::Load(_), _) => self.ty(data.ty).text(", ").typed_values(operands),
            (Op::Store(_), &[pointer, value]) => self.typed_values(&[value, pointer]),
            (Op::Gep, _) => self.pointee_of(operands.first().copied()).typed_values(operands),
            (Op::Switch, &[selector, default, ref cases @ ..]) => {
                self.typed_values(&[selector, default]);
                self.text(" [");
                cases.chunks(2).for_each(|case| self.text("\n    ").typed_values(case));
                self.text("\n  ]");
            }
            (Op::Ret, []) => _ = self.text("void"),
            _ => self.typed_values(operands),
        }
    }

    /// The type with which `getelementptr` starts, and its comma.
    pub(super) fn pointee_of(&mut self, pointer: Option<Value>) -> &mut Self {
        let types = &self.cx.types;
        let pointee = pointer.and_then(|pointer| types.pointee(types.lane(self.type_of(pointer)?)));
        self.type_if_known(pointee).text(", ")
    }

    pub(super) fn after_operands(&mut self, op: Op, ty: Type) {
        match op {
            Op::Cast(_) => _ = self.text(" to ").ty(ty),
            Op::ExtractValue(path) | Op::InsertValue(path) => {
                for index in self.cx.field_paths.indices(path) {
                    self.text(", ").number(index);
                }
            }
            Op::Alloca(align) => self.align(", ", align),
            Op::Load(access) | Op::Store(access) => {
                access.atomicity.into_iter().for_each(|atomicity| self.atomicity(atomicity));
                self.align(", ", access.align);
            }
            Op::AtomicRmw(_, atomicity) | Op::Fence(atomicity) => self.atomicity(atomicity),
            Op::CmpXchg { success, failure } => {
                self.atomicity(success);
                self.text(" ").text(failure.name());
            }
            _ => {}
        }
    }

    fn atomicity(&mut self, atomicity: Atomicity) {
        self.text_if(atomicity.single_thread, " singlethread").text(" ").text(atomicity.ordering.name());
    }

    pub(super) fn align(&mut self, separator: &str, align: Align) {
        if let Some(bytes) = align.bytes() {
            self.text(separator).text("align ").number(bytes);
        }
    }

    fn call(&mut self, data: InstData, callee: Func, arguments: &[Value]) {
        let cx = self.cx;
        let (function, attributes) = (&cx.globals[callee], cx.extras[data.extras].call_attributes);
        self.before_result(cx.extras[data.extras].call_convention.unwrap_or(function.calling_convention), attributes);
        let is_variadic = matches!(cx.types[function.ty()], TypeKind::Function { variadic: true, .. });
        self.ty(if is_variadic { function.ty() } else { data.ty }).text(" ");
        self.constant(cx.globals.function_address(callee));
        self.text("(").list(arguments.iter().zip(0..), |writer, (&argument, position)| {
            writer.text_if(data.op.is_debug() && position == 0 && argument.as_meta().is_none(), "metadata ");
            writer.type_if_known(writer.type_of(argument)).text(" ");
            for attribute in cx.attributes.at(attributes, AttributeSlot::Param(position)) {
                writer.attribute(attribute).text(" ");
            }
            writer.value(argument);
        });
        self.text(")").attribute_group(attributes);
    }
}

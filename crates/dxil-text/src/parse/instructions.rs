//! The syntax of each instruction.

use dxil_ir::{
    Access, AddressSpace, AtomicOp, Atomicity, AttributeSlot, BinaryOp, CastOp, ConstKind, DebugKind, ExtrasData,
    FieldPath, Flags, InstData, Op, Ordering, Predicate, Type, TypeKind, Value, typing,
};

use super::lexer::{Kind, Token};
use super::{Parser, Result};
use crate::keywords;

/// The type with which `load` and `getelementptr` start, and where it stands.
pub(super) type StatedPointee = (Token, Type);

impl Parser<'_> {
    /// Reads an instruction up to its attachments, leaving its operands in the open body.
    pub(super) fn instruction(&mut self, extras: &mut ExtrasData) -> Result<InstData> {
        let first = self.peek();
        if self.eat_word("call") {
            return self.call(extras);
        }
        if let Some((op, flags)) = self.pure_operation()? {
            return Ok(self.pure_instruction(first, op)?.with_flags(flags));
        }
        let keyword = self.token(Kind::Word, "an instruction")?;
        let without_result = |op: Op| InstData::new(op, Type::VOID);
        match self.spelling(keyword) {
            "tail" => self.expect_word("call").and_then(|()| Ok(self.call(extras)?.with_flags(Flags::TAIL))),
            "phi" => self.phi(),
            "alloca" => self.alloca(),
            "load" => self.load(),
            "store" => self.store(),
            "atomicrmw" => self.atomic_rmw(),
            "cmpxchg" => self.compare_exchange(),
            "fence" => Ok(without_result(Op::Fence(self.atomicity()?))),
            "br" => self.branch().map(without_result),
            "switch" => self.switch().map(without_result),
            "ret" if self.eat_word("void") => Ok(without_result(Op::Ret)),
            "ret" => self.typed_operand().map(|_| without_result(Op::Ret)),
            "unreachable" => Ok(without_result(Op::Unreachable)),
            _ => Err(self.about(keyword, "is not an instruction that shaders have")),
        }
    }

    /// The keywords of an operation that can also be a constant expression. A field path is filled in later.
    pub(super) fn pure_operation(&mut self) -> Result<Option<(Op, Flags)>> {
        let plain = |op: Op| Some((op, Flags::empty()));
        let found = self.keyword(|word| match word {
            "icmp" => plain(Op::Compare(Predicate::Eq)),
            "fcmp" => Some((Op::Compare(Predicate::FOeq), Flags::FAST)),
            "getelementptr" => Some((Op::Gep, Flags::IN_BOUNDS)),
            "select" => plain(Op::Select),
            "extractvalue" => plain(Op::ExtractValue(FieldPath::single(0))),
            "insertvalue" => plain(Op::InsertValue(FieldPath::single(0))),
            "extractelement" => plain(Op::ExtractElement),
            "insertelement" => plain(Op::InsertElement),
            "shufflevector" => plain(Op::ShuffleVector),
            _ if let Some(op) = BinaryOp::from_name(word) => Some((Op::Binary(op), op.possible_flags())),
            _ => CastOp::from_name(word).map(Op::Cast).and_then(plain),
        });
        let Some((mut op, possible_flags)) = found else { return Ok(None) };
        let flags = self.flags(possible_flags);
        if let Op::Compare(predicate) = &mut op {
            let mut family = Predicate::ALL.iter().copied().filter(|other| other.is_float() == predicate.is_float());
            let condition = self.keyword(|word| family.find(|other| other.condition_name() == word));
            *predicate = condition.ok_or_else(|| self.expected("a condition"))?;
        }
        Ok(Some((op, flags)))
    }

    fn flags(&mut self, possible: Flags) -> Flags {
        let flag =
            |word: &str| keywords::FLAGS.iter().find(|it| possible.contains(it.0) && it.1 == word).map(|it| it.0);
        std::iter::from_fn(|| self.keyword(flag)).collect()
    }

    fn pure_instruction(&mut self, first: Token, mut op: Op) -> Result<InstData> {
        let pointee = if op == Op::Gep { Some(self.stated_pointee()?) } else { None };
        let ty = self.typed_operand()?;
        if matches!(op, Op::Binary(_) | Op::Compare(_)) {
            self.expect(b',')?;
            self.operand(ty)?;
        } else {
            while self.ahead(1).kind != Kind::Number && self.eat_operand_comma() {
                self.typed_operand()?;
            }
        }
        let operands = std::mem::take(&mut self.function.operands);
        let ty = self.finish_pure_operation(first, &mut op, pointee, &operands)?;
        self.function.operands = operands;
        Ok(InstData::new(op, ty))
    }

    /// Reads what follows the operands, and gives the result's type.
    pub(super) fn finish_pure_operation(
        &mut self,
        first: Token,
        op: &mut Op,
        pointee: Option<StatedPointee>,
        operands: &[Value],
    ) -> Result<Type> {
        let count = match op {
            Op::Gep => operands.len(),
            Op::Cast(_) | Op::ExtractValue(_) => 1,
            Op::Select | Op::InsertElement | Op::ShuffleVector => 3,
            _ => 2,
        };
        if operands.len() != count {
            return Err(self.about(first, &format!("has {} operands here, but takes {count}", operands.len())));
        }
        if let Some(pointee) = pointee {
            self.check_pointee(pointee, self.cx.type_of(&self.function.body, operands[0]))?;
        }
        match op {
            Op::Cast(_) => return self.expect_word("to").and_then(|()| self.member_type()),
            Op::ExtractValue(path) | Op::InsertValue(path) => *path = self.field_path()?,
            _ => {}
        }
        typing::result_type(&mut self.cx, &self.function.body, *op, operands)
            .ok_or_else(|| self.about(first, "does not apply to these operands"))
    }

    fn field_path(&mut self) -> Result<FieldPath> {
        self.expect(b',')?;
        let mut indices = smallvec::SmallVec::<[u32; 4]>::from_slice(&[self.number()?]);
        while self.eat_operand_comma() {
            indices.push(self.number()?);
        }
        Ok(self.cx.field_paths.intern(&indices))
    }

    pub(super) fn stated_pointee(&mut self) -> Result<StatedPointee> {
        let stated = (self.peek(), self.ty()?);
        self.expect(b',').map(|()| stated)
    }

    fn check_pointee(&self, (token, stated): StatedPointee, pointer: Type) -> Result<()> {
        let types = &self.cx.types;
        if types.pointee(pointer) == Some(stated) {
            return Ok(());
        }
        Err(self.error(token, format!("`{}` is not a pointer to `{}`", types.display(pointer), types.display(stated))))
    }

    /// `count` operands with their types. Gives the type of the last.
    fn typed_operands(&mut self, count: usize) -> Result<Type> {
        for _ in 1..count {
            self.typed_operand()?;
            self.expect(b',')?;
        }
        self.typed_operand()
    }

    fn phi(&mut self) -> Result<InstData> {
        let ty = self.member_type()?;
        let mut has_edge = self.sees(b'[');
        while has_edge {
            self.expect(b'[')?;
            self.operand(ty)?;
            self.expect(b',')?;
            self.operand(Type::LABEL)?;
            self.expect(b']')?;
            has_edge = self.eat_operand_comma();
        }
        Ok(InstData::new(Op::Phi, ty))
    }

    fn alloca(&mut self) -> Result<InstData> {
        let pointee = self.member_type()?;
        if self.eat_operand_comma() {
            self.typed_operand()?;
        } else {
            self.function.operands.push(self.cx.u32(1).into());
        }
        let pointer = self.intern_type(TypeKind::Pointer { pointee, space: AddressSpace::default() })?;
        Ok(InstData::new(Op::Alloca(self.trailing_align()?), pointer))
    }

    fn load(&mut self) -> Result<InstData> {
        let (is_atomic, flags) = (self.eat_word("atomic"), self.flags(Flags::VOLATILE));
        let (pointee, pointer) = (self.stated_pointee()?, self.typed_operand()?);
        self.check_pointee(pointee, pointer)?;
        Ok(InstData::new(Op::Load(self.access(is_atomic)?), pointee.1).with_flags(flags))
    }

    fn store(&mut self) -> Result<InstData> {
        let (is_atomic, flags) = (self.eat_word("atomic"), self.flags(Flags::VOLATILE));
        self.typed_operands(2)?;
        self.function.swap_operands();
        Ok(InstData::new(Op::Store(self.access(is_atomic)?), Type::VOID).with_flags(flags))
    }

    fn access(&mut self, is_atomic: bool) -> Result<Access> {
        Ok(Access { atomicity: is_atomic.then(|| self.atomicity()).transpose()?, align: self.trailing_align()? })
    }

    fn atomic_rmw(&mut self) -> Result<InstData> {
        let flags = self.flags(Flags::VOLATILE);
        let combine = self.keyword(AtomicOp::from_name).ok_or_else(|| self.expected("an atomic operation"))?;
        let ty = self.typed_operands(2)?;
        Ok(InstData::new(Op::AtomicRmw(combine, self.atomicity()?), ty).with_flags(flags))
    }

    fn compare_exchange(&mut self) -> Result<InstData> {
        let flags = self.flags(Flags::WEAK | Flags::VOLATILE);
        let content = self.typed_operands(3)?;
        let op = Op::CmpXchg { success: self.atomicity()?, failure: self.ordering()? };
        Ok(InstData::new(op, self.cx.types.structure(None, &[content, Type::I1])).with_flags(flags))
    }

    fn atomicity(&mut self) -> Result<Atomicity> {
        Ok(Atomicity { single_thread: self.eat_word("singlethread"), ordering: self.ordering()? })
    }

    fn ordering(&mut self) -> Result<Ordering> {
        self.keyword(Ordering::from_name).ok_or_else(|| self.expected("a memory ordering"))
    }

    fn branch(&mut self) -> Result<Op> {
        if self.eat_word("label") {
            return self.operand(Type::LABEL).map(|()| Op::Br);
        }
        self.guarded_target()?;
        self.comma_and_target().map(|()| Op::CondBr)
    }

    fn switch(&mut self) -> Result<Op> {
        self.guarded_target()?;
        self.expect(b'[')?;
        while !self.eat(b']') {
            self.guarded_target()?;
        }
        Ok(Op::Switch)
    }

    /// `i32 %x, label %target`.
    fn guarded_target(&mut self) -> Result<()> {
        let ty = self.member_type()?;
        self.operand(ty)?;
        self.comma_and_target()
    }

    fn comma_and_target(&mut self) -> Result<()> {
        self.expect(b',')?;
        self.expect_word("label")?;
        self.operand(Type::LABEL)
    }

    fn call(&mut self, extras: &mut ExtrasData) -> Result<InstData> {
        let mut attributes = Vec::new();
        let convention = self.calling_convention()?;
        self.attributes(AttributeSlot::Result, &mut attributes)?;
        let (stated, name) = (self.ty()?, self.peek());
        if name.kind != Kind::Global {
            return Err(self.expected("a function's name (shaders have no indirect calls)"));
        }
        let address = self.symbol()?;
        let ConstKind::Function(callee) = self.cx.constants[address] else {
            return Err(self.about(name, "is not a function"));
        };
        let (signature, result) = (self.cx.globals[callee].ty(), self.cx.signature(callee).0);
        if stated != signature && stated != result {
            return Err(self.about(name, &format!("is declared as `{}`", self.cx.types.display(signature))));
        }
        extras.call_convention = (convention != self.cx.globals[callee].calling_convention).then_some(convention);
        let op = DebugKind::from_name(self.cx.globals[callee].name())
            .map_or(Op::Call(callee), |kind| Op::Debug(kind, callee));

        self.expect(b'(')?;
        self.list(b')', |parser| {
            let (position, ty) = (parser.function.operands.len(), parser.ty()?);
            parser.attributes(AttributeSlot::Param(position as u32), &mut attributes)?;
            let declared = parser.cx.signature(callee).1.get(position).copied();
            parser.check_type(parser.peek(), ty, declared.unwrap_or(ty))?;
            if ty == Type::METADATA {
                parser.metadata_argument(op.is_debug() && position == 0)
            } else {
                parser.operand(ty)
            }
        })?;
        let (given, declared) = (self.function.operands.len(), self.cx.signature(callee).1.len());
        if given < declared
            || given > declared && matches!(self.cx.types[signature], TypeKind::Function { variadic: false, .. })
        {
            return Err(self.about(name, &format!("gets {given} arguments here, but takes {declared}")));
        }
        self.attributes(AttributeSlot::Function, &mut attributes)?;
        if !attributes.is_empty() {
            extras.call_attributes = self.cx.attributes.intern(attributes);
        }
        Ok(InstData::new(op, result))
    }

    /// What a debug record describes is an ordinary operand, though text wraps it as metadata.
    fn metadata_argument(&mut self, is_described: bool) -> Result<()> {
        if is_described && !self.sees_metadata() {
            return self.typed_operand().map(drop);
        }
        let meta = self.metadata()?;
        self.function.operands.push(meta.into());
        Ok(())
    }
}

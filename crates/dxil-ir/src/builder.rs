//! Writing code.

use smallvec::SmallVec;

use crate::{
    Access, AddressSpace, Align, BinaryOp, Block, Body, CastOp, Context, Cursor, FieldPath, Flags, Func, Inst,
    InstData, Location, Op, Predicate, Type, Value, typing,
};

/// Adds instructions at a place, exactly as they are asked for. Its methods are those of [`Emit`].
#[derive(Debug)]
pub struct Builder<'a> {
    /// The module's tables.
    pub cx: &'a mut Context,
    /// The function being written.
    pub body: &'a mut Body,
    /// Where the next instruction goes.
    pub cursor: Cursor,
    /// The source location that it gets.
    pub location: Option<Location>,
}

impl<'a> Builder<'a> {
    /// A builder that appends to `block`.
    pub fn at_end(cx: &'a mut Context, body: &'a mut Body, block: Block) -> Self {
        Self { cx, body, cursor: Cursor::End(block), location: None }
    }

    /// A builder that inserts before `inst`, with its source location.
    pub fn before(cx: &'a mut Context, body: &'a mut Body, inst: Inst) -> Self {
        let location = body.location(inst);
        Self { cx, body, cursor: Cursor::Before(inst), location }
    }

    /// Adds one instruction.
    #[inline]
    pub fn insert(&mut self, data: InstData, operands: &[Value]) -> Inst {
        let inst = self.body.insert(self.cursor, data, operands);
        self.body.set_location(inst, self.location);
        inst
    }
}

impl<'a> Emit<'a> for Builder<'a> {
    #[inline]
    fn builder(&mut self) -> &mut Builder<'a> {
        self
    }

    #[inline]
    fn emit(&mut self, data: InstData, operands: &[Value]) -> Value {
        self.insert(data, operands).into()
    }
}

/// Something that takes instructions. A [`Builder`] adds each one; an optimizing emitter may answer with a constant
/// or an existing value instead.
///
/// The methods panic if the operands' types do not fit the operation.
pub trait Emit<'a> {
    /// The builder underneath.
    fn builder(&mut self) -> &mut Builder<'a>;

    /// A value that equals this instruction's result.
    fn emit(&mut self, data: InstData, operands: &[Value]) -> Value;

    /// The type of a value.
    #[inline]
    fn type_of(&mut self, value: Value) -> Type {
        let builder = self.builder();
        builder.cx.type_of(builder.body, value)
    }

    /// An `i32` constant.
    fn u32(&mut self, value: u32) -> Value {
        self.builder().cx.u32(value).into()
    }

    /// An `i8` constant.
    fn u8(&mut self, value: u8) -> Value {
        self.builder().cx.scalar(Type::I8, value.into()).into()
    }

    /// Any operation whose operands decide its type.
    fn op(&mut self, op: Op, flags: Flags, operands: &[Value]) -> Value {
        let builder = self.builder();
        let ty = typing::result_type(builder.cx, builder.body, op, operands);
        self.emit(InstData::new(op, ty.expect("the operands fit the operation")).with_flags(flags), operands)
    }

    /// `left op right`, without flags: float arithmetic is precise.
    fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        self.op(Op::Binary(op), Flags::empty(), &[left, right])
    }

    /// `icmp` or `fcmp`.
    fn compare(&mut self, predicate: Predicate, left: Value, right: Value) -> Value {
        self.op(Op::Compare(predicate), Flags::empty(), &[left, right])
    }

    /// A conversion to `ty`.
    fn cast(&mut self, op: CastOp, value: Value, ty: Type) -> Value {
        self.emit(InstData::new(Op::Cast(op), ty), &[value])
    }

    /// `condition ? if_true : if_false`.
    fn select(&mut self, condition: Value, if_true: Value, if_false: Value) -> Value {
        self.op(Op::Select, Flags::empty(), &[condition, if_true, if_false])
    }

    /// A phi without edges, at the start of the current block. [`Body::add_incoming`] gives it some.
    fn phi(&mut self, ty: Type) -> Inst {
        let Builder { body, cursor, .. } = self.builder();
        body.insert(body.after_phis(body.block_at(*cursor)), InstData::new(Op::Phi, ty), &[])
    }

    /// Room for one `ty`, at the start of the function.
    fn alloca(&mut self, ty: Type) -> Value {
        let Builder { cx, body, .. } = self.builder();
        let data = InstData::new(Op::Alloca(Align::default()), cx.types.pointer(ty, AddressSpace::default()));
        body.insert(body.start_of(body.entry()), data, &[cx.u32(1).into()]).into()
    }

    /// What `pointer` points to.
    fn load(&mut self, pointer: Value) -> Value {
        self.op(Op::Load(Access::default()), Flags::empty(), &[pointer])
    }

    /// Writes `value` where `pointer` points.
    fn store(&mut self, pointer: Value, value: Value) {
        self.op(Op::Store(Access::default()), Flags::empty(), &[pointer, value]);
    }

    /// `getelementptr`, without `inbounds`.
    fn gep(&mut self, pointer: Value, indices: &[Value]) -> Value {
        let operands: SmallVec<[Value; 4]> = std::iter::once(pointer).chain(indices.iter().copied()).collect();
        self.op(Op::Gep, Flags::empty(), &operands)
    }

    /// A member of a struct or array.
    fn extract_value(&mut self, aggregate: Value, index: u16) -> Value {
        self.op(Op::ExtractValue(FieldPath::single(index)), Flags::empty(), &[aggregate])
    }

    /// A call.
    fn call(&mut self, callee: Func, arguments: &[Value]) -> Value {
        self.op(Op::Call(callee), Flags::empty(), arguments)
    }

    /// Ends the block with a branch.
    fn br(&mut self, target: Block) {
        self.op(Op::Br, Flags::empty(), &[target.into()]);
    }

    /// Ends the block with a two-way branch.
    fn cond_br(&mut self, condition: Value, if_true: Block, if_false: Block) {
        self.op(Op::CondBr, Flags::empty(), &[condition, if_true.into(), if_false.into()]);
    }

    /// Ends the block with a branch on constant cases.
    fn switch(&mut self, selector: Value, default: Block, cases: &[(Value, Block)]) {
        let pairs = std::iter::once((selector, default)).chain(cases.iter().copied());
        let operands: Vec<Value> = pairs.flat_map(|(value, target)| [value, target.into()]).collect();
        self.op(Op::Switch, Flags::empty(), &operands);
    }

    /// Ends the block by returning.
    fn ret(&mut self, value: Option<Value>) {
        self.op(Op::Ret, Flags::empty(), value.as_slice());
    }

    /// Continues at the end of `block`.
    fn move_to_end(&mut self, block: Block) {
        self.builder().cursor = Cursor::End(block);
    }
}

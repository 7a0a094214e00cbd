//! Source locations and debug records.

use super::{Body, Cursor};
use crate::{Const, Context, DebugKind, Inst, InstData, Meta, Op, Type, Value};

/// Where in the source an instruction comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Location {
    /// Counted from one; zero if unknown.
    pub line: u32,
    /// Counted from one; zero if unknown.
    pub column: u32,
    /// The `DISubprogram` or lexical block.
    pub scope: Meta,
    /// The `DILocation` of the call that was inlined to bring the instruction here.
    pub inlined_at: Option<Meta>,
}

/// What an [`Op::Debug`] says.
///
/// Its operands are the arguments of LLVM's call: `value, variable, expression` to declare and
/// `value, i64 offset, variable, expression` for a value. The first is an instruction, argument or constant that
/// bitcode and text wrap as metadata, or else a node (LLVM leaves `!{}` for a deleted value).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DebugRecord {
    /// Whether `value` is the variable's address or its content.
    pub kind: DebugKind,
    /// The address or content; `undef` once that is lost.
    pub value: Value,
    /// The `DILocalVariable`.
    pub variable: Meta,
    /// The `DIExpression` that says which piece of the variable this is.
    pub expression: Meta,
}

impl Body {
    /// Where `inst` comes from.
    #[inline]
    pub fn location(&self, inst: Inst) -> Option<Location> {
        self.locations[inst]
    }

    /// Says where `inst` comes from.
    #[inline]
    pub fn set_location(&mut self, inst: Inst, location: Option<Location>) {
        // Code without debug information never grows the table.
        if self.locations[inst] != location {
            self.locations[inst] = location;
        }
    }

    /// Whether there is any debug record.
    #[inline]
    pub fn has_debug_records(&self) -> bool {
        self.debug_record_count != 0
    }

    /// Whether there is any debug record or source location.
    pub fn has_debug_info(&self) -> bool {
        self.has_debug_records()
            || self.locations.iter().any(|(inst, location)| location.is_some() && self.contains(inst))
    }

    /// What `inst` says, if it is a well-formed debug record.
    #[inline]
    pub fn debug_record(&self, inst: Inst) -> Option<DebugRecord> {
        let (Op::Debug(kind, _), &[value, .., variable, expression]) = self.definition(inst.into())? else {
            return None;
        };
        Some(DebugRecord { kind, value, variable: variable.as_meta()?, expression: expression.as_meta()? })
    }

    /// Adds a debug record. Its `location` has to be in the variable's function.
    pub fn insert_debug_record(
        &mut self,
        cx: &mut Context,
        at: Cursor,
        record: DebugRecord,
        location: Option<Location>,
    ) -> Inst {
        let DebugRecord { kind, value, variable, expression } = record;
        let data = InstData::new(Op::Debug(kind, cx.debug_intrinsic(kind)), Type::VOID);
        let inst = match kind {
            DebugKind::Declare => self.insert(at, data, &[value, variable.into(), expression.into()]),
            DebugKind::Value => {
                self.insert(at, data, &[value, cx.zero(Type::I64).into(), variable.into(), expression.into()])
            }
        };
        self.set_location(inst, location);
        inst
    }

    /// Removes all debug records and source locations.
    pub fn strip_debug_info(&mut self) {
        if self.has_debug_records() {
            for record in self.all_insts_with_debug().filter(|&inst| self[inst].op.is_debug()).collect::<Vec<_>>() {
                self.remove(record);
            }
        }
        self.locations.clear();
    }

    /// Makes a record say that its variable is optimized away, so that no debugger shows a stale value.
    pub fn lose_debug_value(&mut self, record: Inst) {
        let ty = self.operands(record)[0].as_inst().map(|inst| self[inst].ty);
        let undef = ty.and_then(Const::scalar_undef).or(Const::scalar_undef(Type::I32));
        self.set_operand(record, 0, undef.expect("i32 is a scalar").into());
    }

    /// Detaches the records that describe `inst`, which is about to go.
    #[inline]
    pub(super) fn release_debug_uses(&mut self, inst: Inst) {
        while let Some(record) = { self.debug_users(inst).next() } {
            self.lose_debug_value(record);
        }
    }

    /// Detaches the records that describe one of these constants.
    pub(crate) fn forget_debug_constants(&mut self, is_gone: impl Fn(Const) -> bool) {
        if self.has_debug_records() {
            let dangles =
                |&inst: &Inst| self.debug_record(inst).and_then(|record| record.value.as_const()).is_some_and(&is_gone);
            for record in self.all_insts_with_debug().filter(dangles).collect::<Vec<_>>() {
                self.lose_debug_value(record);
            }
        }
    }
}

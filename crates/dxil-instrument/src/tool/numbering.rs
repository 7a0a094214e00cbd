//! The numbers by which records name instructions.

use dxil_ir::handle::SecondaryMap;
use dxil_ir::{DebugKind, Func, Inst, Module, Op};

use crate::trace::ScalarCounts;

/// The number of each of a shader's own instructions. What instrumentation adds has none.
#[derive(Clone, Debug, Default)]
pub struct Numbering {
    numbers: SecondaryMap<Func, SecondaryMap<Inst, Option<u32>>>,
    end: u32,
    is_from_metadata: bool,
}

impl Numbering {
    /// The attachment `!{i32 3, i32 number}`.
    pub(crate) const ATTACHMENT: &str = "pix-dxil-inst-num";

    /// The numbers that the module's metadata has, or else fresh ones from zero.
    pub fn of(module: &Module) -> Self {
        Self::read(module).unwrap_or_else(|| Self::assign(module, 0))
    }

    /// Numbers everything but declarations of variables and allocas of numbers, in layout order.
    pub(crate) fn assign(module: &Module, first: u32) -> Self {
        let mut numbering = Self { end: first, ..Self::default() };
        let (types, counts) = (&module.cx.types, ScalarCounts::of(&module.cx.types));
        for (func, body) in module.bodies.iter() {
            let gets_number = |&inst: &Inst| match body[inst].op {
                Op::Alloca(_) => counts.behind(types, body[inst].ty).is_none(),
                op => !matches!(op, Op::Debug(DebugKind::Declare, _)),
            };
            for inst in body.all_insts_with_debug().filter(gets_number) {
                numbering.set(func, inst, numbering.end);
            }
        }
        numbering
    }

    fn read(Module { cx, bodies }: &Module) -> Option<Self> {
        let kind = cx.metadata.find_attachment_kind(Self::ATTACHMENT)?;
        let mut numbering = Self::default();
        for (func, body) in bodies.iter() {
            for inst in body.all_insts_with_debug() {
                let node = cx.extras.attachment(body[inst].extras, kind).and_then(|node| cx.metadata.as_tuple(node));
                if let Some(&[_, Some(number)]) = node
                    && let Some(number) = cx.metadata.as_const(number).and_then(|number| cx.bits(number))
                {
                    numbering.set(func, inst, number as u32);
                    numbering.is_from_metadata = true;
                }
            }
        }
        numbering.is_from_metadata.then_some(numbering)
    }

    fn set(&mut self, func: Func, inst: Inst, number: u32) {
        self.numbers[func][inst] = Some(number);
        self.end = self.end.max(number.saturating_add(1));
    }

    /// The number of an instruction.
    #[inline]
    pub fn get(&self, func: Func, inst: Inst) -> Option<u32> {
        self.numbers[func][inst]
    }

    /// One more than the highest number.
    pub fn end(&self) -> u32 {
        self.end
    }

    /// Whether `dxil-annotate-with-virtual-regs` gave the numbers.
    pub fn is_from_metadata(&self) -> bool {
        self.is_from_metadata
    }
}

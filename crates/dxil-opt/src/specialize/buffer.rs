//! What is known of one constant buffer's bytes.

use dxil_ir::limits;
use dxil_shader::Resource;

use super::number::Bits;
use super::shape::{Component, Member, Shape};

/// One buffer of a declaration, some of whose bits are fixed.
#[derive(Clone, Debug)]
pub(super) struct FixedBuffer {
    /// The declaration's.
    pub id: u32,
    /// Its position, if the declaration is an array.
    pub element: u32,
    bytes: Vec<Byte>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Byte {
    value: u8,
    fixed: u8,
    /// Whether a load with a computed row may read it. Without reflection, any may be.
    is_indexable: bool,
}

impl FixedBuffer {
    pub fn new(resource: &Resource, element: u32, content: Option<&Shape>) -> Self {
        let size = resource.properties.size.min(limits::CBUFFER_BYTES) as usize;
        let mut bytes = vec![Byte { is_indexable: content.is_none(), ..Byte::default() }; size];
        let mut mark = |Component { offset, number, is_indexable }| {
            let own = bytes.iter_mut().skip(offset as usize).take(number.stored_bytes() as usize);
            own.for_each(|byte| byte.is_indexable |= is_indexable);
        };
        content.inspect(|content| content.for_each_component(0, false, &mut mark));
        Self { id: resource.id, element, bytes }
    }

    pub fn size(&self) -> u64 {
        self.bytes.len() as u64
    }

    pub fn set(&mut self, Member { offset, shape }: &Member, values: &[String]) -> Result<(), String> {
        let (end, wanted) = (offset.saturating_add(shape.size()), shape.component_count());
        if end > self.size() {
            return Err(format!("it would end at byte {end}, but the buffer has {} bytes", self.size()));
        }
        if wanted != values.len() as u64 {
            let advice = if wanted > 1 && wanted > values.len() as u64 { "; or name just a part of it" } else { "" };
            let noun = if wanted == 1 { "value" } else { "values" };
            return Err(format!("it takes {wanted} {noun}, not {}{advice}", values.len()));
        }
        let mut components = Vec::new();
        shape.for_each_component(*offset, false, &mut |component| components.push(component));
        for (Component { offset, number, .. }, text) in components.into_iter().zip(values) {
            let Bits { value, mask } = number.parse(text)?;
            let parts = value.to_le_bytes().into_iter().zip(mask.to_le_bytes());
            for (byte, (value, mask)) in self.bytes.iter_mut().skip(offset as usize).zip(parts) {
                (byte.value, byte.fixed) = (byte.value & !mask | value, byte.fixed | mask);
            }
        }
        Ok(())
    }

    fn span(&self, offset: u64, len: u64) -> impl DoubleEndedIterator<Item = &Byte> {
        self.bytes[offset.min(self.size()) as usize..(offset + len).min(self.size()) as usize].iter()
    }

    /// The fixed bits of a word of up to eight bytes.
    pub fn word(&self, offset: u64, len: u64) -> Bits {
        self.span(offset, len).rev().fold(Bits::default(), |high, byte| Bits {
            value: high.value << 8 | u64::from(byte.value),
            mask: high.mask << 8 | u64::from(byte.fixed),
        })
    }

    /// Whether a load with a computed row may read this word.
    pub fn is_indexable(&self, offset: u64, len: u64) -> bool {
        self.span(offset, len).any(|byte| byte.is_indexable)
    }
}

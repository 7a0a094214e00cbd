//! Sizes and alignments of types in memory.

use crate::{Type, TypeKind, Types};

/// A module's data layout string, and the alignments that it gives.
///
/// DXIL has two: minimum-precision modules pad 8- and 16-bit types to 32 bits, and native 16-bit ones do not.
#[derive(Clone, Debug)]
pub struct DataLayout {
    text: String,
    pointer_size: u64,
    /// For each of [`Type::SCALARS`].
    scalars: [Extent; Type::SCALARS.len()],
}

/// For each of [`Type::SCALARS`], without padding.
const SCALAR_BYTES: [u64; Type::SCALARS.len()] = [1, 1, 2, 4, 8, 2, 4, 8];

impl Default for DataLayout {
    fn default() -> Self {
        let aligns = [1, 1, 2, 4, 4, 2, 4, 8];
        let scalars = std::array::from_fn(|scalar| Extent { size: SCALAR_BYTES[scalar], align: aligns[scalar] });
        Self { text: String::new(), pointer_size: 8, scalars }
    }
}

impl DataLayout {
    /// Reads a layout string. Entries that say nothing of DXIL's types are kept in the text and otherwise ignored.
    pub fn new(text: &str) -> Self {
        let mut layout = Self { text: text.to_owned(), ..Self::default() };
        for entry in text.split('-') {
            let mut parts = entry.split(':');
            let (subject, bits) = (parts.next(), parts.next().and_then(|bits| bits.parse::<u16>().ok()));
            let Some(bytes) = bits.map(|bits| u64::from(bits / 8).max(1)) else { continue };
            let names = ["i1", "i8", "i16", "i32", "i64", "f16", "f32", "f64"];
            if let Some(position) = names.iter().position(|&name| subject == Some(name)) {
                layout.scalars[position] = Extent { size: SCALAR_BYTES[position], align: bytes }.padded();
            } else if subject == Some("p") {
                layout.pointer_size = bytes;
            }
        }
        layout
    }

    /// The string, as it was given.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The distance between neighbours in an array of `ty`, in bytes. It saturates, and is zero for unsized types.
    #[inline]
    pub fn size(&self, types: &Types, ty: Type) -> u64 {
        self.measure(types, ty).size
    }

    /// The alignment of `ty`, in bytes.
    #[inline]
    pub fn align(&self, types: &Types, ty: Type) -> u64 {
        self.measure(types, ty).align
    }

    /// Where a member of an array, vector or struct starts, in bytes.
    pub fn member_offset(&self, types: &Types, ty: Type, index: u64) -> u64 {
        match &types[ty] {
            TypeKind::Struct(definition) => {
                let through = definition.fields.iter().take((index as usize).saturating_add(1));
                self.place_fields(types, through.copied(), definition.packed).0
            }
            _ => types.member(ty, index).map_or(0, |element| self.size(types, element).saturating_mul(index)),
        }
    }

    /// Returns the offset of the last field, and the extent of them all before trailing padding.
    fn place_fields(&self, types: &Types, fields: impl Iterator<Item = Type>, packed: bool) -> (u64, Extent) {
        let (mut offset, mut whole) = (0, Extent { size: 0, align: 1 });
        let mut previous: Option<(Type, Extent)> = None;
        for field in fields {
            let extent = previous.filter(|&(ty, _)| ty == field).map_or_else(|| self.measure(types, field), |it| it.1);
            let align = if packed { 1 } else { extent.align };
            offset = Extent { size: whole.size, align }.padded().size;
            whole = Extent { size: offset.saturating_add(extent.size), align: whole.align.max(align) };
            previous = Some((field, extent));
        }
        (offset, whole)
    }

    #[inline]
    fn measure(&self, types: &Types, ty: Type) -> Extent {
        self.scalars.get(ty.index()).copied().unwrap_or_else(|| self.measure_other(types, ty))
    }

    fn measure_other(&self, types: &Types, ty: Type) -> Extent {
        match &types[ty] {
            TypeKind::Half | TypeKind::Float | TypeKind::Double => self.scalars[ty.index()],
            &TypeKind::Int(bits) => {
                let holds_it = [Type::I1, Type::I8, Type::I16, Type::I32]
                    .into_iter()
                    .find(|&ty| types.int_width(ty) >= Some(bits));
                Extent { size: bits.div_ceil(8).into(), ..self.scalars[holds_it.unwrap_or(Type::I64).index()] }.padded()
            }
            TypeKind::Pointer { .. } => Extent { size: self.pointer_size, align: self.pointer_size },
            &TypeKind::Array { element, len } => self.measure(types, element).times(len),
            // Unlike LLVM, DXC lays a vector out as an array.
            &TypeKind::Vector { element, len } => self.measure(types, element).times(len.into()),
            TypeKind::Struct(definition) => {
                self.place_fields(types, definition.fields.iter().copied(), definition.packed).1.padded()
            }
            TypeKind::Void | TypeKind::Label | TypeKind::Metadata | TypeKind::Function { .. } => {
                Extent { size: 0, align: 1 }
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Extent {
    size: u64,
    align: u64,
}

impl Extent {
    fn padded(self) -> Self {
        Self { size: self.size.checked_next_multiple_of(self.align).unwrap_or(u64::MAX), ..self }
    }

    fn times(self, count: u64) -> Self {
        Self { size: self.size.saturating_mul(count), ..self }
    }
}

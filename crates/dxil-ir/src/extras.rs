//! The rare parts of an instruction. They are interned, which keeps every instruction small and `Copy`.

use std::ops::Index;

use smallvec::{SmallVec, smallvec};

use crate::handle::Interner;
use crate::{AttachmentKind, AttributeList, Meta, handle};

handle! {
    /// An instruction's attached metadata and call attributes.
    pub struct Extras;
}

impl Extras {
    /// Nothing attached.
    pub const NONE: Self = Self::from_index(0);
}

/// What [`Extras`] stands for.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ExtrasData {
    /// Attached nodes, sorted by kind. The source location is not among them.
    pub attachments: SmallVec<[(AttachmentKind, Meta); 2]>,
    /// The attributes of a call itself, beyond its callee's.
    pub call_attributes: AttributeList,
    /// The calling convention of a call, if it is not its callee's. DXC's validator lets that pass.
    pub call_convention: Option<u32>,
}

/// The extras of a module.
#[derive(Clone, Debug)]
pub struct ExtrasTable(Interner<ExtrasData>);

impl Default for ExtrasTable {
    fn default() -> Self {
        Self(Interner::from_iter([ExtrasData::default()]))
    }
}

impl Index<Extras> for ExtrasTable {
    type Output = ExtrasData;

    #[inline]
    fn index(&self, extras: Extras) -> &ExtrasData {
        &self.0[extras.index()]
    }
}

impl ExtrasTable {
    /// The handle for `data`.
    pub fn intern(&mut self, mut data: ExtrasData) -> Extras {
        data.attachments.sort_by_key(|&(kind, _)| kind);
        Extras::from_index(self.0.insert_full(data).0)
    }

    /// The node attached under `kind`.
    #[inline]
    pub fn attachment(&self, extras: Extras, kind: AttachmentKind) -> Option<Meta> {
        self[extras].attachments.iter().find(|(attached, _)| *attached == kind).map(|&(_, node)| node)
    }

    /// `extras` with the node under `kind` set, or with `None` removed.
    pub fn with_attachment(&mut self, extras: Extras, kind: AttachmentKind, node: Option<Meta>) -> Extras {
        let mut data = self[extras].clone();
        data.attachments.retain(|(attached, _)| *attached != kind);
        data.attachments.extend(node.map(|node| (kind, node)));
        self.intern(data)
    }
}

/// The constant indices of `extractvalue` or `insertvalue`. Nearly always there is one, which is stored inline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FieldPath(u32);

impl FieldPath {
    const INTERNED: u32 = 1 << 31;

    /// The path to a direct member.
    #[inline]
    pub const fn single(index: u16) -> Self {
        Self(index as u32)
    }

    /// The index, if there is just one.
    #[inline]
    pub fn as_single(self) -> Option<u32> {
        (self.0 < Self::INTERNED).then_some(self.0)
    }
}

/// The longer [`FieldPath`]s of a module.
#[derive(Clone, Debug, Default)]
pub struct FieldPaths(Interner<Box<[u32]>>);

impl FieldPaths {
    /// The path through these indices.
    #[inline]
    pub fn intern(&mut self, indices: &[u32]) -> FieldPath {
        match *indices {
            [index] if index < FieldPath::INTERNED => FieldPath(index),
            _ => FieldPath(FieldPath::INTERNED | self.0.insert_full(indices.into()).0 as u32),
        }
    }

    /// The indices of `path`.
    #[inline]
    pub fn indices(&self, path: FieldPath) -> SmallVec<[u32; 4]> {
        match path.as_single() {
            Some(index) => smallvec![index],
            None => SmallVec::from_slice(&self.0[(path.0 - FieldPath::INTERNED) as usize]),
        }
    }
}

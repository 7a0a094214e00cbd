//! The texels of textures and typed buffers. One is only read and written whole, so a write to some of its components
//! reads the others first. A 64-bit number takes two components.

use dxil_ir::{Emit, Type, Value};
use dxil_shader::{DxOp, EmitDx, ResourceClass, ResourceKind};

use super::handles::Handle;
use super::methods::Status;
use super::words;
use crate::translate::{Components, Lowered, Lowering, Place};

#[derive(Clone, Debug)]
pub(super) struct Texel {
    handle: Handle,
    coordinates: [Value; 3],
    /// The mip level or the sample, where the resource has those.
    level: Value,
    pub offsets: [Value; 3],
    pub status: Option<Status>,
}

impl Texel {
    /// Surplus `coordinates` are ignored.
    pub fn new(l: &mut Lowering<'_>, handle: Handle, coordinates: &[Value], level: Option<Value>) -> Self {
        let (kind, unused) = (handle.properties.kind, l.undef(Type::I32));
        let has_levels = handle.properties.class == ResourceClass::Srv || kind.is_multisampled();
        let level = if has_levels { level.unwrap_or_else(|| l.u32(0)) } else { unused };
        let coordinates: Components =
            coordinates.iter().take(kind.coordinate_count()).map(|&it| l.defined(it)).collect();
        Self { handle, coordinates: words::padded(&coordinates, unused), level, offsets: [unused; 3], status: None }
    }

    pub fn read(&self, l: &mut Lowering<'_>, place: &Place) -> Components {
        let all = self.load(l, place.ty);
        match &place.picked {
            Some(picked) => picked.iter().map(|&position| l.choose(&all, position)).collect(),
            None => all,
        }
    }

    pub fn write(&self, l: &mut Lowering<'_>, place: &Place, content: Lowered) {
        let mut all = l.split(content);
        if let Some(picked) = &place.picked {
            let new = std::mem::replace(&mut all, self.load(l, place.ty));
            picked.iter().zip(new).for_each(|(&position, value)| l.replace_component(&mut all, position, value));
        }
        let mut ty = l.leaf(place.ty).element;
        // Every store writes four components. Those that the format lacks repeat the first.
        let mut repeated = 1;
        if words::is_wide(ty) {
            (all, ty, repeated) = (words::split_all(l, &all), Type::I32, 2);
        }
        let Some(first) = all.get(..repeated) else { return };
        let [r, g, b, a] = std::array::from_fn(|at| all.get(at).copied().unwrap_or(first[at % repeated]));
        let (handle, [x, y, z], mask) = (self.handle.value, self.coordinates, words::mask(l, 4));
        match self.handle.properties.kind {
            ResourceKind::TypedBuffer => l.dx(DxOp::BufferStore, ty, &[handle, x, y, r, g, b, a, mask]),
            kind if kind.is_multisampled() => {
                l.dx(DxOp::TextureStoreSample, ty, &[handle, x, y, z, r, g, b, a, mask, self.level])
            }
            _ => l.dx(DxOp::TextureStore, ty, &[handle, x, y, z, r, g, b, a, mask]),
        };
    }

    /// The handle and the three coordinates by which an atomic operation finds the texel.
    pub fn atomic_address(&self) -> Option<[Value; 4]> {
        let [x, y, z] = self.coordinates;
        (self.handle.properties.class == ResourceClass::Uav).then_some([self.handle.value, x, y, z])
    }

    fn load(&self, l: &mut Lowering<'_>, ty: Type) -> Components {
        let leaf = l.leaf(ty);
        let is_wide = words::is_wide(leaf.element);
        let stored = if is_wide { Type::I32 } else { words::stored_type(l, leaf.element) };
        let (handle, [x, y, z], [u, v, w]) = (self.handle.value, self.coordinates, self.offsets);
        let loaded = match self.handle.properties.kind {
            ResourceKind::TypedBuffer => l.dx(DxOp::BufferLoad, stored, &[handle, x, y]),
            _ => l.dx(DxOp::TextureLoad, stored, &[handle, self.level, x, y, z, u, v, w]),
        };
        self.status.iter().for_each(|status| status.note(l, loaded));
        let numbers = words::members(l, loaded, (leaf.count as usize * (1 + usize::from(is_wide))).min(4));
        match is_wide {
            true => words::join_all(l, &numbers, leaf.element),
            false => numbers.into_iter().map(|number| words::narrow(l, number, leaf.element)).collect(),
        }
    }
}

//! Handles, and accesses to buffers. Out of bounds, a read gives zero and a write is dropped.

use dxil_ir::{AtomicOp, Scalar};
use dxil_shader::ResourceClass;

use super::memory::combine;
use super::races::{Location, Memory, Touch};
use super::run::Run;
use super::textures::{from_texel, to_texel};
use super::wave::{Plane, by_value, lanes, lanes_with};
use crate::code::{Element, HandleLookup, I32, Register};
use crate::scalars::size_of_scalar;
use crate::texture::{Channel, Format, Texel};
use crate::{BufferView, Descriptor, Fault, Handle, Layout, Request, Slot, Storage, Typed, read_scalar, write_scalar};

/// One lane's access to a buffer.
#[derive(Clone, Copy)]
struct Access {
    handle: Handle,
    storage: Storage,
    thread: u32,
    address: u64,
    is_writable: bool,
}

/// Where an access starts. Direct3D ignores the low bits of an address that is not aligned.
#[inline(always)]
fn address(stride: u32, index: u32, offset: u32, ty: Scalar) -> u64 {
    (u64::from(index) * u64::from(stride) + u64::from(offset)) & !u64::from(size_of_scalar(ty).min(4) - 1)
}

/// The type of a channel in memory.
fn stored_as(channel: Channel) -> Scalar {
    match channel {
        Channel::Float32 => Scalar::F32,
        Channel::Float16 => Scalar::F16,
        _ => Scalar::Int(8 * channel.size() as u8),
    }
}

impl Run<'_> {
    #[inline(never)]
    pub(super) fn handle(&mut self, plane: &mut Plane, lookup: HandleLookup, result: Register, index: Register) {
        for (index, mask) in by_value(plane.registers.row(index), plane.active) {
            let request = match lookup {
                HandleLookup::Declared(class, position) => {
                    let resource = &self.shader.facts.resources[class][position];
                    let slot = Slot::Register { class, space: resource.binding.space, register: index };
                    Request { slot, declaration: Some(resource), properties: resource.properties }
                }
                HandleLookup::Heap(properties) if !Handle(index).is_heap_position() => {
                    self.note_view(Handle(index), properties);
                    plane.registers.splat(result, mask, index.into());
                    continue;
                }
                HandleLookup::Heap(properties) => {
                    let heap = if properties.class == ResourceClass::Sampler { Slot::SamplerHeap } else { Slot::Heap };
                    Request { slot: heap(index), declaration: None, properties }
                }
            };
            let handle = self.host.resolve(self.resources, request).unwrap_or_else(|| {
                let thread = plane.thread(mask.trailing_zeros() as usize);
                self.report(Fault::OutOfBounds, thread, |_| format!("finds nothing bound to {}", request.slot));
                Handle::NULL
            });
            self.note_view(handle, request.properties);
            plane.registers.splat(result, mask, handle.0.into());
        }
    }

    #[inline(always)]
    pub(super) fn buffer(&self, handle: Handle) -> Option<BufferView> {
        match self.resources.descriptor(handle)? {
            Descriptor::Buffer(view) => Some(*view),
            _ => None,
        }
    }

    /// Whether anyone wants to hear of each access.
    #[inline(always)]
    pub(super) fn is_watched(&self, is_writable: bool) -> bool {
        self.state.checker.is_some() || is_writable && self.state.footprint.is_some()
    }

    #[inline(never)]
    pub(super) fn buffer_load(&mut self, plane: &mut Plane, element: Element, results: &[Register], args: &[Register]) {
        let (indices, offsets) = (plane.registers.row(args[1]), plane.registers.row(args[2]));
        let Element { ty, stored, writable, .. } = element;
        let used = || results.iter().copied().enumerate().filter(|&(_, result)| result != Register::NONE);
        for (handle, mask) in by_value(plane.registers.row(args[0]), plane.active) {
            let Some(BufferView { storage, layout, .. }) = self.buffer(Handle(handle)) else {
                used().for_each(|(_, result)| plane.registers.splat(result, mask, 0));
                continue;
            };
            let (first, stride, first_thread) = (mask.trailing_zeros() as usize, layout.stride(), plane.first_thread);
            let access = |lane: usize, address| Access {
                handle: Handle(handle),
                storage,
                thread: first_thread + lane as u32,
                address,
                is_writable: writable,
            };
            if let Layout::Typed(format) = layout {
                for lane in lanes(mask) {
                    let texel = self.read_texel(access(lane, u64::from(indices[lane]) * u64::from(stride)), format);
                    plane.registers.set_all(results, lane, from_texel(ty, texel));
                }
                continue;
            }
            let is_uniform = mask & !(lanes_with(&indices, indices[first]) & lanes_with(&offsets, offsets[first])) == 0;
            for (component, result) in used() {
                let start = component as u64 * u64::from(size_of_scalar(stored));
                let at = |lane: usize, ty| address(stride, indices[lane], offsets[lane], ty) + start;
                let read = |run: &mut Self, lane| {
                    let bits = run.read(access(lane, at(lane, stored)), stored, component);
                    if stored == ty { bits } else { from_texel(ty, [bits as u32; 4])[0] }
                };
                match storage {
                    _ if is_uniform && self.state.checker.is_none() => {
                        plane.registers.splat(result, mask, read(self, first))
                    }
                    Storage::Bytes(buffer) if ty.bits() == 32 && !self.is_watched(writable) => {
                        let bytes = &self.resources[buffer];
                        plane.registers.fill(result, mask, |lane| read_scalar(bytes, at(lane, I32), I32).unwrap_or(0));
                    }
                    _ => plane.registers.fill(result, mask, |lane| read(self, lane)),
                }
            }
        }
    }

    #[inline(never)]
    pub(super) fn buffer_status(&mut self, plane: &mut Plane, result: Register, args: &[Register]) {
        for lane in lanes(plane.active) {
            let [handle, index, offset] = [0, 1, 2].map(|position| plane.registers.word(args[position], lane));
            let is_unmapped = self.buffer(Handle(handle)).is_some_and(|view| {
                let address = address(view.layout.stride(), index, offset, I32);
                address.checked_sub(self.mapped_size(view).into()).is_some_and(|past| past < view.unmapped.into())
            });
            plane.registers.set(result, lane, (!is_unmapped).into());
        }
    }

    #[inline(never)]
    pub(super) fn buffer_store(&mut self, plane: &Plane, element: Element, args: &[Register]) {
        let (registers, Element { ty, stored, .. }) = (&plane.registers, element);
        let (indices, offsets, values) = (&registers.0[args[1].index()], &registers.0[args[2].index()], &args[3..]);
        let used = || values.iter().copied().enumerate().filter(|&(_, value)| value != Register::NONE);
        for (handle, mask) in by_value(registers.row(args[0]), plane.writers()) {
            let Some(BufferView { storage, layout, .. }) = self.buffer(Handle(handle)) else { continue };
            let stride = layout.stride();
            let access = |lane, address| Access {
                handle: Handle(handle),
                storage,
                thread: plane.thread(lane),
                address,
                is_writable: true,
            };
            if let Layout::Typed(format) = layout {
                for lane in lanes(mask) {
                    let texel = to_texel(element, values.iter().map(|&value| registers.get(value, lane)));
                    self.write_texel(access(lane, u64::from(indices[lane]) * u64::from(stride)), format, texel);
                }
                continue;
            }
            for (component, value) in used() {
                let start = component as u64 * u64::from(size_of_scalar(stored));
                let at = |lane: usize, ty| address(stride, indices[lane], offsets[lane], ty) + start;
                match storage {
                    Storage::Bytes(buffer) if ty.bits() == 32 && !self.is_watched(true) => {
                        let (bytes, row) = (&mut self.resources[buffer], &registers.0[value.index()]);
                        for lane in lanes(mask) {
                            write_scalar(bytes, at(lane, I32), Typed { ty: I32, bits: row[lane].into() });
                        }
                    }
                    _ => lanes(mask).for_each(|lane| {
                        let bits = registers.get(value, lane);
                        let bits = if stored == ty { bits } else { to_texel(element, [bits])[0].into() };
                        self.write(access(lane, at(lane, stored)), Typed { ty: stored, bits }, Touch::Write);
                    }),
                }
            }
        }
    }

    #[inline(never)]
    pub(super) fn resource_atomic(
        &mut self,
        plane: &mut Plane,
        op: AtomicOp,
        ty: Scalar,
        result: Register,
        args: &[Register],
    ) {
        plane.registers.splat(result, plane.active, self.state.variation.undefined_or(0, ty));
        for lane in lanes(plane.writers()) {
            let [handle, x, y, z] = [0, 1, 2, 3].map(|position| plane.registers.word(args[position], lane));
            let (handle, thread) = (Handle(handle), plane.thread(lane));
            let update = |old| combine(op, ty, old, plane, lane, &args[4..]);
            let old = match self.buffer(handle) {
                Some(BufferView { storage, layout, .. }) => {
                    let address = address(layout.stride(), x, y, ty);
                    self.update(Access { handle, storage, thread, address, is_writable: true }, ty, update)
                }
                None => self.texture_atomic(handle, thread, [x, y, z], ty, update),
            };
            plane.registers.set(result, lane, old);
        }
    }

    /// An increment gives the count before it, and a decrement the count after.
    #[inline(never)]
    pub(super) fn update_counter(&mut self, plane: &mut Plane, result: Register, args: &[Register]) {
        plane.registers.splat(result, plane.active, self.state.variation.undefined_or(0, I32));
        for lane in lanes(plane.writers()) {
            let (handle, step) =
                (Handle(plane.registers.word(args[0], lane)), plane.registers.word(args[1], lane) as i8);
            let Some(storage) = self.buffer(handle).and_then(|view| view.counter) else { continue };
            let access = Access { handle, storage, thread: plane.thread(lane), address: 0, is_writable: true };
            let stepped = |count: u64| count.wrapping_add_signed(step.into()) & I32.mask();
            let old = self.update(access, I32, |old| Typed { ty: I32, bits: stepped(old) });
            plane.registers.set(result, lane, if step < 0 { stepped(old) } else { old });
        }
    }

    /// What `GetDimensions` gives: elements, or the bytes of a raw buffer.
    pub(super) fn buffer_length(&self, view: BufferView) -> u32 {
        self.mapped_size(view).saturating_add(view.unmapped) / view.layout.stride().max(1)
    }

    fn mapped_size(&self, view: BufferView) -> u32 {
        match view.storage {
            Storage::Bytes(buffer) => self.resources[buffer].len() as u32,
            Storage::Hosted { size, .. } => size,
        }
    }

    fn update(&mut self, access: Access, ty: Scalar, update: impl Fn(u64) -> Typed) -> u64 {
        let old = self.peek(access, ty, 0).unwrap_or(0);
        self.write(access, update(old), Touch::Atomic);
        old
    }

    #[inline(always)]
    fn peek(&mut self, access: Access, ty: Scalar, component: usize) -> Option<u64> {
        match access.storage {
            Storage::Bytes(buffer) => read_scalar(&self.resources[buffer], access.address, ty),
            Storage::Hosted { memory, .. } => Some(self.host.read(memory, access.address, ty, self.origin(component))),
        }
    }

    #[inline(always)]
    fn read(&mut self, access: Access, ty: Scalar, component: usize) -> u64 {
        self.watch_buffer(access, Typed { ty, bits: 0 }, Touch::Read);
        self.peek(access, ty, component).unwrap_or(0)
    }

    fn write(&mut self, access: Access, value: Typed, touch: Touch) {
        self.watch_buffer(access, value, touch);
        match access.storage {
            Storage::Bytes(buffer) => _ = write_scalar(&mut self.resources[buffer], access.address, value),
            Storage::Hosted { memory, .. } => self.host.write(memory, access.address, value),
        }
    }

    fn read_texel(&mut self, access: Access, format: Format) -> Texel {
        let (mut bytes, ty) = ([0; size_of::<Texel>()], stored_as(format.channel()));
        for (component, start) in (0..format.size() as u64).step_by(format.channel().size()).enumerate() {
            let bits = self.read(Access { address: access.address + start, ..access }, ty, component);
            write_scalar(&mut bytes, start, Typed { ty, bits });
        }
        format.decode(&bytes)
    }

    fn write_texel(&mut self, access: Access, format: Format, texel: Texel) {
        let (mut bytes, ty) = ([0; size_of::<Texel>()], stored_as(format.channel()));
        format.encode(texel, &mut bytes);
        for start in (0..format.size() as u64).step_by(format.channel().size()) {
            let value = Typed { ty, bits: read_scalar(&bytes, start, ty).unwrap_or(0) };
            self.write(Access { address: access.address + start, ..access }, value, Touch::Write);
        }
    }

    #[inline(always)]
    fn watch_buffer(&mut self, access: Access, value: Typed, touch: Touch) {
        if self.is_watched(access.is_writable) {
            self.note_access(access, value, touch);
        }
    }

    #[inline(never)]
    fn note_access(&mut self, access: Access, value: Typed, touch: Touch) {
        let Access { handle, storage, thread, address, is_writable } = access;
        let place = |run: &Self| format!("byte {address} of {}", run.resources.describe(handle));
        let memory = match storage {
            Storage::Hosted { memory, .. } => Memory::Hosted(memory),
            Storage::Bytes(buffer) => {
                let (size, end) = (self.resources[buffer].len(), address + u64::from(size_of_scalar(value.ty)));
                if end > size as u64 {
                    let detail = |run: &Self| format!("{touch} {}, which has {size} bytes", place(run));
                    return self.report(Fault::OutOfBounds, thread, detail);
                } else if is_writable {
                    self.note_footprint(Memory::Buffer(buffer), size, address as usize..end as usize, touch);
                }
                Memory::Buffer(buffer)
            }
        };
        if is_writable {
            self.check_race(Location { memory, address, handle: Some(handle) }, thread, touch, value.bits, place);
        }
    }
}

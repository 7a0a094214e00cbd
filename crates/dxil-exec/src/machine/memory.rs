//! Accesses through pointers: local arrays, groupshared memory, constant tables and records.

use std::ops::Range;

use dxil_ir::{AtomicOp, Scalar, scalar};

use super::Variation;
use super::races::{Location, Memory, Touch};
use super::run::Run;
use super::wave::{Plane, Wave, each_of, lanes};
use crate::code::{I32, Image, Object, Pointee, ROW, Region, Register, Row};
use crate::scalars::size_of_scalar;
use crate::{Fault, Typed, read_scalar, write_scalar};

/// The memory of a region: one copy of its image, or one for each lane.
#[derive(Default)]
pub(super) struct Space {
    bytes: Vec<u8>,
    /// Whether each byte is initialized; empty unless that is checked.
    is_written: Vec<bool>,
}

impl Space {
    pub fn reset(&mut self, image: &Image, copies: usize, is_checked: bool, variation: Variation) {
        let size = image.bytes.len();
        self.bytes.clear();
        self.bytes.extend_from_slice(&image.bytes);
        self.is_written.clear();
        self.is_written.resize(if is_checked { size } else { 0 }, true);
        image.uninitialized.iter().for_each(|range| self.forget(range.clone(), variation));
        for _ in 1..copies {
            self.bytes.extend_from_within(..size);
            self.is_written.extend_from_within(..if is_checked { size } else { 0 });
        }
    }

    fn forget(&mut self, range: Range<usize>, variation: Variation) {
        variation.fill(&mut self.bytes[range.clone()]);
        self.is_written.get_mut(range).into_iter().for_each(|flags| flags.fill(false));
    }
}

impl Object {
    /// Where a lane finds the object in its [`Space`], if each lane has `frame` bytes of its own.
    #[inline(always)]
    fn range(&self, lane: usize, frame: usize) -> Range<usize> {
        let start = lane * frame + self.start as usize;
        start..start + self.size as usize
    }
}

#[inline(always)]
fn word_at(bytes: &[u8], offset: u32, outside: u32) -> u32 {
    read_scalar(bytes, offset.into(), I32).map_or(outside, |word| word as u32)
}

#[inline(always)]
fn is_uniform(row: &Row) -> bool {
    let mut differences = 0;
    for word in row {
        differences |= word ^ row[0];
    }
    differences == 0
}

/// The object and offset that the first two arguments hold.
#[inline(always)]
fn pointer(plane: &Plane, lane: usize, args: &[Register]) -> [u32; 2] {
    [plane.registers.word(args[0], lane), plane.registers.word(args[1], lane)]
}

/// What an atomic operation leaves where `old` was. Its `operands` are its value, and what it expects if anything.
pub(super) fn combine(op: AtomicOp, ty: Scalar, old: u64, plane: &Plane, lane: usize, operands: &[Register]) -> Typed {
    let is_refused = operands.get(1).is_some_and(|&expected| plane.registers.get(expected, lane) != old);
    Typed {
        ty,
        bits: if is_refused { old } else { scalar::atomic(op, ty, old, plane.registers.get(operands[0], lane)) },
    }
}

impl<'a> Run<'a> {
    /// The object, and the bytes that each lane has of its region; `None` for memory that the host keeps.
    #[inline(always)]
    fn object(&self, number: u32) -> Option<(&'a Object, usize)> {
        let objects = &self.code.objects;
        let object = objects.get(number as usize).unwrap_or(&objects[0]);
        let frame = if object.region == Region::Private { self.code.private.bytes.len() } else { 0 };
        (number & Object::HOSTED == 0).then_some((object, frame))
    }

    #[inline(always)]
    fn bytes<'b>(&'b self, private: &'b Space, object: &Object) -> &'b [u8] {
        match object.region {
            Region::Private => &private.bytes,
            Region::Shared => &self.state.shared.bytes,
            Region::ReadOnly | Region::Resource(..) => &self.code.read_only.bytes,
        }
    }

    #[inline(always)]
    fn space<'b>(&'b mut self, private: &'b mut Space, object: &Object) -> Option<&'b mut Space> {
        match object.region {
            Region::Private => Some(private),
            Region::Shared => Some(&mut self.state.shared),
            Region::ReadOnly | Region::Resource(..) => None,
        }
    }

    #[inline(never)]
    pub(super) fn load(
        &mut self,
        wave: &mut Wave,
        Pointee { ty, object }: Pointee,
        result: Register,
        args: &[Register],
    ) {
        let target = object.and_then(|number| self.object(number)).filter(|_| ty.bits() == 32);
        let outside = self.state.variation.undefined_or(0, ty) as u32;
        for plane in wave.planes.iter_mut().filter(|plane| plane.active != 0) {
            self.check_pointer(plane, ty, Touch::Read, args);
            let Some((object, frame)) = target else {
                self.load_slowly(plane, ty, result, args);
                continue;
            };
            let (offsets, mask) = (&plane.registers.0[args[1].index()], plane.active);
            let (bytes, first) = (self.bytes(&plane.private, object), mask.trailing_zeros() as usize % ROW);
            let own = &bytes[object.range(first, frame)];
            if frame == 0 && offsets[first] == offsets[(first + 1) % ROW] && is_uniform(offsets) {
                let word = word_at(own, offsets[0], outside);
                plane.registers.blend(result.index(), mask, [word; ROW]);
                continue;
            }
            let mut row = [0; ROW];
            if frame == 0 {
                each_of(
                    mask,
                    #[inline(always)]
                    |lane| row[lane] = word_at(own, offsets[lane], outside),
                );
            } else {
                each_of(
                    mask,
                    #[inline(always)]
                    |lane| row[lane] = word_at(&bytes[object.range(lane, frame)], offsets[lane], outside),
                );
            }
            plane.registers.blend(result.index(), mask, row);
        }
    }

    #[inline(never)]
    fn load_slowly(&mut self, plane: &mut Plane, ty: Scalar, result: Register, args: &[Register]) {
        for lane in lanes(plane.active) {
            let value = self.read_pointer(&plane.private, lane, pointer(plane, lane, args), ty);
            plane.registers.set(result, lane, value);
        }
    }

    #[inline(never)]
    pub(super) fn store(&mut self, wave: &mut Wave, Pointee { ty, object }: Pointee, args: &[Register]) {
        let is_plain = ty.bits() == 32 && !self.state.variation.is_some();
        for plane in wave.planes.iter_mut().filter(|plane| plane.active != 0) {
            self.check_pointer(plane, ty, Touch::Write, args);
            let (offsets, values) = (&plane.registers.0[args[1].index()], &plane.registers.0[args[2].index()]);
            let write = |bytes: &mut [u8], lane: usize| {
                write_scalar(bytes, offsets[lane].into(), Typed { ty: I32, bits: values[lane].into() });
            };
            match object.and_then(|number| self.object(number)) {
                Some((object, _)) if object.region == Region::Shared && ty.bits() == 32 => {
                    let bytes = &mut self.state.shared.bytes[object.range(0, 0)];
                    each_of(
                        plane.active,
                        #[inline(always)]
                        |lane| write(bytes, lane),
                    );
                }
                Some((object, frame @ 1..)) if is_plain => {
                    let bytes = &mut plane.private.bytes;
                    each_of(
                        plane.active,
                        #[inline(always)]
                        |lane| write(&mut bytes[object.range(lane, frame)], lane),
                    );
                }
                _ => self.store_slowly(plane, ty, args),
            }
        }
    }

    #[inline(never)]
    fn store_slowly(&mut self, plane: &mut Plane, ty: Scalar, args: &[Register]) {
        for lane in lanes(plane.active) {
            let (pointer, bits) = (pointer(plane, lane, args), plane.registers.get(args[2], lane));
            self.write_pointer(&mut plane.private, lane, pointer, Typed { ty, bits });
        }
    }

    #[inline(never)]
    pub(super) fn atomic(&mut self, plane: &mut Plane, op: AtomicOp, ty: Scalar, result: Register, args: &[Register]) {
        self.check_pointer(plane, ty, Touch::Atomic, args);
        for lane in lanes(plane.active) {
            let pointer = pointer(plane, lane, args);
            let old = self.read_pointer(&plane.private, lane, pointer, ty);
            let new = combine(op, ty, old, plane, lane, &args[2..]);
            self.write_pointer(&mut plane.private, lane, pointer, new);
            plane.registers.set(result, lane, old);
        }
    }

    pub(super) fn read_pointer(&mut self, private: &Space, lane: usize, [number, offset]: [u32; 2], ty: Scalar) -> u64 {
        match self.object(number) {
            Some((object, frame)) => {
                let bytes = &self.bytes(private, object)[object.range(lane, frame)];
                read_scalar(bytes, offset.into(), ty).unwrap_or_else(|| self.state.variation.undefined_or(0, ty))
            }
            None => self.host.read(number & !Object::HOSTED, offset.into(), ty, self.origin(0)),
        }
    }

    pub(super) fn write_pointer(&mut self, private: &mut Space, lane: usize, [number, offset]: [u32; 2], value: Typed) {
        let Some((object, frame)) = self.object(number) else {
            return self.host.write(number & !Object::HOSTED, offset.into(), value);
        };
        let (variation, range) = (self.state.variation, object.range(lane, frame));
        let Some(space) = self.space(private, object) else { return };
        let is_inside = write_scalar(&mut space.bytes[range.clone()], offset.into(), value).is_some();
        // A compiler that keeps a local array in registers may send such a store to any of them.
        if !is_inside && frame != 0 && variation.is_some() {
            space.forget(range, variation);
        }
    }

    #[inline(never)]
    pub(super) fn forget(&mut self, plane: &mut Plane, object: Register) {
        for lane in lanes(plane.active) {
            if let Some((object, frame @ 1..)) = self.object(plane.registers.word(object, lane)) {
                plane.private.forget(object.range(lane, frame), self.state.variation);
            }
        }
    }

    #[inline(always)]
    fn check_pointer(&mut self, plane: &mut Plane, ty: Scalar, touch: Touch, args: &[Register]) {
        if self.state.checker.is_some() {
            lanes(plane.active).for_each(|lane| self.check_lane(plane, lane, ty, touch, args));
        }
    }

    #[cold]
    fn check_lane(&mut self, plane: &mut Plane, lane: usize, ty: Scalar, touch: Touch, args: &[Register]) {
        let [number, offset] = pointer(plane, lane, args);
        let Some((object, frame)) = self.object(number) else { return };
        let (thread, Object { name, size, .. }) = (plane.thread(lane), object);
        let place = |_: &Self| format!("byte {} of {name}", offset as i32);
        if offset.saturating_add(size_of_scalar(ty)) > *size {
            return self
                .report(Fault::OutOfBounds, thread, |run| format!("{touch} {}, which has {size} bytes", place(run)));
        }
        let Some(space) = self.space(&mut plane.private, object) else { return };
        let flags = space.is_written.get_mut(object.range(lane, frame));
        let flags = flags.map(|flags| &mut flags[offset as usize..][..size_of_scalar(ty) as usize]).unwrap_or_default();
        let is_uninitialized = touch != Touch::Write && flags.contains(&false);
        if touch != Touch::Read {
            flags.fill(true);
        }
        if is_uninitialized {
            self.report(Fault::Uninitialized, thread, |run| format!("{touch} {} before any write", place(run)));
        }
        if object.region == Region::Shared {
            let value = args.get(2).map_or(0, |&value| plane.registers.get(value, lane));
            let location = Location { memory: Memory::Shared, address: (object.start + offset).into(), handle: None };
            self.check_race(location, thread, touch, value, place);
        }
    }

    /// Notes that the host has filled an object.
    pub(super) fn mark_written(&mut self, private: &mut Space, lane: usize, number: u32) {
        if let Some((object, frame @ 1..)) = self.object(number) {
            private.is_written.get_mut(object.range(lane, frame)).into_iter().for_each(|flags| flags.fill(true));
        }
    }
}

//! Accesses to textures, lane by lane.

use dxil_ir::{CastOp, Scalar, scalar};

use super::mix;
use super::races::{Location, Memory, Touch};
use super::run::Run;
use super::wave::{Plane, by_value, each_of, lanes};
use crate::code::{Element, I32, ROW, Register, Sampling, SamplingKind};
use crate::texture::{self, Lookup, Sampler, Texel, Texture};
use crate::{Descriptor, Fault, Handle, TextureId, Typed};

/// The channels of a texel as components of type `ty`. A 64-bit one takes two channels.
#[inline(always)]
pub(super) fn from_texel(ty: Scalar, texel: Texel) -> [u64; 4] {
    let channels = texel.map(u64::from);
    match ty {
        Scalar::F32 | I32 => channels,
        Scalar::F16 => channels.map(|bits| scalar::cast(CastOp::FpTrunc, Scalar::F32, ty, bits)),
        _ if ty.bits() == 64 => [channels[1] << 32 | channels[0], channels[3] << 32 | channels[2], 0, 0],
        _ => channels.map(|bits| bits & ty.mask()),
    }
}

/// The texel that has these components.
#[inline(always)]
pub(super) fn to_texel(Element { ty, signed, .. }: Element, components: impl IntoIterator<Item = u64>) -> Texel {
    let mut texel = [0; 4];
    for (channel, bits) in texel.iter_mut().zip(components) {
        *channel = match ty {
            Scalar::F16 => scalar::cast(CastOp::FpExt, ty, Scalar::F32, bits),
            Scalar::Int(_) if signed => scalar::cast(CastOp::SExt, ty, I32, bits),
            _ => bits,
        } as u32;
    }
    texel
}

impl Run<'_> {
    #[inline(always)]
    fn texture(&self, handle: Handle) -> Option<TextureId> {
        match self.resources.descriptor(handle)? {
            Descriptor::Texture(texture) => Some(*texture),
            _ => None,
        }
    }

    #[inline(never)]
    pub(super) fn texture_load(
        &mut self,
        plane: &mut Plane,
        element: Element,
        results: &[Register],
        args: &[Register],
    ) {
        let [levels, xs, ys, zs] = [1, 2, 3, 4].map(|position| plane.registers.row(args[position]));
        for (handle, mask) in by_value(plane.registers.row(args[0]), plane.active) {
            let (handle, texture) = (Handle(handle), self.texture(Handle(handle)));
            let position = |lane: usize| [xs[lane], ys[lane], zs[lane]];
            if let Some(texture) = texture.filter(|_| self.is_watched(element.writable)) {
                for lane in lanes(mask) {
                    let access = TexelAccess { handle, texture, position: position(lane), level: levels[lane] };
                    self.watch_texel(access, plane.thread(lane), Touch::Read, [0; 4]);
                }
            }
            let mut texels = [[0; 4]; ROW];
            if let Some(id) = texture {
                let texture = &self.resources[id];
                each_of(mask, |lane| {
                    let place = [xs[lane], ys[lane], zs[lane], levels[lane]];
                    texels[lane] = match texture.index(position(lane), levels[lane]) {
                        Some(index) => texture.texels()[index],
                        None if element.writable => texture.format().blank(),
                        None => self.host.texel_outside(id, place).unwrap_or(texture.format().blank()),
                    };
                });
            }
            set_texels(plane, element.ty, results, mask, &texels);
        }
    }

    #[inline(never)]
    pub(super) fn texture_store(&mut self, plane: &Plane, element: Element, args: &[Register]) {
        for lane in lanes(plane.writers()) {
            let [handle, level, x, y, z] = [0, 1, 2, 3, 4].map(|position| plane.registers.word(args[position], lane));
            let Some(texture) = self.texture(Handle(handle)) else { continue };
            let texel = to_texel(element, args[5..].iter().map(|&value| plane.registers.get(value, lane)));
            let access = TexelAccess { handle: Handle(handle), texture, position: [x, y, z], level };
            self.write_texture(access, plane.thread(lane), Touch::Write, texel);
        }
    }

    pub(super) fn texture_atomic(
        &mut self,
        handle: Handle,
        thread: u32,
        position: [u32; 3],
        ty: Scalar,
        update: impl Fn(u64) -> Typed,
    ) -> u64 {
        let Some(texture) = self.texture(handle) else { return 0 };
        let mut texel = self.resources[texture].load(position, 0);
        let old = from_texel(ty, texel)[0];
        let new = update(old).bits;
        texel[0] = new as u32;
        if ty.bits() == 64 {
            texel[1] = (new >> 32) as u32;
        }
        self.write_texture(TexelAccess { handle, texture, position, level: 0 }, thread, Touch::Atomic, texel);
        old
    }

    fn write_texture(&mut self, access: TexelAccess, thread: u32, touch: Touch, texel: Texel) {
        if self.is_watched(true) {
            self.watch_texel(access, thread, touch, texel);
        }
        let TexelAccess { texture: id, position: [x, y, z], level, .. } = access;
        let texture = &mut self.resources[id];
        let index = texture.index([x, y, z], level);
        let old = index.map(|index| texture.texels()[index]);
        self.host.texel_written(id, [x, y, z, level], old, texture.format().quantize(texel));
        index.into_iter().for_each(|index| texture.set(index, texel));
    }

    fn watch_texel(&mut self, access: TexelAccess, thread: u32, touch: Touch, value: Texel) {
        let TexelAccess { handle, texture: id, position, level } = access;
        let (texture, [x, y, z]) = (&self.resources[id], position.map(|coordinate| coordinate as i32));
        let place = |run: &Self| format!("texel {x},{y},{z} in level {level} of {}", run.resources.describe(handle));
        let Some(index) = texture.index(position, level) else {
            return self.report(Fault::OutOfBounds, thread, |run| format!("{touch} {}", place(run)));
        };
        self.note_footprint(Memory::Texture(id), texture.texels().len(), index..index + 1, touch);
        let digest = value.iter().fold(0, |digest, &channel| mix(digest, channel.into()));
        let location = Location { memory: Memory::Texture(id), address: index as u64, handle: Some(handle) };
        self.check_race(location, thread, touch, digest, place);
    }

    #[inline(never)]
    pub(super) fn dimensions(&mut self, plane: &mut Plane, results: &[Register], args: &[Register]) {
        for lane in lanes(plane.active) {
            let (handle, level) = (Handle(plane.registers.word(args[0], lane)), plane.registers.word(args[1], lane));
            let sizes = match self.resources.descriptor(handle) {
                Some(&Descriptor::Buffer(view)) => [self.buffer_length(view), 0, 0, 0],
                Some(&Descriptor::Texture(texture)) => self.resources[texture].shape().dimensions(level),
                _ => [0; 4],
            };
            plane.registers.set_all(results, lane, sizes.map(u64::from));
        }
    }

    #[inline(never)]
    pub(super) fn sample_position(&mut self, plane: &mut Plane, results: &[Register], args: &[Register]) {
        for lane in lanes(plane.active) {
            let texture = self.texture(Handle(plane.registers.word(args[0], lane)));
            let count = texture.and_then(|texture| self.resources[texture].shape().samples).unwrap_or(0);
            let position = texture::sample_position(count, plane.registers.word(args[1], lane));
            plane.registers.set_all(results, lane, position.map(|offset| offset.to_bits().into()));
        }
    }

    #[inline(never)]
    pub(super) fn sample(&mut self, plane: &mut Plane, sampling: Sampling, results: &[Register], args: &[Register]) {
        let mut texels = [[0; 4]; ROW];
        for (texture, mask) in by_value(plane.registers.row(args[0]), plane.active) {
            for (sampler, mask) in by_value(plane.registers.row(args[1]), mask) {
                let (Some(texture), Some(Descriptor::Sampler(sampler))) =
                    (self.texture(Handle(texture)), self.resources.descriptor(Handle(sampler)))
                else {
                    results.iter().for_each(|&result| plane.registers.splat(result, mask, 0));
                    continue;
                };
                let (texture, registers, mut rest) = (&self.resources[texture], &plane.registers, mask);
                if let Some(lod) = sampling.plain_level {
                    rest &= texture.sample_inside(
                        sampler,
                        lod,
                        [0, 1].map(|axis| &registers.0[args[Sampling::COORDINATES + axis].index()]),
                        &mut texels,
                    );
                }
                for lane in lanes(rest) {
                    texels[lane] =
                        sample_lane(texture, sampler, sampling, |position| registers.word(args[position], lane));
                }
                if sampling.ty.bits() == 64 {
                    // A raw gather of 64-bit texels takes their upper halves from the second channel.
                    for lane in lanes(mask) {
                        let arg = |position: usize| {
                            if position == Sampling::DETAIL { 1 } else { plane.registers.word(args[position], lane) }
                        };
                        let halves = texels[lane].into_iter().zip(sample_lane(texture, sampler, sampling, arg));
                        plane.registers.set_all(
                            results,
                            lane,
                            halves.map(|(low, high)| u64::from(high) << 32 | u64::from(low)),
                        );
                    }
                } else {
                    set_texels(plane, sampling.ty, results, mask, &texels);
                }
            }
        }
    }
}

#[inline(always)]
fn sample_lane(texture: &Texture, sampler: &Sampler, sampling: Sampling, arg: impl Fn(usize) -> u32) -> Texel {
    let float = |position| f32::from_bits(arg(position));
    let three = |first| [float(first), float(first + 1), float(first + 2)];
    let lookup = Lookup {
        coordinates: std::array::from_fn(|axis| float(Sampling::COORDINATES + axis)),
        offset: std::array::from_fn(|axis| arg(Sampling::OFFSETS + axis) as i32),
        reference: sampling.compares.then(|| float(Sampling::REFERENCE)),
    };
    let gradient_lod = || texture.lod(three(Sampling::COORDINATES), three(Sampling::DDX), three(Sampling::DDY));
    let lod = match sampling.kind {
        SamplingKind::Level => float(Sampling::DETAIL),
        SamplingKind::Gradient => gradient_lod() + float(Sampling::DETAIL),
        SamplingKind::Gather => return texture.gather(sampler, &lookup, arg(Sampling::DETAIL) as usize),
        SamplingKind::Lod => {
            return [texture.reported_lod(sampler, gradient_lod(), arg(Sampling::DETAIL) != 0).to_bits(); 4];
        }
    };
    texture.sample(sampler, &lookup, lod, float(Sampling::CLAMP))
}

#[derive(Clone, Copy)]
struct TexelAccess {
    handle: Handle,
    texture: TextureId,
    position: [u32; 3],
    level: u32,
}

/// Spreads each lane's texel over the results.
#[inline(never)]
fn set_texels(plane: &mut Plane, ty: Scalar, results: &[Register], mask: u32, texels: &[Texel; ROW]) {
    if ty.bits() != 32 {
        return lanes(mask).for_each(|lane| plane.registers.set_all(results, lane, from_texel(ty, texels[lane])));
    }
    let mut rows = [[0; ROW]; 4];
    for (lane, texel) in texels.iter().enumerate() {
        [rows[0][lane], rows[1][lane], rows[2][lane], rows[3][lane]] = *texel;
    }
    for (result, row) in results.iter().zip(&rows) {
        plane.registers.blend(result.index(), mask, *row);
    }
}

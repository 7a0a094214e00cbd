//! Operations that read other lanes: derivatives, quad operations and wave operations.

use dxil_ir::{BinaryOp, Predicate, Scalar, scalar};
use dxil_shader::DxOp;

use super::run::Run;
use super::wave::{LaneMask, Plane, Wave, first_lanes, lanes, lanes_with};
use crate::Fault;
use crate::code::{Function, ROW, Register};

/// The first lane of each quad.
const QUAD_STARTS: u32 = 0x1111_1111;

fn members(mut mask: LaneMask) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

#[derive(Clone, Copy)]
enum Reduction {
    Sum,
    Product,
    Min,
    Max,
    And,
    Or,
    Xor,
}

/// How a reduction or scan combines two values, and what it gives for none. `kind` is the operation's argument.
fn reduction(op: DxOp, ty: Scalar, kind: u64, is_unsigned: bool) -> (Function, u64) {
    use Reduction::*;
    let kinds: &[_] = match op {
        DxOp::WaveActiveBit => &[And, Or, Xor],
        DxOp::WaveMultiPrefixOp => &[Sum, And, Or, Xor, Product],
        _ => &[Sum, Product, Min, Max],
    };
    let binary = |float, integer| Function::Binary(if ty.is_float() { float } else { integer }, ty);
    let extreme = |float, signed, unsigned| {
        let integer = if is_unsigned { unsigned } else { signed };
        Function::Dx(if ty.is_float() { float } else { integer }, ty)
    };
    match kinds[(kind as usize).min(kinds.len() - 1)] {
        And => (Function::Binary(BinaryOp::And, ty), ty.mask()),
        Or => (Function::Binary(BinaryOp::Or, ty), 0),
        Xor => (Function::Binary(BinaryOp::Xor, ty), 0),
        Sum => (binary(BinaryOp::FAdd, BinaryOp::Add), 0),
        Product => (binary(BinaryOp::FMul, BinaryOp::Mul), if ty.is_float() { ty.from_f64(1.0) } else { 1 }),
        Min => (extreme(DxOp::FMin, DxOp::IMin, DxOp::UMin), 0),
        Max => (extreme(DxOp::FMax, DxOp::IMax, DxOp::UMax), 0),
    }
}

impl Run<'_> {
    #[inline(never)]
    pub(super) fn quad_operation(
        &mut self,
        plane: &mut Plane,
        op: DxOp,
        ty: Scalar,
        result: Register,
        args: &[Register],
    ) {
        let (active, helpers, first_lane) = (plane.active, plane.helpers, plane.first_lane);
        match op {
            DxOp::IsHelperLane => plane.registers.fill(result, active, |lane| (helpers >> lane & 1).into()),
            DxOp::WaveGetLaneIndex => plane.registers.fill(result, active, |lane| u64::from(first_lane) + lane as u64),
            DxOp::WaveGetLaneCount => plane.registers.splat(result, active, self.state.arrangement.wave_size.into()),
            DxOp::Discard => {
                // A lane that discards goes on as a helper, for as long as its quad has anyone to help.
                plane.helpers |= active & !lanes_with(&plane.registers.row(args[0]), 0);
                let working = plane.live & !plane.helpers;
                plane.live &= ((working | working >> 1 | working >> 2 | working >> 3) & QUAD_STARTS) * 0xf;
            }
            _ => {
                for lane in lanes(active) {
                    let value = read_quad(plane, lane, op, ty, args)
                        .unwrap_or_else(|| self.missing_lane(plane.thread(lane), op, ty));
                    plane.registers.set(result, lane, value);
                }
            }
        }
    }

    #[cold]
    fn missing_lane(&mut self, thread: u32, op: DxOp, ty: Scalar) -> u64 {
        self.report(Fault::InactiveLane, thread, |_| format!("needs a lane for {op} that is not running it"));
        self.state.variation.undefined_or(0, ty)
    }

    #[inline(never)]
    pub(super) fn wave_operation(
        &mut self,
        wave: &mut Wave,
        op: DxOp,
        ty: Scalar,
        with_helpers: bool,
        results: &[Register],
        args: &[Register],
    ) {
        // Helpers that are left to themselves take part, so that a loop which retires one lane at a time ends.
        let (active, working) = (wave.active(), wave.mask(Plane::writers));
        let taking_part = if with_helpers || working == 0 { active } else { working };
        let Some(first) = members(taking_part).next() else { return };

        let arg = |wave: &Wave, position: usize, lane: usize| {
            args.get(position).map_or(0, |&arg| wave.planes[lane / ROW].registers.get(arg, lane % ROW))
        };
        let mut values = [0; LaneMask::BITS as usize];
        members(active).for_each(|lane| values[lane] = arg(wave, 0, lane));
        let those = |test: &dyn Fn(u64) -> bool| {
            members(taking_part).filter(|&lane| test(values[lane])).fold(0, |mask: LaneMask, lane| mask | 1 << lane)
        };
        let set = those(&|value| value != 0);
        let kind_at = if op == DxOp::WaveMultiPrefixOp { 5 } else { 1 };
        let (function, identity) = reduction(op, ty, arg(wave, kind_at, first), arg(wave, kind_at + 1, first) != 0);
        let combine = |a, b| function.evaluate(&[a, b]);
        let reduce = |mask| members(mask).map(|lane| values[lane]).reduce(combine).unwrap_or(identity);
        let is_equal = |a, b| a == b || ty.is_float() && scalar::compare(Predicate::FOeq, ty, a, b);

        let uniform: Option<LaneMask> = match op {
            DxOp::WaveAnyTrue => Some((set != 0).into()),
            DxOp::WaveAllTrue => Some((set == taking_part).into()),
            DxOp::WaveActiveAllEqual => Some((those(&|value| is_equal(value, values[first])) == taking_part).into()),
            DxOp::WaveActiveBallot => Some(set),
            DxOp::WaveAllBitCount => Some(set.count_ones().into()),
            DxOp::WaveReadLaneFirst => Some(values[first].into()),
            DxOp::WaveActiveOp | DxOp::WaveActiveBit => Some(reduce(taking_part).into()),
            _ => None,
        };
        let mut prefix = None;
        for lane in members(active) {
            let before = taking_part & first_lanes(lane as u32);
            let partition = || (1..=4).rfold(0, |mask, word| mask << 32 | LaneMask::from(arg(wave, word, lane)));
            let value: LaneMask = uniform.unwrap_or_else(|| match op {
                DxOp::WaveIsFirstLane => (lane == first).into(),
                DxOp::WavePrefixBitCount => (set & before).count_ones().into(),
                DxOp::WaveMultiPrefixBitCount => (set & before & partition()).count_ones().into(),
                DxOp::WaveMultiPrefixOp => reduce(before & partition()).into(),
                DxOp::WaveMatch => those(&|value| value == values[lane]),
                DxOp::WavePrefixOp => {
                    let own = prefix.unwrap_or(identity);
                    if taking_part >> lane & 1 != 0 {
                        prefix = Some(prefix.map_or(values[lane], |prefix| combine(prefix, values[lane])));
                    }
                    own.into()
                }
                _ => match arg(wave, 1, lane) {
                    source if taking_part.unbounded_shr(source as u32) & 1 != 0 => {
                        values[source as u32 as usize].into()
                    }
                    _ => self.missing_lane(wave.planes[lane / ROW].thread(lane % ROW), op, ty).into(),
                },
            });
            let registers = &mut wave.planes[lane / ROW].registers;
            match results {
                &[result] => registers.set(result, lane % ROW, value as u64),
                _ => {
                    registers.set_all(results, lane % ROW, [0, 32, 64, 96].map(|shift| (value >> shift) as u32 as u64))
                }
            }
        }
    }
}

/// The result of a derivative or quad operation, unless it needs an inactive lane.
#[inline(always)]
fn read_quad(plane: &Plane, lane: usize, op: DxOp, ty: Scalar, args: &[Register]) -> Option<u64> {
    let (start, own) = (lane & !3, lane & 3);
    let at = |corner: usize| {
        (corner < 4 && plane.active >> (start + corner) & 1 != 0).then(|| plane.registers.get(args[0], start + corner))
    };
    let difference = |from, to| Some(scalar::binary(BinaryOp::FSub, ty, at(to)?, at(from)?));
    let choice = || plane.registers.word(args[1], lane) as usize;
    match op {
        DxOp::DerivCoarseX => difference(0, 1),
        DxOp::DerivCoarseY => difference(0, 2),
        DxOp::DerivFineX => difference(own & 2, own | 1),
        DxOp::DerivFineY => difference(own & 1, own | 2),
        DxOp::QuadReadLaneAt => at(choice()),
        DxOp::QuadOp => at(own ^ (choice() + 1)),
        _ => {
            let mut votes = (0..4).filter_map(at).map(|vote| vote != 0);
            Some(if choice() == 0 { votes.any(|vote| vote) } else { votes.all(|vote| vote) }.into())
        }
    }
}

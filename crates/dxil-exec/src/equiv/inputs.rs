//! Makes up numbers that suit their [`Usage`].

use dxil_ir::{Scalar, limits};
use fastrand::Rng;

use super::usage::Usage;
use crate::machine::mix;

/// The character of one trial's inputs. Real data is alike throughout, and guards in a row pass more often if ours is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Inputs {
    seed: u64,
    /// The trial whose inputs were all new.
    pub ancestor: u32,
    /// The later trials that each changed some of them, the latest first; then zeros.
    revisions: [u16; 12],
    /// Most integers are below this.
    integer_limit: u64,
    /// Loops run at most this often.
    loop_limit: u64,
    /// Most floats are in this range.
    float_range: [f64; 2],
    /// Of 256 numbers, how many are of another size, or are special.
    outliers: u8,
    /// Whether any integer can occur, and NaN, infinity and subnormal floats.
    has_extremes: bool,
    /// Whether buffers and read-only textures end where `GetDimensions` says. Otherwise no access is lost.
    pub has_bounds: bool,
}

impl Inputs {
    /// `tameness` counts the earlier trials that did not end.
    pub fn new(seed: u64, trial: u32, tameness: u32) -> Self {
        let seed = mix(seed, trial.into());
        let mut random = Rng::with_seed(seed);
        let ranges = [
            [0.0, 1.0],
            [-1.0, 1.0],
            [0.25, 2.0],
            [-4.0, 4.0],
            [0.0, 0.25],
            [-0.25, 1.25],
            [-30.0, 60.0],
            [0.4, 1.0],
            [0.0, 16.0],
            [0.8, 1.1],
        ];
        let pick = |random: &mut Rng, options: &[u64]| options[random.usize(..options.len())];
        let is_tame = random.u32(..4) < tameness;
        Self {
            seed,
            ancestor: trial,
            revisions: [0; 12],
            integer_limit: if is_tame {
                pick(&mut random, &[3, 8, 24])
            } else {
                [200, 16, 64, 4, 32][trial as usize % 5]
            },
            loop_limit: if is_tame { 2 } else { pick(&mut random, &[2, 4, 4, 9]) },
            float_range: ranges[(trial + trial / 10) as usize % ranges.len()],
            outliers: if is_tame { 0 } else { pick(&mut random, &[0, 16, 48, 96]) as u8 },
            has_extremes: !is_tame && matches!(trial % 7, 3 | 6),
            has_bounds: trial % 11 == 5,
        }
    }

    /// The same inputs, except for some.
    pub fn varied(mut self, trial: u32) -> Self {
        self.revisions.rotate_right(1);
        self.revisions[0] = trial as u16;
        self
    }

    /// A number below the limit of most integers.
    pub fn coordinate(&self, random: &mut Rng) -> u32 {
        random.u32(..self.integer_limit as u32)
    }

    /// In every fourth trial, the ID of a group that is far along one axis of a dispatch.
    pub fn distant_group(&self) -> Option<[u32; 3]> {
        (self.ancestor % 4 == 2).then(|| {
            let mut id = [0; 3];
            id[[0, 1, 2, 0][self.ancestor as usize / 4 % 4]] = self.random(1).u32(256..limits::DISPATCH_SIZE);
            id
        })
    }

    /// The same generator for the same key, throughout a trial.
    pub fn random(&self, key: u64) -> Rng {
        let key = mix(self.seed, key);
        // A revision changes a half, a quarter, an eighth or a sixteenth of the inputs.
        let mut revisions = self.revisions.iter().take_while(|&&trial| trial != 0);
        let revised = revisions.find_map(|&trial| {
            Some(mix(key, trial.into())).filter(|hash| hash >> 40 & ((2 << (trial / 2 % 4)) - 1) == 0)
        });
        Rng::with_seed(revised.unwrap_or(key))
    }

    pub fn scalar(&self, random: &mut Rng, ty: Scalar, usage: &Usage) -> u64 {
        let bits = match usage.holds {
            _ if ty.is_float() => self.float(random, ty, usage),
            Some(held) if held.bits() <= ty.bits() => (0..ty.bits() / held.bits())
                .fold(0, |bits: u64, _| bits.unbounded_shl(held.bits()) | self.float(random, held, usage)),
            _ => self.integer(random, ty, usage),
        };
        bits & ty.mask()
    }

    fn float(&self, random: &mut Rng, ty: Scalar, usage: &Usage) -> u64 {
        let [low, high] = self.float_range;
        let value = match random.choice(&usage.thresholds).filter(|_| random.bool()) {
            Some(&threshold) if random.u8(..4) == 0 => threshold,
            Some(&threshold) => threshold + (random.f64() - 0.4) * if threshold == 0.0 { 1.0 } else { threshold.abs() },
            None if usage.loop_bits != 0 => 0.25 + random.f64() * self.loop_limit as f64,
            None if random.u8(..) >= self.outliers => low + random.f64() * (high - low),
            None if self.has_extremes && random.u8(..16) == 0 => {
                let specials =
                    [ty.sign_bit(), 1, ty.from_f64(f64::INFINITY), ty.from_f64(f64::NEG_INFINITY), ty.mask()];
                return specials[random.usize(..specials.len())];
            }
            None if random.bool() => [0.0, 0.0, 1.0, 1.0, 0.5, -1.0, 2.0][random.usize(..7)],
            None => (random.f64() - 0.25) * f64::from(1 << random.u32(..14)) / 64.0,
        };
        ty.from_f64(value)
    }

    fn integer(&self, random: &mut Rng, ty: Scalar, usage: &Usage) -> u64 {
        let limit = self.integer_limit;
        let mut bits = if usage.is_bits && random.u8(..4) != 0 {
            random.u64(..)
                & [u64::MAX, u64::MAX, random.u64(..), 0x0007_0007_0007_0007, 0x0303_0303_0303_0303][random.usize(..5)]
        } else if random.u8(..) >= self.outliers {
            random.u64(..limit).max(random.u64(..limit))
        } else if self.has_extremes && random.bool() {
            [random.u64(..), random.u64(..), random.u64(1..4).wrapping_neg(), ty.sign_bit(), ty.sign_bit() - 1]
                [random.usize(..5)]
        } else {
            [0, 1, random.u64(..4), 1 << random.u32(..9)][random.usize(..4)]
        };
        let put = |bits: u64, mask: u64, field: u64| bits & !mask | field & mask;
        let lowest_bit = |mask: u64| mask & mask.wrapping_neg();
        for (mask, values) in &usage.choices {
            // A value that is tested for one constant mostly should not have it; a selector mostly should have one.
            if random.usize(..values.len() + 3) >= 3 {
                let step = [0, 0, 0, 0, lowest_bit(*mask), lowest_bit(*mask).wrapping_neg()][random.usize(..6)];
                let value = values[random.usize(..values.len())];
                bits = put(bits, *mask, if value == 0 { 0 } else { value.wrapping_add(step) });
            }
        }
        if usage.loop_bits != 0 {
            let count = random.u64(..=self.loop_limit).max(random.u64(..=self.loop_limit));
            bits = put(bits, usage.loop_bits, count.wrapping_mul(lowest_bit(usage.loop_bits)));
        }
        bits
    }

    /// A texel's channel. Some are exactly zero or one.
    pub fn channel(&self, random: &mut Rng, is_float: bool) -> u32 {
        let (roll, bits) = (random.u8(..), random.u32(..));
        match (is_float, roll < self.outliers) {
            (true, true) => f32::from(roll & 1).to_bits(),
            (true, false) => ((bits >> 8) as f32 / (1 << 24) as f32 * self.float_range[1].min(4.0) as f32).to_bits(),
            (false, true) => bits * u32::from(roll & 1),
            (false, false) => bits % self.integer_limit as u32,
        }
    }
}

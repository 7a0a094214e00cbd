//! Seeded choices that are the same on every machine.

use std::cell::Cell;

use fastrand::Rng;

/// A source of choices. It is used through a shared borrow, so that a choice can be an argument of the writer's methods.
pub(crate) struct Dice(Cell<u64>);

/// What a seed is used for. Each use has its own sequence of choices.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Case,
    Code,
    Inputs,
    Debug,
    Openers,
}

impl Dice {
    pub fn new(seed: u64, purpose: Purpose) -> Self {
        Self(Cell::new(Rng::with_seed(seed.rotate_left(2) ^ purpose as u64).u64(..)))
    }

    pub fn bits(&self) -> u64 {
        let mut random = Rng::with_seed(self.0.get());
        let bits = random.u64(..);
        self.0.set(random.get_seed());
        bits
    }

    /// Goes on with the choices that follow from `state`, and returns the state that it leaves.
    pub fn replay(&self, state: u64) -> u64 {
        self.0.replace(state)
    }

    pub fn below(&self, bound: u32) -> u32 {
        (self.bits() % u64::from(bound)) as u32
    }

    pub fn one_in(&self, count: u32) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize]
    }

    /// The two, in either order.
    pub fn shuffled<T>(&self, a: T, b: T) -> [T; 2] {
        if self.one_in(2) { [a, b] } else { [b, a] }
    }

    /// An integer of `width` bits, most often a small one or one at which some arithmetic changes its behaviour.
    pub fn integer(&self, width: u32) -> u64 {
        let (power, sign) = (1u64 << self.below(width), 1u64 << (width - 1));
        match self.below(12) {
            0..=2 => self.pick(&[0, 1, u64::MAX]),
            3..=6 => self.below(9).into(),
            7 => u64::from(self.below(9)).wrapping_neg(),
            8 => power,
            9 => self.pick(&[power - 1, power.wrapping_neg()]),
            10 => self.pick(&[sign, sign - 1, sign | 1, 0xff, 0xffff, 0x100_0001]),
            _ => self.bits(),
        }
    }

    /// A float, as often as not one that some identity of real numbers fails for.
    pub fn float(&self) -> f64 {
        let magnitude = match self.below(8) {
            0..=2 => self.pick(&[0.0, 1.0]),
            3 | 4 => self.pick(&[0.5, 2.0, 3.0, 4.0, 0.1, 7.25]),
            5 => self.pick(&[f64::INFINITY, f64::NAN, f32::MAX.into(), 65504.0, 16_777_216.0]),
            6 => self.pick(&[1e-40, 1e-6, f32::MIN_POSITIVE.into(), 1.0 / f64::from(f32::MIN_POSITIVE) * 2.0]),
            _ => f64::from(self.below(1000)) / 37.0,
        };
        if self.one_in(3) { -magnitude } else { magnitude }
    }
}

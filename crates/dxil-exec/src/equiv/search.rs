//! Chooses each trial's inputs, and when to stop.
//!
//! At first all inputs are new. Then every other trial varies a few inputs of the one that did best at a block which
//! few trials have reached. That gets past guards in a row, and gives rare code more than one chance to matter.

use super::Options;
use super::inputs::Inputs;

/// A block needs no more attention once this many trials have reached it, or have been aimed at it.
const ENOUGH_HITS: u32 = 12;

/// Code of this many instructions gets its trials twice, and so on: more of it can hide a change from the outputs.
const INSTRUCTIONS_PER_ROUND: u32 = 500;

#[derive(Clone, Copy, Default)]
struct Record {
    /// How many trials have reached the block.
    hits: u32,
    /// How many were aimed at it.
    aims: u32,
    /// The most lanes that entered it in one trial, and the latest such trial.
    best: Option<(u64, Inputs)>,
}

pub(super) struct Search {
    seed: u64,
    blocks: Vec<Record>,
    /// The trials so far.
    count: u32,
    /// How many of them did not end.
    endless: u32,
    /// How many trials have new inputs before any is aimed.
    unaimed: u32,
    /// How many trials are wanted, unless a block needs more.
    wanted: u32,
    /// How many more follow the discovery of a block.
    patience: u32,
    limit: u32,
}

impl Search {
    pub fn new(options: &Options, blocks: usize, instructions: u32) -> Self {
        Self {
            seed: options.seed,
            blocks: vec![Record::default(); blocks],
            count: 0,
            endless: 0,
            unaimed: options.trials / 3,
            wanted: options.trials.saturating_mul(1 + instructions / INSTRUCTIONS_PER_ROUND),
            patience: options.trials,
            limit: options.trials.saturating_mul(Options::EXTRA_TRIALS),
        }
    }

    /// The number and inputs of the next trial, if there is to be one.
    pub fn next_trial(&mut self) -> Option<(u32, Inputs)> {
        let number = self.count;
        let reached = self.blocks.iter_mut().filter(|block| block.hits > 0);
        let rarest = reached.min_by_key(|block| block.hits + block.aims);
        let is_neglected =
            rarest.as_ref().is_some_and(|block| block.hits.max(block.aims) < ENOUGH_HITS.min(self.patience));
        if number >= self.limit || number >= self.wanted && rarest.is_some() && !is_neglected {
            return None;
        }
        self.count += 1;
        // Where all code is reached often, new inputs teach more.
        if let Some(Record { hits, aims, best: Some((_, parent)) }) = rarest
            && number >= self.unaimed
            && !number.is_multiple_of(2)
            && *hits < number / 2
        {
            *aims += 1;
            return Some((number, parent.varied(number)));
        }
        Some((number, Inputs::new(self.seed, number, self.endless)))
    }

    /// Notes how many lanes entered each block in a trial that counted.
    pub fn learn(&mut self, inputs: Inputs, visits: &[u64]) {
        let mut is_news = false;
        for (block, &lanes) in self.blocks.iter_mut().zip(visits).filter(|&(_, &lanes)| lanes > 0) {
            is_news |= block.hits == 0;
            block.hits += 1;
            block.best = block.best.filter(|&(most, _)| most > lanes).or(Some((lanes, inputs)));
        }
        if is_news && self.blocks.iter().any(|block| block.hits == 0) {
            self.wanted = self.wanted.max(self.count.saturating_add(self.patience.saturating_mul(2)));
        }
    }

    /// Makes later inputs tamer.
    pub fn note_endless(&mut self) {
        self.endless += 1;
    }
}

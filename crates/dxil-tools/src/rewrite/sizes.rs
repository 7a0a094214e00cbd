//! What a rewrite gained.

use std::ops::AddAssign;

use serde_json::{Value, json};

use crate::files::Job;
use crate::report::count;

/// Of one shader, or the sum of several.
#[derive(Clone, Copy, Default)]
pub struct Sizes {
    pub instructions_before: usize,
    pub instructions_after: usize,
    pub bytes_before: usize,
    pub bytes_after: usize,
}

impl Sizes {
    /// Such as `118 -> 100 instructions`.
    pub fn instructions(self) -> String {
        format!("{} -> {} instructions", count(self.instructions_before), count(self.instructions_after))
    }

    /// What `--json` says of a job.
    pub fn record(self, job: &Job) -> Value {
        json!({
            "input": job.input.to_string(),
            "output": job.output.to_string(),
            "instructions_before": self.instructions_before,
            "instructions_after": self.instructions_after,
            "bytes_before": self.bytes_before,
            "bytes_after": self.bytes_after,
        })
    }
}

impl AddAssign for Sizes {
    fn add_assign(&mut self, other: Self) {
        self.instructions_before += other.instructions_before;
        self.instructions_after += other.instructions_after;
        self.bytes_before += other.bytes_before;
        self.bytes_after += other.bytes_after;
    }
}

//! Breakpoints. The whole run is known, so each is the list of the steps that it stops at, in either direction.

use dxil_instrument::trace::symbols::Part;
use dxil_source::expression::{Expression, Scalar};
use serde::Deserialize;

use crate::{Moment, Recording, Spot};

/// What narrows a breakpoint down, as a client gives it.
#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Conditions {
    condition: Option<String>,
    hit_condition: Option<String>,
}

/// A step to stop at.
pub(super) struct Hit {
    pub step: usize,
    /// Why its condition could not be evaluated, if it could not.
    pub fault: Option<String>,
}

/// The line that a breakpoint on `line` moves to, and the steps that start there.
pub(super) fn on_line(recording: &Recording, file: usize, line: u32) -> Result<(u32, Vec<usize>), String> {
    let (history, program) = (&recording.history, recording.program());
    // A line that has code and did not run keeps its breakpoint. The next line that ran is no substitute.
    let start = program.statement_line(file, line).unwrap_or(line);
    let is_there = |spot: &Spot| spot.file == file && spot.line == start;
    let steps = (0..history.len()).filter(|&step| is_there(history.spot(step)) && !history.steps[step].is_resumed);
    Some((start, steps.collect::<Vec<_>>())).filter(|(_, steps)| !steps.is_empty()).ok_or_else(|| {
        let or = if program.is_optimized { ", or it is optimized away" } else { "" };
        format!("{} does not run this line{or}", recording.subject)
    })
}

/// The steps at which a part of a variable has just changed.
pub(super) fn on_change(recording: &Recording, part: Part) -> Vec<usize> {
    let mut steps: Vec<_> =
        recording.writers(part).into_iter().map(|step| (step + 1).min(recording.len() - 1)).collect();
    steps.dedup();
    steps
}

impl Conditions {
    /// Those of `steps` at which the conditions hold. One that cannot be evaluated holds, so that the user learns why.
    pub fn filter(&self, recording: &Recording, steps: Vec<usize>) -> Result<Vec<Hit>, String> {
        let given =
            |text: &Option<String>| text.as_deref().map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned);
        let condition = given(&self.condition).map(|text| Expression::parse(&text)).transpose()?;
        let count = given(&self.hit_condition).map(|text| count_condition(&text)).transpose()?;
        let test = |step| {
            let frame = || recording.stack(Moment::before(step))[0];
            match condition.as_ref().map(|condition| recording.compute(frame(), condition)) {
                Some(Ok(value)) => value.is_true().then_some(Hit { step, fault: None }),
                Some(Err(cause)) => Some(Hit { step, fault: Some(cause) }),
                None => Some(Hit { step, fault: None }),
            }
        };
        let holds = |count: &Expression, hits| count.evaluate(&|_, _| Ok(Scalar::Int(hits))).is_ok_and(Scalar::is_true);
        let hits = steps.into_iter().filter_map(test).zip(1..);
        Ok(hits
            .filter(|&(_, hits)| count.as_ref().is_none_or(|count| holds(count, hits)))
            .map(|(hit, _)| hit)
            .collect())
    }
}

/// `5` is the fifth hit, `%5` every fifth, and `>= 5` and the like are what they say.
fn count_condition(text: &str) -> Result<Expression, String> {
    let whole = match text.chars().next() {
        Some('%') => format!("hits {text} == 0"),
        Some('0'..='9') => format!("hits == {text}"),
        _ => format!("hits {text}"),
    };
    Expression::parse(&whole).map_err(|_| format!("`{text}` is no hit count, such as `5`, `>= 5` or `%5`"))
}

//! A launched recording: where in it the editor is, and what it shows there.

use std::collections::BTreeMap;
use std::path::PathBuf;

use dxil_instrument::trace::symbols::{Label, Part, Shape};
use serde::Deserialize;
use serde_json::{Value, json};

use super::breakpoints::Hit;
use crate::{Evaluated, Moment, Recording, StackFrame, Variable};

/// A file as a client names it.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Source {
    pub path: Option<String>,
    pub source_reference: usize,
}

/// What a `variablesReference` stands for.
#[derive(Clone)]
enum Container {
    /// Those of the function at this place in the stack.
    Locals(usize),
    Statics,
    /// A part, and an expression for it.
    Parts(Part, String),
}

/// A thing in a container.
pub(super) struct Member {
    pub name: String,
    /// What evaluates to it.
    pub expression: String,
    pub part: Part,
}

/// How far a request moves.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stride {
    Into,
    Over,
    Out,
    Breakpoint,
}

pub(super) struct Session {
    pub recording: Recording,
    /// Where each file is on the disk, if it is there unchanged.
    pub paths: Vec<Option<PathBuf>>,
    pub step: usize,
    /// The steps of each breakpoint, by its ID.
    pub breakpoints: BTreeMap<u64, Vec<Hit>>,
    containers: Vec<Container>,
}

impl Session {
    pub fn new(recording: Recording, paths: Vec<Option<PathBuf>>) -> Self {
        Self { recording, paths, step: 0, breakpoints: BTreeMap::new(), containers: Vec::new() }
    }

    /// The file that a client means: by reference, by its path, or else by the end of that.
    pub fn file(&self, source: &Source) -> Option<usize> {
        let (files, path) = (&self.recording.program().files, source.path.as_deref().unwrap_or_default());
        let by_reference = source.source_reference.checked_sub(1).filter(|&file| file < files.len());
        let by_path = || self.paths.iter().position(|known| known.as_deref() == Some(path.as_ref()));
        let alike = (0..files.len()).rev().filter(|&file| files[file].likeness(path) > 0);
        by_reference.or_else(by_path).or_else(|| alike.max_by_key(|&file| files[file].likeness(path)))
    }

    pub fn source(&self, file: usize) -> Value {
        let name = self.recording.program().files[file].short_name();
        match self.paths.get(file).and_then(Option::as_ref) {
            Some(path) => json!({ "name": name, "path": path.to_string_lossy() }),
            None => json!({ "name": name, "sourceReference": file + 1, "origin": "the shader's debug information" }),
        }
    }

    /// Moves to the end of a stride or to a breakpoint before that, and answers whether there was either.
    pub fn travel(&mut self, stride: Stride, is_forward: bool) -> bool {
        let (history, here) = (&self.recording.history, self.step);
        let depth = history.spot(here).depth;
        let ends = |&step: &usize| match stride {
            Stride::Into => true,
            // The rest of a line that has made a call is no place to stop, unless the call is what was left.
            Stride::Over => history.spot(step).depth + usize::from(history.steps[step].is_resumed) <= depth,
            Stride::Out => history.spot(step).depth < depth,
            Stride::Breakpoint => false,
        };
        let hits = self.breakpoints.values().filter_map(|hits| match is_forward {
            true => hits.get(hits.partition_point(|hit| hit.step <= here)),
            false => hits[..hits.partition_point(|hit| hit.step < here)].last(),
        });
        let hits = hits.map(|hit| hit.step);
        let goal = match is_forward {
            true => hits.chain((here + 1..history.len()).find(ends)).min(),
            false => hits.chain((0..here).rev().find(ends)).max(),
        };
        self.step = goal.unwrap_or(if is_forward { history.len() - 1 } else { 0 });
        self.containers.clear();
        goal.is_some()
    }

    /// The breakpoints at this step.
    pub fn hits(&self) -> impl Iterator<Item = (u64, &Hit)> {
        let at = |hits: &[Hit]| hits.binary_search_by_key(&self.step, |hit| hit.step).ok();
        self.breakpoints.iter().filter_map(move |(&id, hits)| Some((id, &hits[at(hits)?])))
    }

    pub fn stack(&self) -> Vec<StackFrame<'_>> {
        self.recording.stack(Moment::before(self.step))
    }

    /// Frames are numbered from one, the innermost first.
    fn frame(&self, id: usize) -> Result<StackFrame<'_>, String> {
        self.stack().get(id.wrapping_sub(1)).copied().ok_or_else(|| format!("there is no frame {id}"))
    }

    fn refer(&mut self, container: Container) -> usize {
        self.containers.push(container);
        self.containers.len()
    }

    pub fn scopes(&mut self, frame: usize) -> Result<Value, String> {
        self.frame(frame)?;
        let program = self.recording.program();
        let locals = (!program.is_by_instruction).then_some(("Locals", "locals", Container::Locals(frame)));
        let (name, hint) = if program.is_by_instruction { ("Values", "registers") } else { ("Statics", "locals") };
        let statics = (!program.statics.is_empty()).then_some((name, hint, Container::Statics));
        let scope = |(name, hint, container)| {
            let reference = self.refer(container);
            json!({ "name": name, "presentationHint": hint, "variablesReference": reference, "expensive": false })
        };
        Ok(json!({ "scopes": locals.into_iter().chain(statics).map(scope).collect::<Value>() }))
    }

    pub fn members(&self, reference: usize) -> Result<Vec<Member>, String> {
        let member = |it: &Variable| Member { name: it.name.clone(), expression: it.name.clone(), part: it.part };
        let whole = |all: Vec<&Variable>| all.into_iter().map(member).collect();
        Ok(match self.containers.get(reference.wrapping_sub(1)).ok_or("these variables belong to another step")? {
            Container::Locals(frame) => whole(self.recording.locals(self.frame(*frame)?)),
            Container::Statics => whole(self.recording.statics(Moment::before(self.step))),
            Container::Parts(part, expression) => {
                let name = |label| if let Label::Field(name) = label { name.to_owned() } else { label.to_string() };
                let children = self.recording.program().types.children(*part);
                children
                    .map(|(label, part)| Member { name: name(label), expression: format!("{expression}{label}"), part })
                    .collect()
            }
        })
    }

    /// A variable as the protocol describes it, with its text in the field `key`.
    pub fn describe(&mut self, part: Part, expression: String, key: &str) -> Value {
        let (value, types) = (self.recording.value(part, Moment::before(self.step)), &self.recording.program().types);
        let mut described = json!({
            key: value.to_string(), "type": value.type_name(), "evaluateName": expression, "variablesReference": 0,
            "presentationHint": { "attributes": ["readOnly"] },
        });
        if let Shape::Array { length, .. } = types[part.ty].shape {
            described["indexedVariables"] = length.into();
        }
        if types.len(part.ty) > 0 {
            described["variablesReference"] = self.refer(Container::Parts(part, expression)).into();
        }
        described
    }

    pub fn is_array(&self, reference: usize) -> bool {
        let is_array = |part: &Part| matches!(self.recording.program().types[part.ty].shape, Shape::Array { .. });
        matches!(self.containers.get(reference.wrapping_sub(1)), Some(Container::Parts(part, _)) if is_array(part))
    }

    pub fn evaluate(&self, frame: Option<usize>, expression: &str) -> Result<Evaluated<'_>, String> {
        self.recording.evaluate(self.frame(frame.unwrap_or(1))?, expression)
    }
}

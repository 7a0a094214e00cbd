//! The one resource that reaches a handle.
//!
//! A tag is followed back through phis, selects and arrays to the constants that it may be. Which way the code takes
//! does not matter, since the index goes the same way:
//!
//! ```text
//! Texture2D t = c ? a[1] : a[i];      tag: select %c, 16, 16     index: select %c, 1, %i
//! Texture2D u = c ? a[1] : b;         tag: select %c, 16, 32     refused
//! ```

use dxil_analysis::{Address, Object};
use dxil_ir::{BinaryOp, Body, Context, Op, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::resources::provisional::Tag;

pub(super) const NOT_UNIQUE: &str = "local resource not guaranteed to map to unique global resource";
const STATIC_IN_LIBRARY: &str = "static global resource use is disallowed for library functions";

/// Traces the tags of one function.
pub(super) struct Tracer<'a> {
    cx: &'a Context,
    body: &'a Body,
    /// Whether other functions may have run before this one, and written static variables.
    shares_statics: bool,
    stored: Option<FxHashMap<Object, Vec<Value>>>,
    known: FxHashMap<Value, Tag>,
}

impl<'a> Tracer<'a> {
    pub fn new(cx: &'a Context, body: &'a Body, shares_statics: bool) -> Self {
        Self { cx, body, shares_statics, stored: None, known: FxHashMap::default() }
    }

    pub fn trace(&mut self, tag: Value) -> Result<Tag, &'static str> {
        if let Some(bits) = self.cx.bits(tag) {
            return Ok(Tag(bits as u32));
        }
        let (mut found, mut pending, mut seen) = (Tag::default(), vec![tag], FxHashSet::default());
        while let Some(value) = pending.pop() {
            if let Some(other) = self.cx.bits(value).map(|bits| Tag(bits as u32)).or(self.known.get(&value).copied()) {
                found = found.merge(other).ok_or(NOT_UNIQUE)?;
            } else if seen.insert(value) {
                self.push_origins(value, &mut pending)?;
            }
        }
        self.known.insert(tag, found);
        Ok(found)
    }

    fn push_origins(&mut self, value: Value, origins: &mut Vec<Value>) -> Result<(), &'static str> {
        let (cx, body) = (self.cx, self.body);
        match (cx.const_kind(value), body.definition(value)) {
            (Some(constant), _) => origins.extend(constant.operands().iter().map(|&member| Value::from(member))),
            (_, Some((Op::Phi, edges))) => origins.extend(edges.iter().step_by(2)),
            (_, Some((Op::Select, [_, arms @ ..]) | (Op::Binary(BinaryOp::Or), arms))) => origins.extend(arms),
            (_, Some((Op::Load(_), &[pointer]))) => {
                let object = Address::of(cx, body, pointer).object.ok_or(NOT_UNIQUE)?;
                if let Object::Global(variable) = object {
                    if self.shares_statics && !object.is_constant(cx) {
                        return Err(STATIC_IN_LIBRARY);
                    }
                    origins.extend(cx.globals[variable].initializer.map(Value::from));
                }
                let stored = self.stored.get_or_insert_with(|| stored_values(cx, body));
                origins.extend(stored.get(&object).into_iter().flatten());
            }
            _ => return Err(NOT_UNIQUE),
        }
        Ok(())
    }
}

fn stored_values(cx: &Context, body: &Body) -> FxHashMap<Object, Vec<Value>> {
    let mut stored: FxHashMap<Object, Vec<Value>> = FxHashMap::default();
    for inst in body.all_insts() {
        if let (Op::Store(_), &[pointer, value]) = (body[inst].op, body.operands(inst))
            && let Some(object) = Address::of(cx, body, pointer).object
        {
            stored.entry(object).or_default().push(value);
        }
    }
    stored
}

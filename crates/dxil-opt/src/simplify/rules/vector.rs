//! Vectors and aggregates.

use dxil_ir::{FieldPath, InstData, Op, Type, Value};

use crate::simplify::Simplifier;

/// How many insertions and shuffles an element is traced through.
const LONGEST_CHAIN: usize = 64;

impl Simplifier<'_> {
    /// Traces an element back to where it was put in.
    pub(super) fn rewrite_extract_element(&mut self, vector: Value, index: Value) -> Option<Value> {
        let (mut source, mut lane) = (vector, self.bits(index)?);
        for _ in 0..LONGEST_CHAIN {
            match self.body().definition(source) {
                Some((Op::InsertElement, &[_, element, at])) if self.bits(at) == Some(lane) => return Some(element),
                Some((Op::InsertElement, &[rest, _, at])) if self.bits(at).is_some() => source = rest,
                Some((Op::ShuffleVector, &[left, right, mask])) => {
                    let len = self.cx().types.member_count(self.ty(left))?;
                    let choice = self.build.cx.member(mask.as_const()?, lane)?;
                    let choice = self.cx().bits(choice)?;
                    (source, lane) = if choice < len { (left, choice) } else { (right, choice - len) };
                }
                _ => break,
            }
        }
        let (data, lane) =
            (InstData::new(Op::ExtractElement, self.cx().types.lane(self.ty(vector))), self.int(self.ty(index), lane));
        (source != vector).then(|| self.make(data, &[source, lane]))?
    }

    pub(super) fn rewrite_insert_element(
        &mut self,
        data: &InstData,
        vector: Value,
        element: Value,
        index: Value,
    ) -> Option<Value> {
        if self.body().definition(element) == Some((Op::ExtractElement, &[vector, index])) {
            return Some(vector);
        }
        // The earlier of two insertions at one place is overwritten.
        if let Some((Op::InsertElement, &[rest, _, at])) = self.body().definition(vector)
            && at == index
        {
            return self.make(*data, &[rest, element, index]);
        }
        self.reassembled(data.ty, vector, element, index)
    }

    /// The vector whose elements a chain of insertions puts back together, from the last to the first.
    fn reassembled(&self, ty: Type, mut rest: Value, mut element: Value, mut index: Value) -> Option<Value> {
        let (Op::ExtractElement, &[original, _]) = self.body().definition(element)? else { return None };
        for lane in (0..self.cx().types.member_count(ty)?).rev() {
            if self.bits(index) != Some(lane)
                || self.body().definition(element) != Some((Op::ExtractElement, &[original, index]))
            {
                return None;
            }
            if lane != 0 {
                let (Op::InsertElement, &[before, earlier, at]) = self.body().definition(rest)? else { return None };
                (rest, element, index) = (before, earlier, at);
            }
        }
        (self.ty(original) == ty).then_some(original)
    }

    pub(super) fn rewrite_shuffle(&mut self, data: &InstData, left: Value, mask: Value) -> Option<Value> {
        let (len, lanes) = (self.cx().types.member_count(data.ty)?, mask.as_const()?);
        let cx = &mut *self.build.cx;
        let choices = (0..len).map(|lane| cx.member(lanes, lane).and_then(|choice| cx.bits(choice)));
        let choices: Vec<u64> =
            choices.take(LONGEST_CHAIN + 1).collect::<Option<_>>().filter(|_| len <= LONGEST_CHAIN as u64)?;
        if self.ty(left) == data.ty && choices.iter().copied().eq(0..len) {
            return Some(left);
        }
        // Spreading an element that came out of a vector is a shuffle of that vector.
        let (Op::InsertElement, &[_, element, at]) = self.body().definition(left)? else { return None };
        let (Op::ExtractElement, &[source, lane]) = self.body().definition(element)? else { return None };
        let lane = self.bits(lane).filter(|&lane| Some(lane) < self.cx().types.member_count(self.ty(source)))?;
        if !choices.iter().all(|&choice| self.bits(at) == Some(choice)) {
            return None;
        }
        let (mask_type, source_type, cx) = (self.ty(mask), self.ty(source), &mut *self.build.cx);
        let lanes = vec![cx.u32(lane as u32); choices.len()];
        let operands = [source, cx.undef(source_type).into(), cx.aggregate(mask_type, &lanes).into()];
        self.make(*data, &operands)
    }

    pub(super) fn rewrite_extract_value(&mut self, path: FieldPath, mut aggregate: Value) -> Option<Value> {
        for _ in 0..LONGEST_CHAIN {
            let (Op::InsertValue(inserted), &[rest, member]) = self.body().definition(aggregate)? else { break };
            if inserted.as_single()? == path.as_single()? {
                return Some(member);
            }
            aggregate = rest;
        }
        None
    }
}

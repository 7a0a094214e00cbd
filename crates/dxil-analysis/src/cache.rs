//! Analyses of one function, computed on demand and kept until the body's revision outdates them.

use std::cell::Cell;
use std::rc::Rc;

use dxil_ir::Body;

use crate::{Dominators, Frontiers, Loops, Subject, Uniformity};

/// A result and the revision that it was computed for.
#[derive(Debug)]
struct Cached<T>(Option<(u64, Rc<T>)>);

impl<T> Default for Cached<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Cached<T> {
    fn get(&mut self, revision: u64, compute: impl FnOnce() -> T) -> Rc<T> {
        self.0.take_if(|(stamp, _)| *stamp != revision);
        Rc::clone(&self.0.get_or_insert_with(|| (revision, Rc::new(compute()))).1)
    }
}

/// The analyses of one function. No pass has to say what it invalidates.
///
/// A result is shared, so that a pass can go on reading it while it changes the body. It then describes the body
/// as it was.
#[derive(Debug, Default)]
pub struct Analyses {
    /// Where the function's entry point was last found.
    pub(crate) entry_position: Cell<usize>,
    dominators: Cached<Dominators>,
    post_dominators: Cached<Dominators>,
    frontiers: Cached<Frontiers>,
    loops: Cached<Loops>,
    uniformity: Cached<Uniformity>,
}

impl Analyses {
    /// The dominator tree.
    pub fn dominators(&mut self, body: &Body) -> Rc<Dominators> {
        self.dominators.get(body.revision().graph, || Dominators::new(body))
    }

    /// The post-dominator forest.
    pub fn post_dominators(&mut self, body: &Body) -> Rc<Dominators> {
        self.post_dominators.get(body.revision().graph, || Dominators::post(body))
    }

    /// The dominance frontiers.
    pub fn frontiers(&mut self, body: &Body) -> Rc<Frontiers> {
        let dominators = self.dominators(body);
        self.frontiers.get(body.revision().graph, || Frontiers::new(body, &dominators))
    }

    /// The natural loops.
    pub fn loops(&mut self, body: &Body) -> Rc<Loops> {
        let dominators = self.dominators(body);
        self.loops.get(body.revision().graph, || Loops::new(body, &dominators))
    }

    /// Which values and branches are certain to be uniform.
    pub fn uniformity(&mut self, subject: Subject<'_>) -> Rc<Uniformity> {
        let mut cached = std::mem::take(&mut self.uniformity);
        let result = cached.get(subject.body.revision().any, || Uniformity::new(subject, self));
        self.uniformity = cached;
        result
    }
}

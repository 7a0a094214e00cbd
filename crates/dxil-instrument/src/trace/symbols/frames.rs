//! The calls that were inlined, from the locations of instructions.

use dxil_ir::{Location, Meta, Module, limits};
use dxil_shader::debug::{DebugInfo, Positions, SourceFunction};
use foldhash::HashMap;

use super::{Frame, Place, find_or_add};

/// A function or scope, and the call that was inlined to bring it here.
type Instance = (Meta, Option<Meta>);

#[derive(Default)]
pub(super) struct Frames {
    pub paths: Vec<String>,
    pub frames: Vec<Frame>,
    positions: Positions,
    /// How many callers each frame has.
    depths: Vec<u32>,
    /// The frame of each function.
    instances: HashMap<Instance, usize>,
    /// The frame and path of each scope.
    scopes: HashMap<Instance, Option<(usize, usize)>>,
}

impl Frames {
    /// Those of a module's code.
    pub fn of(module: &Module) -> Self {
        let (info, mut frames) = (DebugInfo::new(&module.cx), Self::default());
        for (_, body) in module.bodies.iter() {
            let locations = body.all_insts().filter_map(|inst| body.location(inst));
            locations.for_each(|location| _ = frames.add(info, location));
        }
        frames
    }

    /// The place of a location that has been added.
    pub fn place(&self, location: Location) -> Option<Place> {
        let (frame, path) = (*self.scopes.get(&(location.scope, location.inlined_at))?)?;
        Some(Place { frame, path, line: location.line, column: location.column })
    }

    /// Adds a location's frame, and those of its callers.
    pub fn add(&mut self, info: DebugInfo<'_>, location: Location) -> Option<Place> {
        let (mut unseen, mut next) = (Vec::new(), Some(location));
        while let Some(inner) = next.filter(|it| !self.scopes.contains_key(&(it.scope, it.inlined_at))) {
            self.scopes.insert((inner.scope, inner.inlined_at), None);
            unseen.push(inner);
            next = inner.inlined_at.and_then(|call| info.location(call));
        }
        for outer in unseen.into_iter().rev() {
            let position = self.positions.get(info, outer);
            let frame = position.function.and_then(|function| self.frame(info, function, outer));
            let found = frame.map(|frame| (frame, self.path(position.file)));
            self.scopes.insert((outer.scope, outer.inlined_at), found);
        }
        self.place(location)
    }

    /// The frame of a location whose caller has been added.
    fn frame(&mut self, info: DebugInfo<'_>, function: SourceFunction<'_>, location: Location) -> Option<usize> {
        // The functions that the compiler makes to initialize statics have no name, or a mangled one.
        if function.name.is_empty() || function.name.contains('?') {
            return None;
        }
        let key = (function.node, location.inlined_at);
        if !self.instances.contains_key(&key) {
            let caller = match location.inlined_at {
                Some(call) => Some(self.place(info.location(call)?)?),
                None => None,
            };
            let depth = caller.map_or(0, |caller| self.depths[caller.frame] + 1);
            if depth > limits::TRACED_CALLS {
                return None;
            }
            let path = self.path(function.file);
            self.instances.insert(key, self.frames.len());
            self.frames.push(Frame { function: function.name.to_owned(), path, line: function.line, caller });
            self.depths.push(depth);
        }
        Some(self.instances[&key])
    }

    fn path(&mut self, name: &str) -> usize {
        find_or_add(&mut self.paths, |path| path == name, || name.to_owned())
    }
}

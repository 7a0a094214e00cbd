//! What the sweep knows of memory: whether something may have been written since an earlier instruction.
//!
//! Storage is divided into 64 classes, most of them one variable each, and each class has a clock that says when it
//! was last written. Where paths join, the clocks of all that was written on any of them advance. That costs a few
//! words for each block and nothing for each pair of accesses.

use dxil_analysis::{Address, Dominators, Effects, Loops, Object, Offset, Places};
use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Block, Body, Context, Inst, Op, Type, Value};
use dxil_shader::{Facts, Lanes};
use rustc_hash::FxHashMap;

/// A count of the writes that the sweep has passed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Time(u32);

/// A set of classes.
#[derive(Clone, Copy, Debug, Default)]
struct Classes(u64);

impl Classes {
    const RESOURCES: u64 = 1;
    const STATE: u64 = 1 << 1;
    const SHARED: std::ops::Range<u32> = 2..18;
    const THREAD: std::ops::Range<u32> = 18..64;

    fn of(places: Places) -> Self {
        let span = |range: std::ops::Range<u32>| u64::MAX >> (64 - range.len()) << range.start;
        let parts = [
            (Places::RESOURCES, Self::RESOURCES),
            (Places::STATE, Self::STATE),
            (Places::SHARED, span(Self::SHARED)),
            (Places::THREAD, span(Self::THREAD)),
        ];
        Self(parts.iter().filter(|(place, _)| places.contains(*place)).map(|(_, bits)| bits).sum())
    }

    fn iter(self) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(self.0), |bits| Some(bits & bits.wrapping_sub(1)))
            .take_while(|&bits| bits != 0)
            .map(|bits| bits.trailing_zeros() as usize)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Clock {
    /// The last write.
    written: Time,
    /// The last write whose offset is unknown.
    scattered: Time,
}

/// A scalar at a constant offset, or else wherever this pointer points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Key {
    Exact(Object, u64),
    Pointer(Value),
}

/// What a load or store touches.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    key: Key,
    classes: Classes,
}

#[derive(Clone, Copy, Debug)]
struct Content {
    value: Value,
    block: Block,
    time: Time,
}

pub(super) struct Memory {
    now: Time,
    clocks: [Clock; 64],
    /// The clocks at the end of each block above the current one.
    above: Vec<(Block, [Clock; 64])>,
    current: Option<Block>,
    /// What may be written between the end of a block's dominator and the block's own end.
    written_since_dominator: SecondaryMap<Block, Classes>,
    written_in: SecondaryMap<Block, Option<Classes>>,
    /// The join for which a block was last looked at.
    counted_for: SecondaryMap<Block, Option<Block>>,
    /// Objects get their classes in the order of first sight, which debug information cannot change.
    class_of: FxHashMap<Object, u32>,
    contents: FxHashMap<Key, Content>,
}

/// The function that a [`Memory`] describes.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub cx: &'a Context,
    pub facts: &'a Facts,
    pub body: &'a Body,
    pub dominators: &'a Dominators,
}

impl Memory {
    pub fn new() -> Self {
        Self {
            now: Time::default(),
            clocks: [Clock::default(); 64],
            above: Vec::new(),
            current: None,
            written_since_dominator: SecondaryMap::new(),
            written_in: SecondaryMap::new(),
            counted_for: SecondaryMap::new(),
            class_of: FxHashMap::default(),
            contents: FxHashMap::default(),
        }
    }

    pub fn now(&self) -> Time {
        self.now
    }

    /// Moves on to `block`, whose predecessors have all been visited unless they close a loop.
    pub fn enter(&mut self, scene: Scene<'_>, loops: &Loops, block: Block) {
        let Scene { body, dominators, .. } = scene;
        let dominator = dominators.parent(block);
        if let Some(previous) = self.current.replace(block) {
            if Some(previous) == dominator {
                self.above.push((previous, self.clocks));
            } else {
                while self.above.pop_if(|(above, _)| Some(*above) != dominator).is_some() {}
                self.clocks = self.above.last().expect("a block's dominator comes before it").1;
            }
        }
        let mut written = if loops.is_reducible() { 0 } else { u64::MAX };
        for source in body.predecessors(block).filter(|&source| !dominators.dominates(block, source)) {
            let mut runner = Some(source);
            while let Some(between) =
                runner.filter(|&between| runner != dominator && self.counted_for[between] != Some(block))
            {
                self.counted_for[between] = Some(block);
                written |= self.written_since_dominator[between].0;
                runner = dominators.parent(between);
            }
        }
        for &inside in loops.headed_by(block).map_or(&[][..], |headed| loops.blocks(headed)) {
            written |= self.scan(scene, inside).0;
        }
        self.clobber(Classes(written));
    }

    /// What a block that the sweep has yet to reach may write.
    fn scan(&mut self, scene: Scene<'_>, block: Block) -> Classes {
        self.written_in[block].unwrap_or_else(|| {
            let Scene { cx, facts, body, .. } = scene;
            let written =
                body.insts(block).map(|inst| self.written_by(cx, body, inst, Effects::of(cx, facts, body, inst)).0);
            let written = Classes(written.fold(0, |all, one| all | one));
            *self.written_in[block].insert(written)
        })
    }

    #[inline]
    fn written_by(&mut self, cx: &Context, body: &Body, inst: Inst, effects: Effects) -> Classes {
        // Shaders pass values between a wave's lanes through groupshared memory, with only a wave operation between.
        let exchanged = if effects.lanes >= Lanes::Quad { Places::SHARED | Places::RESOURCES } else { Places::empty() };
        match (body[inst].op, effects.writes | exchanged) {
            (_, places) if places.is_empty() => Classes(0),
            (Op::Store(_), places) => self.place(cx, body, body.operands(inst)[0], Type::VOID, places).classes,
            (_, places) => Classes::of(places),
        }
    }

    /// What an access of type `ty` through `pointer`, which is into `places`, touches.
    pub fn place(&mut self, cx: &Context, body: &Body, pointer: Value, ty: Type, places: Places) -> Place {
        let address = Address::of(cx, body, pointer).accessed_as(cx, ty);
        let Some(object) = address.object else {
            return Place { key: Key::Pointer(pointer), classes: Classes::of(places) };
        };
        let range = if places == Places::THREAD { Classes::THREAD } else { Classes::SHARED };
        let next = self.class_of.len() as u32;
        let class = range.start + *self.class_of.entry(object).or_insert(next) % range.len() as u32;
        let key = match address.offset {
            Offset::Exact(offset) => Key::Exact(object, offset),
            Offset::Unknown | Offset::Outside => Key::Pointer(pointer),
        };
        Place { key, classes: Classes(1 << class) }
    }

    fn advance(&mut self, classes: Classes, scattered: bool) {
        self.now.0 += 1;
        for class in classes.iter() {
            let clock = &mut self.clocks[class];
            *clock = Clock { written: self.now, scattered: if scattered { self.now } else { clock.scattered } };
        }
        self.written_since_dominator[self.current.expect("the sweep is in a block")].0 |= classes.0;
    }

    fn clobber(&mut self, classes: Classes) {
        if classes.0 != 0 {
            self.advance(classes, true);
        }
    }

    /// Passes an instruction that is no plain load or store.
    #[inline]
    pub fn pass(&mut self, cx: &Context, body: &Body, inst: Inst, effects: Effects) {
        let written = self.written_by(cx, body, inst, effects);
        self.clobber(written);
    }

    /// Passes a store.
    pub fn store(&mut self, place: Place, value: Value) {
        self.advance(place.classes, matches!(place.key, Key::Pointer(_)));
        self.remember(place, value);
    }

    /// Notes that `place` holds `value` now.
    pub fn remember(&mut self, place: Place, value: Value) {
        self.contents.insert(
            place.key,
            Content { value, block: self.current.expect("the sweep is in a block"), time: self.now },
        );
    }

    /// What `place` is known to hold.
    pub fn content(&self, dominators: &Dominators, place: Place) -> Option<Value> {
        let content = self.contents.get(&place.key)?;
        // A store to the same constant offset replaces the entry, and one to another does not matter.
        let last_write = |class: usize| match place.key {
            Key::Exact(..) => self.clocks[class].scattered,
            Key::Pointer(_) => self.clocks[class].written,
        };
        let is_current = place.classes.iter().all(|class| last_write(class) <= content.time);
        (is_current && dominators.dominates(content.block, self.current?)).then_some(content.value)
    }

    /// Whether nothing in `places` has been written since `time`.
    #[inline]
    pub fn is_unchanged(&self, places: Places, time: Time) -> bool {
        places.is_empty() || Classes::of(places).iter().all(|class| self.clocks[class].written <= time)
    }
}

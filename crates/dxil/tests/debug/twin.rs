//! What a twin writes down as it goes. It names a line by a piece of its text.

/// The state after a line.
#[derive(Debug)]
pub struct Snapshot {
    /// Each running function and its line, the outermost first.
    pub stack: Vec<(&'static str, u32)>,
    /// The scalars of each variable in scope, those of matrices row by row. One that was never assigned is a NaN.
    pub variables: Vec<(&'static str, Vec<f64>)>,
    /// How many of them are static. They come first.
    pub statics: usize,
    /// Whether the line does nothing that needs a step.
    pub is_optional: bool,
}

pub struct Twin<'a> {
    source: &'a str,
    stack: Vec<(&'static str, u32)>,
    statics: Vec<(&'static str, Vec<f64>)>,
    locals: Vec<(&'static str, Vec<f64>)>,
    pub snapshots: Vec<Snapshot>,
}

/// Numbers, and arrays and pairs of them.
pub trait Scalars {
    fn scalars(&self) -> Vec<f64>;
}

macro_rules! scalar {
    ($($ty:ty)*) => { $(impl Scalars for $ty {
        fn scalars(&self) -> Vec<f64> {
            vec![(*self).into()]
        }
    })* };
}

scalar!(bool i32 u32 f32 f64);

impl<T: Scalars, const N: usize> Scalars for [T; N] {
    fn scalars(&self) -> Vec<f64> {
        self.iter().flat_map(T::scalars).collect()
    }
}

impl<A: Scalars, B: Scalars> Scalars for (A, B) {
    fn scalars(&self) -> Vec<f64> {
        [self.0.scalars(), self.1.scalars()].concat()
    }
}

pub const UNSET: f64 = f64::NAN;

impl<'a> Twin<'a> {
    /// `body` has to start with [`enter`](Self::enter).
    pub fn run(source: &'a str, thread: u32, body: fn(&mut Twin, u32)) -> Self {
        let (statics, locals, snapshots) = Default::default();
        let mut twin = Self { source, stack: vec![("main", 0)], statics, locals, snapshots };
        twin.set("n", thread);
        body(&mut twin, thread);
        twin.line("KEEP(").leave();
        twin
    }

    /// Gives a variable a value, and declares it if there is none of its name.
    pub fn set(&mut self, name: &'static str, value: impl Scalars) -> &mut Self {
        match self.locals.iter_mut().chain(&mut self.statics).find(|(own, _)| *own == name) {
            Some((_, scalars)) => *scalars = value.scalars(),
            None => self.locals.push((name, value.scalars())),
        }
        self
    }

    pub fn declare_static(&mut self, name: &'static str, value: impl Scalars) -> &mut Self {
        self.statics.push((name, value.scalars()));
        self
    }

    /// Ends the scope of a variable, and of those declared after it.
    pub fn forget(&mut self, name: &str) -> &mut Self {
        self.locals.truncate(self.locals.iter().position(|(own, _)| *own == name).unwrap_or(usize::MAX));
        self
    }

    pub fn enter(&mut self) -> &mut Self {
        self.line("ENTRY {")
    }

    /// The only line that has `text` has run.
    pub fn line(&mut self, text: &str) -> &mut Self {
        self.snapshot(self.find(text), false)
    }

    /// The same for a line that a compiler need not stop at.
    pub fn maybe(&mut self, text: &str) -> &mut Self {
        self.snapshot(self.find(text), true)
    }

    /// The line that has `text` calls a function. `body` sets its parameters, then runs its head and the rest.
    pub fn call<T>(&mut self, text: &str, function: &'static str, body: impl FnOnce(&mut Self) -> T) -> T {
        self.line(text).stack.push((function, 0));
        let outer = std::mem::take(&mut self.locals);
        let result = body(self);
        self.leave();
        self.stack.pop();
        self.locals = outer;
        result
    }

    /// Reaches the closing brace.
    fn leave(&mut self) {
        let here = self.stack.last().unwrap().1;
        let (_, end) = self.source.lines().zip(1..).find(|&(text, line)| line > here && self.closes(text)).unwrap();
        self.snapshot(end, true);
    }

    /// A function that has no indented closing brace is no method.
    fn closes(&self, text: &str) -> bool {
        text == if self.locals.first().is_some_and(|(name, _)| *name == "this") { "    }" } else { "}" }
    }

    fn find(&self, wanted: &str) -> u32 {
        let found: Vec<u32> =
            self.source.lines().zip(1..).filter(|(text, _)| text.contains(wanted)).map(|it| it.1).collect();
        assert_eq!(found.len(), 1, "the lines with `{wanted}`");
        found[0]
    }

    fn snapshot(&mut self, line: u32, is_optional: bool) -> &mut Self {
        self.stack.last_mut().unwrap().1 = line;
        let (stack, variables) = (self.stack.clone(), [&self.statics[..], &self.locals].concat());
        self.snapshots.push(Snapshot { stack, variables, statics: self.statics.len(), is_optional });
        self
    }
}

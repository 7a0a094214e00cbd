//! Making a [`Program`]: each frame finds its function in the outline, and each variable its local.

use dxil_ir::limits;
use dxil_source::{File, Function, Outline, Passing, Statement, Write, WriteKind, is_numeric_type};
use foldhash::HashMap;

use super::{Frame, Program, Target, Variable};
use crate::trace::symbols::{self, Declaration, Part, Shape, StopKind, Symbols, Type};
use crate::{Error, Result};

impl Program {
    /// The first variables are the declarations of `symbols`, in their order.
    pub(crate) fn new(symbols: &Symbols, mut outline: Outline) -> Result<Self> {
        symbols.check()?;
        let mut program = Self { is_optimized: symbols.optimized, ..Self::default() };
        for ty in &symbols.types {
            let name = &ty.name;
            program.types.add(ty.clone()).ok_or_else(|| Error::BadMap(format!("its type `{name}` is ill formed")))?;
        }
        for path in &symbols.paths {
            program.paths.push(File::find(&outline.files, path).unwrap_or_else(|| {
                outline.files.push(File { name: path.clone(), lines: Vec::new() });
                outline.files.len() - 1
            }));
        }
        symbols.frames.iter().for_each(|frame| program.add_frame(frame, &outline));
        symbols.declarations.iter().try_for_each(|declaration| program.declare(declaration, &outline))?;
        for frame in 0..program.frames.len() {
            if let Some(function) = program.frames[frame].outline {
                program.add_locals(frame, &outline.functions[function], &outline)?;
                program.add_targets(frame, &outline.functions[function]);
            }
        }
        program.number_namesakes();
        program.doubt_unread(&outline);
        let start = program.statics.iter().map(|&it| program.whole(it, WriteKind::Initialization)).collect();
        let mut program = Self { start, files: outline.files, functions: outline.functions, ..program };
        for stop in &symbols.stops {
            let chain = program.chain(stop.place).unwrap_or_default();
            if let Some(level) = chain.last().filter(|_| stop.kind == StopKind::Branch) {
                program.frames[level.frame].branches.push(level.statement);
            }
            program.stopped.extend(chain);
        }
        program.frames.iter_mut().for_each(|frame| frame.branches.sort_unstable());
        Ok(program)
    }

    fn add_frame(&mut self, &symbols::Frame { ref function, path, line, caller }: &symbols::Frame, outline: &Outline) {
        let (function, file) = (function.clone(), self.paths[path]);
        let found = outline.function_at(&function, file, line);
        let locals = vec![None; found.map_or(0, |found| outline.functions[found].locals.len())];
        self.callees.insert((caller.map(|place| (place.frame, place.line)), self.frames.len()));
        self.frames.push(Frame { function, file, outline: found, caller, locals, ..Frame::default() });
    }

    /// Adds a variable, and matches it with a local of the outline.
    fn declare(&mut self, declaration: &Declaration, outline: &Outline) -> Result<()> {
        let variable = self.add_variable(&declaration.name, declaration.ty, declaration.frame)?;
        let Some(frame) = declaration.frame.map(|frame| &mut self.frames[frame]) else { return Ok(()) };
        let function = frame.outline.map(|function| &outline.functions[function]);
        let mut namesakes = function.into_iter().flat_map(|it| it.locals_at(&declaration.name, declaration.line));
        match namesakes.find(|&local| frame.locals[local].is_none()) {
            Some(local) => frame.locals[local] = Some(variable),
            None if declaration.name == "this" => frame.this = Some(variable),
            None => {}
        }
        Ok(())
    }

    /// Tells apart statics of one name, as two functions may have, as `n` and `n#2`.
    fn number_namesakes(&mut self) {
        let mut counts = HashMap::<_, u32>::default();
        for &variable in &self.statics {
            let name = &mut self.variables[variable].name;
            if let count @ 2.. = *counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1) {
                *name = format!("{name}#{count}");
            }
        }
    }

    /// Marks what a function without statements may assign. With no source at all, the records are all there is.
    fn doubt_unread(&mut self, outline: &Outline) {
        let is_unread =
            |frame: &Frame| frame.outline.is_none() && (outline.is_doubtful || !outline.functions.is_empty());
        let is_any_unread = outline.is_doubtful || self.frames.iter().any(is_unread);
        for variable in &mut self.variables {
            variable.is_doubtful = variable.frame.map_or(is_any_unread, |frame| is_unread(&self.frames[frame]));
        }
    }

    fn add_variable(&mut self, name: &str, ty: usize, frame: Option<usize>) -> Result<usize> {
        let (first, variable) = (self.owners.len(), self.variables.len());
        let end = Some(first + self.types.scalars(ty) as usize).filter(|&end| end <= limits::TRACED_SCALARS);
        let too_many =
            || Error::Unsupported(format!("the variables have more than {} scalars", limits::TRACED_SCALARS));
        self.owners.resize(end.ok_or_else(too_many)?, variable as u32);
        let part = Part { ty, first: first as u32, stride: 1 };
        self.variables.push(Variable {
            name: name.to_owned(),
            part,
            frame,
            scope: None,
            is_doubtful: false,
            is_constant: false,
            is_output: false,
        });
        if frame.is_none() {
            self.statics_by_name.entry(super::unqualified(name).to_owned()).or_default().push(variable);
        }
        frame.map_or(&mut self.statics, |frame| &mut self.frames[frame].variables).push(variable);
        Ok(variable)
    }

    /// Gives the locals their scopes. One of which the compiler left nothing gets a cell that is always lost.
    fn add_locals(&mut self, frame: usize, function: &Function, outline: &Outline) -> Result<()> {
        for (position, local) in function.locals.iter().enumerate() {
            let base = local.ty.split(['<', '[']).next().unwrap_or_default();
            if self.frames[frame].locals[position].is_none()
                && (is_numeric_type(base) || outline.types.contains(base))
                && let Some(ty) = self.types.add(Type { name: local.ty.clone(), shape: Shape::Scalar })
            {
                self.frames[frame].locals[position] = Some(self.add_variable(&local.name, ty, Some(frame))?);
            }
            if let Some(variable) = self.frames[frame].locals[position].map(|it| &mut self.variables[it]) {
                (variable.scope, variable.is_constant) = (Some(local.scope.clone()), true);
                variable.is_output = local.passing.is_some_and(|passing| passing != Passing::In);
            }
        }
        let Frame { variables, locals, this, .. } = &mut self.frames[frame];
        let ranks: HashMap<_, _> = locals.iter().flatten().zip(0usize..).collect();
        variables.sort_by_key(|variable| ranks.get(variable));
        if let Some(this) = this.map(|this| &mut self.variables[this]) {
            (this.scope, this.is_output) = (Some(0..function.statements.len()), true);
        }
        Ok(())
    }

    fn add_targets(&mut self, frame: usize, function: &Function) {
        let of_write = |write: &Write| {
            let (kind, targets) = (write.kind, self.resolve(frame, &write.access));
            targets.into_iter().map(move |target| Target { kind, ..target })
        };
        let of = |statement: &Statement| statement.writes.iter().flat_map(of_write).collect::<Vec<_>>();
        let mut targets: Vec<_> = function.statements.iter().map(of).collect();
        // The head gives the parameters their values.
        let Frame { locals, this, .. } = &self.frames[frame];
        let parameters = function.locals.iter().zip(locals).filter_map(|(local, &it)| Some((local.passing?, it?)));
        for (passing, variable) in parameters.chain(this.map(|this| (Passing::InOut, this))) {
            let kind = if passing == Passing::Out { WriteKind::Declaration } else { WriteKind::Initialization };
            targets[0].push(self.whole(variable, kind));
        }
        for target in targets.iter().flatten().filter(|target| target.kind != WriteKind::Initialization) {
            self.variables[target.variable].is_constant = false;
        }
        self.frames[frame].targets = targets;
    }
}

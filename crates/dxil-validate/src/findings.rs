//! Broken rules as they are found: by handle, with nothing printed yet.

use std::fmt;

use dxil_ir::handle::SecondaryMap;
use dxil_ir::{Func, Inst, Module};
use dxil_shader::debug::{DebugInfo, SourceLines};
use dxil_text::Listing;

use crate::{Diagnostic, Report, Rule, Severity, SourceLine};

/// Where a rule is broken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Site {
    /// In the module as a whole, or in its container.
    #[default]
    Module,
    Function(Func),
    Inst(Func, Inst),
}

impl From<Option<Func>> for Site {
    fn from(function: Option<Func>) -> Self {
        function.map_or(Self::Module, Self::Function)
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Finding {
    rule: Rule,
    site: Site,
    detail: String,
    advice: &'static str,
}

/// Collects broken rules. Each is filed under the site that [`at`](Self::at) named last.
#[derive(Default)]
pub struct Findings {
    site: Site,
    list: Vec<Finding>,
}

impl Findings {
    /// Moves on to another site.
    #[inline]
    pub fn at(&mut self, site: Site) -> &mut Self {
        self.site = site;
        self
    }

    /// Records that `rule` is broken. The `detail`, which may be empty, follows the rule's own words.
    #[cold]
    pub fn report(&mut self, rule: Rule, detail: impl fmt::Display) {
        self.report_with_advice(rule, detail, rule.advice());
    }

    /// The same, for a case that the rule's own advice does not fit.
    #[cold]
    pub fn report_with_advice(&mut self, rule: Rule, detail: impl fmt::Display, advice: &'static str) {
        self.list.push(Finding { rule, site: self.site, detail: detail.to_string(), advice });
    }

    /// Records that `rule` is broken unless the condition holds.
    #[inline]
    pub fn require(&mut self, holds: bool, rule: Rule) {
        self.require_of(holds, rule, "");
    }

    /// The same with a detail, which is only formatted if it is needed.
    #[inline]
    pub fn require_of(&mut self, holds: bool, rule: Rule, detail: impl fmt::Display) {
        if !holds {
            self.report(rule, detail);
        }
    }

    /// The same, and returns the condition: for a rule that later ones depend on.
    #[inline]
    pub fn passes_of(&mut self, holds: bool, rule: Rule, detail: impl fmt::Display) -> bool {
        self.require_of(holds, rule, detail);
        holds
    }

    /// The value, or else `None` and a record that `rule` is broken.
    pub fn unless_failed<T>(&mut self, result: Result<T, impl fmt::Display>, rule: Rule) -> Option<T> {
        result.map_err(|error| self.report(rule, error)).ok()
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    pub fn has_errors(&self) -> bool {
        self.list.iter().any(|finding| finding.rule.severity() == Severity::Error)
    }

    /// Whether anything was found in a function, so that a report needs the module.
    pub fn names_code(&self) -> bool {
        self.list.iter().any(|finding| finding.site != Site::Module)
    }

    /// Puts the findings in order and into words. `debug` is the same code with debug information.
    pub fn into_report(mut self, module: Option<&Module>, debug: Option<&Module>) -> Report {
        if self.list.is_empty() {
            return Report::default();
        }
        let mut seen = foldhash::HashSet::default();
        self.list.retain(|finding| seen.insert(finding.clone()));
        let mut places = module.map(|module| Places::new(module, debug.unwrap_or(module)));
        self.list.sort_by_key(|finding| (finding.rule.severity(), places.as_ref().map(|it| it.order(finding.site))));
        let describe = |Finding { rule, site, detail, advice }: Finding| {
            let separator = if detail.is_empty() { "" } else { ": " };
            let mut diagnostic = Diagnostic {
                rule,
                severity: rule.severity(),
                message: format!("{}{separator}{detail}", rule.problem()),
                function: None,
                instruction: None,
                source: None,
                advice,
            };
            places.iter_mut().for_each(|places| places.locate(site, &mut diagnostic));
            diagnostic
        };
        Report { diagnostics: self.list.into_iter().map(describe).collect() }
    }
}

/// Finds instructions in the listing and in the source.
struct Places<'a> {
    module: &'a Module,
    listing: Listing<'a>,
    /// Each instruction's position in its function.
    positions: SecondaryMap<Func, SecondaryMap<Inst, usize>>,
    debug: &'a Module,
    /// The debug module's function of the same name and length, and its instructions.
    twins: SecondaryMap<Func, Option<(Func, Vec<Inst>)>>,
    sources: SourceLines,
}

impl<'a> Places<'a> {
    fn new(module: &'a Module, debug: &'a Module) -> Self {
        let (mut positions, mut twins) = (SecondaryMap::<_, SecondaryMap<_, _>>::new(), SecondaryMap::new());
        for (func, body) in module.bodies.iter() {
            body.all_insts().enumerate().for_each(|(position, inst)| positions[func][inst] = position);
            twins[func] = debug.cx.globals.function_named(module.cx.globals[func].name()).and_then(|twin| {
                let code = debug.bodies.get(twin).filter(|it| it.instruction_count() == body.instruction_count())?;
                Some((twin, code.all_insts().collect()))
            });
        }
        Self { module, listing: Listing::new(module), positions, debug, twins, sources: SourceLines::default() }
    }

    fn order(&self, site: Site) -> (Option<Func>, Option<usize>) {
        match site {
            Site::Module => (None, None),
            Site::Function(func) => (Some(func), None),
            Site::Inst(func, inst) => (Some(func), Some(self.positions[func][inst])),
        }
    }

    fn locate(&mut self, site: Site, diagnostic: &mut Diagnostic) {
        diagnostic.function = self.order(site).0.map(|func| self.module.cx.globals[func].name().to_owned());
        if let Site::Inst(func, inst) = site {
            diagnostic.instruction = Some(self.listing.instruction(func, inst));
            diagnostic.source = self.source_line(func, inst);
        }
    }

    fn source_line(&mut self, func: Func, inst: Inst) -> Option<SourceLine> {
        let (twin, insts) = self.twins[func].as_ref()?;
        let location = self.debug.bodies[*twin].location(*insts.get(self.positions[func][inst])?)?;
        let info = DebugInfo::new(&self.debug.cx);
        let position = Some(info.position(location)).filter(|position| position.line != 0)?;
        let text = self.sources.get(info, position.file, position.line).map(Into::into);
        Some(SourceLine { file: position.file.into(), line: position.line, column: position.column, text })
    }
}

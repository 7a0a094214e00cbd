//! The module's own records (target, variables, function declarations), and the names of values.

use dxil_ir::{Bodies, Globals, Symbol, Variable};

use super::stream::{is_char6, width_for};
use super::{Writer, abbreviations as short};
use crate::BlockKind;
use crate::format::{Encoding, bit, module, symbols};

/// The number of each comdat, from one.
type Comdats<'a> = foldhash::HashMap<&'a str, u64>;

const COMDAT_ANY: u64 = 1;

/// An entry of a symbol block.
pub struct Name<'a> {
    pub text: &'a str,
    /// Whether it names a value or a block, as the record's code.
    pub code: u32,
    pub number: u64,
}

impl<'a> Writer<'a> {
    pub(super) fn globals(&mut self, bodies: &Bodies) {
        let cx = self.cx;
        let variables = || cx.globals.variables().map(|variable| &cx.globals[variable]);
        let comdats = self.comdats(all_symbols(&cx.globals));

        for (code, text) in [(module::TRIPLE, &*cx.triple), (module::LAYOUT, cx.layout.text())] {
            if !text.is_empty() {
                self.text_record(code, text);
            }
        }

        if let Some(last_type) = variables().map(|variable| self.numbering.ty(variable.ty())).max() {
            let align = match all_symbols(&cx.globals).map(|symbol| symbol.align).max() {
                Some(largest) if largest.code() != 0 => Encoding::Fixed(width_for(largest.code() as usize)),
                _ => Encoding::Literal(0),
            };
            let abbreviation = short::variable(width_for(last_type as usize), align);
            self.stream.define(&abbreviation.encodings);
            variables().for_each(|variable| self.variable(variable, abbreviation, &comdats));
        }

        for func in cx.globals.functions() {
            let (function, symbol) = (&cx.globals[func], &cx.globals[func].symbol);
            let (is_declaration, linkage, comdat) =
                (bodies.get(func).is_none(), symbol.linkage, comdat(symbol, &comdats));
            self.fields.extend([self.numbering.ty(function.ty()), function.calling_convention.into()]);
            let attributes = self.numbering.attribute_numbers[function.attributes];
            self.fields.extend([is_declaration.into(), linkage.code(), attributes, symbol.align.code()].map(u64::from));
            // The zeros: section, visibility, collector; prologue, DLL storage; prefix, personality.
            self.fields.extend([0, 0, 0, symbol.unnamed_address.into(), 0, 0, comdat, 0, 0]);
            self.flush(module::FUNCTION);
        }
    }

    fn comdats(&mut self, symbols: impl Iterator<Item = &'a Symbol>) -> Comdats<'a> {
        let mut numbers = Comdats::default();
        for name in symbols.filter_map(|symbol| symbol.comdat.as_deref()) {
            let next = numbers.len() as u64 + 1;
            if *numbers.entry(name).or_insert(next) == next {
                self.fields.extend([COMDAT_ANY, name.len() as u64].into_iter().chain(name.bytes().map(u64::from)));
                self.flush(module::COMDAT);
            }
        }
        numbers
    }

    fn variable(&mut self, variable: &Variable, abbreviation: short::Abbreviation<7>, comdats: &Comdats<'_>) {
        let symbol = &variable.symbol;
        let constant = if variable.constant { bit::VARIABLE_CONSTANT } else { 0 };
        let fields = [
            self.numbering.ty(variable.ty()),
            u64::from(variable.space().0) << 2 | bit::VARIABLE_EXPLICIT_TYPE | constant,
            variable.initializer.map_or(0, |initializer| self.numbering.constant(initializer) + 1),
            symbol.linkage.code().into(),
            symbol.align.code().into(),
            0,
        ];
        // The zeros: section; visibility, thread-local mode; DLL storage.
        let rare =
            [0, 0, symbol.unnamed_address.into(), variable.externally_initialized.into(), 0, comdat(symbol, comdats)];
        if rare == [0; 6] {
            self.stream.short(abbreviation, &fields);
        } else {
            self.stream.record(module::VARIABLE, [fields, rare].as_flattened());
        }
    }

    pub(super) fn module_symbols(&mut self) {
        let texts = all_symbols(&self.cx.globals).map(Symbol::name);
        let names = (0..).zip(texts).map(|(number, text)| Name { text, code: symbols::VALUE, number });
        self.symbols(names.filter(|name| !name.text.is_empty()).collect());
    }

    pub(super) fn symbols(&mut self, mut names: Vec<Name<'_>>) {
        if names.is_empty() {
            return;
        }
        names.sort_unstable_by_key(|name| name.text);
        let block = self.stream.enter(BlockKind::Symbols);
        for Name { text, code, number } in names {
            let text = text.as_bytes();
            match code {
                symbols::VALUE if is_char6(text) => self.stream.list(short::symbol_6(), &[number], text),
                symbols::VALUE if text.is_ascii() => self.stream.list(short::symbol_7(), &[number], text),
                symbols::BLOCK if is_char6(text) => self.stream.list(short::block_symbol_6(), &[number], text),
                _ => self.stream.list(short::symbol_8(), &[code.into(), number], text),
            }
        }
        self.stream.leave(block);
    }
}

/// The variables and then the functions, which is the order of their numbers.
fn all_symbols(globals: &Globals) -> impl Iterator<Item = &Symbol> {
    let variables = globals.variables().map(|variable| &globals[variable].symbol);
    variables.chain(globals.functions().map(|func| &globals[func].symbol))
}

fn comdat(symbol: &Symbol, numbers: &Comdats<'_>) -> u64 {
    symbol.comdat.as_deref().map_or(0, |name| numbers[name])
}

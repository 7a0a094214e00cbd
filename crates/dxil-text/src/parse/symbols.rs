//! Variables and functions. All are declared before any initializer or code is read.

use std::borrow::Cow;

use dxil_ir::{AttributeSlot, Bodies, Const, Func, Function, Global, Linkage, Symbol, Type, TypeKind, Variable};

use super::cursor::Name;
use super::lexer::{Kind, Token};
use super::{Parser, Result};

pub(super) struct DeclaredVariable {
    global: Global,
    has_initializer: bool,
}

pub(super) struct DeclaredFunction {
    func: Func,
    is_defined: bool,
    /// The name of each parameter that has one.
    parameters: Vec<Option<Token>>,
}

impl<'a> Parser<'a> {
    pub(super) fn declare_variable(&mut self) -> Result<DeclaredVariable> {
        let name = self.next();
        self.expect(b'=')?;
        let linkage = self.keyword(Linkage::from_name);
        let unnamed_address = self.eat_word("unnamed_addr");
        let space = self.address_space()?;
        let externally_initialized = self.eat_word("externally_initialized");
        let constant = self.eat_word("constant");
        if !constant && !self.eat_word("global") {
            return Err(self.expected("`global` or `constant`"));
        }
        let mut variable = Variable::new(&self.symbol_name(name)?, self.member_type()?, space);
        (variable.constant, variable.externally_initialized) = (constant, externally_initialized);
        (variable.symbol.linkage, variable.symbol.unnamed_address) = (linkage.unwrap_or_default(), unnamed_address);
        let global = self.cx.add_variable(variable);
        self.bind_symbol(name, self.cx.globals.variable_address(global))?;
        Ok(DeclaredVariable {
            global,
            has_initializer: !matches!(linkage, Some(Linkage::External | Linkage::ExternalWeak)),
        })
    }

    pub(super) fn finish_variable(&mut self, variable: DeclaredVariable) -> Result<()> {
        let DeclaredVariable { global, has_initializer } = variable;
        if has_initializer {
            self.cx.globals[global].initializer = Some(self.constant(self.cx.globals[global].ty())?);
        }
        let mut symbol = std::mem::take(&mut self.cx.globals[global].symbol);
        while self.eat(b',') {
            if !self.placement(&mut symbol)? {
                return Err(self.expected("`section`, `comdat` or `align`"));
            }
        }
        self.cx.globals[global].symbol = symbol;
        Ok(())
    }

    /// Reads a section, comdat or alignment, and says whether there was one.
    fn placement(&mut self, symbol: &mut Symbol) -> Result<bool> {
        let start = self.at;
        if self.eat_word("section") {
            symbol.section = Some(self.string()?.into());
        } else if !self.eat_word("comdat") {
            symbol.align = symbol.align.max(self.align()?);
        } else if self.eat(b'(') {
            let name = self.token(Kind::Comdat, "a name that starts with `$`")?;
            symbol.comdat = Some(self.text_of(name)?.into());
            self.expect(b')')?;
        } else {
            symbol.comdat = Some(symbol.name().into());
        }
        Ok(self.at != start)
    }

    /// `$name = comdat any`, which says nothing that its members do not.
    pub(super) fn comdat(&mut self) -> Result<()> {
        self.next();
        self.expect(b'=')?;
        self.expect_word("comdat")?;
        self.expect_word("any")
    }

    pub(super) fn declare_function(&mut self) -> Result<DeclaredFunction> {
        let keyword = self.next();
        let linkage = self.keyword(Linkage::from_name).unwrap_or_default();
        let calling_convention = self.calling_convention()?;
        let (mut attributes, mut params, mut parameters) = (Vec::new(), Vec::new(), Vec::new());
        self.attributes(AttributeSlot::Result, &mut attributes)?;
        let result = self.ty()?;
        let name = self.token(Kind::Global, "the function's name")?;
        self.expect(b'(')?;
        let variadic = self.parameters(|parser| {
            let (first, ty) = (parser.peek(), parser.ty()?);
            if ty == Type::VOID {
                return Err(parser.about(first, "cannot be a parameter"));
            }
            parser.attributes(AttributeSlot::Param(params.len() as u32), &mut attributes)?;
            params.push(ty);
            parameters.push((parser.peek().kind == Kind::Local).then(|| parser.next()));
            Ok(())
        })?;

        let ty = self.intern_type(TypeKind::Function { result, params: params.into(), variadic })?;
        let mut function = Function::new(&self.symbol_name(name)?, ty);
        (function.symbol.linkage, function.calling_convention) = (linkage, calling_convention);
        function.symbol.unnamed_address = self.eat_word("unnamed_addr");
        self.attributes(AttributeSlot::Function, &mut attributes)?;
        while self.placement(&mut function.symbol)? {}
        function.attributes = self.cx.attributes.intern(attributes);
        let func = self.cx.add_function(function);
        self.bind_symbol(name, self.cx.globals.function_address(func))?;
        Ok(DeclaredFunction { func, is_defined: self.spelling(keyword) == "define", parameters })
    }

    pub(super) fn finish_function(&mut self, function: DeclaredFunction, bodies: &mut Bodies) -> Result<()> {
        let DeclaredFunction { func, is_defined, parameters } = function;
        while self.peek().kind == Kind::MetaName && self.ahead(1).kind != Kind::Punctuation(b'=') {
            let (kind, node) = self.attachment()?;
            let function = &mut self.cx.globals[func];
            function.extras = self.cx.extras.with_attachment(function.extras, kind, Some(node));
        }
        if is_defined {
            bodies.insert(func, self.body(func, &parameters)?);
        }
        Ok(())
    }

    /// A numbered symbol has the empty name.
    fn symbol_name(&self, token: Token) -> Result<Cow<'a, str>> {
        Ok(match self.name(token)? {
            Name::Text(text) => text,
            Name::Number(_) => "".into(),
        })
    }

    fn bind_symbol(&mut self, token: Token, address: Const) -> Result<()> {
        match self.symbols.insert(self.name(token)?, address) {
            Some(_) => Err(self.about(token, "is declared twice")),
            None => Ok(()),
        }
    }
}

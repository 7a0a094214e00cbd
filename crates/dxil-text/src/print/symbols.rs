//! The module's outline: types, variables, functions and their attributes.

use dxil_ir::{Attribute, AttributeKind, AttributeList, AttributeSlot, Func, Global, Linkage, Symbol, Type, TypeKind};
use indexmap::IndexSet;

use super::Writer;
use super::values::write_name;
use crate::keywords::CALLING_CONVENTIONS;

impl Writer<'_> {
    pub(super) fn module(&mut self) {
        let (cx, listing) = (self.cx, self.listing);
        self.out.reserve(listing.module.instruction_count() * 64);
        for (key, value) in [("datalayout", cx.layout.text()), ("triple", &cx.triple)] {
            if !value.is_empty() {
                self.text("target ").text(key).text(" = ").quoted(value).text("\n");
            }
        }
        self.section(&listing.structs().listed, |writer, &ty| writer.struct_definition(ty));
        let functions = cx.globals.functions().map(|func| &cx.globals[func].symbol);
        let symbols = functions.chain(cx.globals.variables().map(|variable| &cx.globals[variable].symbol));
        for comdat in symbols.filter_map(|symbol| symbol.comdat.as_deref()).collect::<IndexSet<_>>() {
            write_name(&mut self.text("\n$").out, comdat);
            self.text(" = comdat any\n");
        }
        self.section(cx.globals.variables(), Self::variable);
        cx.globals.functions().for_each(|func| self.text("\n").function(func));
        self.section(listing.numbering().groups.iter().zip(0u32..), |writer, (&list, number)| {
            writer.text("attributes #").number(number).text(" = { ");
            writer.separated(" ", cx.attributes.at(list, AttributeSlot::Function), Self::attribute_in_group);
            writer.text(" }");
        });
        self.section(&cx.metadata.named, Self::named_metadata);
        self.section(listing.numbering().nodes.iter().zip(0u32..), |writer, (&listed, number)| {
            writer.text("!").number(number).text(" = ").listed_node(listed);
        });
    }

    /// A blank line and then a line for each item, if there are any.
    fn section<T>(&mut self, items: impl IntoIterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        for (position, item) in items.into_iter().enumerate() {
            write(self.text_if(position == 0, "\n"), item);
            self.text("\n");
        }
    }

    fn struct_definition(&mut self, ty: Type) {
        self.ty(ty).text(" = type ");
        match self.cx.types.as_struct(ty).filter(|definition| !definition.opaque) {
            Some(definition) => {
                let has_fields = !definition.fields.is_empty();
                self.text_if(definition.packed, "<").text("{").text_if(has_fields, " ");
                self.list(&definition.fields, |writer, &field| _ = writer.ty(field));
                self.text_if(has_fields, " ").text("}").text_if(definition.packed, ">")
            }
            None => self.text("opaque"),
        };
    }

    fn variable(&mut self, global: Global) {
        let variable = &self.cx.globals[global];
        self.constant(self.cx.globals.variable_address(global));
        self.text(" = ");
        if variable.symbol.linkage != Linkage::External || variable.initializer.is_none() {
            self.text(variable.symbol.linkage.name()).text(" ");
        }
        self.text_if(variable.symbol.unnamed_address, "unnamed_addr ");
        if variable.space().0 != 0 {
            self.text("addrspace(").number(variable.space().0).text(") ");
        }
        self.text_if(variable.externally_initialized, "externally_initialized ");
        self.text(if variable.constant { "constant " } else { "global " }).ty(variable.ty());
        if let Some(initializer) = variable.initializer {
            self.text(" ").constant(initializer);
        }
        self.placement(", ", &variable.symbol);
    }

    pub(super) fn function(&mut self, func: Func) {
        let (cx, function) = (self.cx, &self.cx.globals[func]);
        self.scope = self.listing.scope(func);
        let attributes = cx.attributes.at(function.attributes, AttributeSlot::Function);
        let mut keywords = attributes.filter(|attribute| !matches!(attribute, Attribute::String(..))).peekable();
        if keywords.peek().is_some() {
            self.text("; Function Attrs:");
            keywords.for_each(|attribute| _ = self.text(" ").attribute(attribute));
            self.text("\n");
        }
        self.text(if self.scope.is_some() { "define " } else { "declare " });
        if function.symbol.linkage != Linkage::External {
            self.text(function.symbol.linkage.name()).text(" ");
        }
        self.before_result(function.calling_convention, function.attributes);
        self.signature(func);
        self.text_if(function.symbol.unnamed_address, " unnamed_addr").attribute_group(function.attributes);
        self.placement(" ", &function.symbol);
        self.attachments(function.extras, " ");
        if let Some(scope) = self.scope {
            self.text(" {").body(scope.body);
            self.text("}");
        }
        self.text("\n");
    }

    fn placement(&mut self, separator: &str, symbol: &Symbol) {
        if let Some(section) = &symbol.section {
            self.text(separator).text("section ").quoted(&**section);
        }
        if let Some(comdat) = symbol.comdat.as_deref() {
            self.text(separator).text("comdat");
            if comdat != symbol.name() {
                write_name(&mut self.text("($").out, comdat);
                self.text(")");
            }
        }
        self.align(separator, symbol.align);
    }

    fn signature(&mut self, func: Func) {
        let (cx, function) = (self.cx, &self.cx.globals[func]);
        let TypeKind::Function { result, params, variadic } = &cx.types[function.ty()] else {
            return self.typed_value(cx.globals.function_address(func).into());
        };
        self.ty(*result).text(" ").constant(cx.globals.function_address(func));
        self.text("(").list(params.iter().enumerate(), |writer, (position, &ty)| {
            writer.ty(ty);
            for attribute in cx.attributes.at(function.attributes, AttributeSlot::Param(position as u32)) {
                writer.text(" ").attribute(attribute);
            }
            let arg = dxil_ir::Arg::from_index(position);
            if writer.scope.is_some_and(|scope| scope.body.name(arg).is_some()) {
                writer.text(" ").value(arg.into());
            }
        });
        self.text_if(*variadic && !params.is_empty(), ", ").text_if(*variadic, "...").text(")");
    }

    /// What stands before the result type of a function or call, each piece with a space after it.
    pub(super) fn before_result(&mut self, convention: u32, attributes: AttributeList) {
        if convention != 0 {
            match CALLING_CONVENTIONS.suffix(convention.into()) {
                Some(word) => self.text(word).text(" "),
                None => self.text("cc").number(convention).text(" "),
            };
        }
        for attribute in self.cx.attributes.at(attributes, AttributeSlot::Result) {
            self.attribute(attribute).text(" ");
        }
    }

    pub(super) fn attribute_group(&mut self, list: AttributeList) {
        if self.cx.attributes.at(list, AttributeSlot::Function).next().is_some() {
            self.slot(" #", self.listing.numbering().group_of[list]);
        }
    }

    pub(super) fn attribute(&mut self, attribute: &Attribute) -> &mut Self {
        match attribute {
            Attribute::Flag(kind) => self.text(kind.name()),
            Attribute::Int(AttributeKind::Alignment, bytes) => self.text("align ").number(*bytes),
            Attribute::Int(kind, number) => self.text(kind.name()).text("(").number(*number).text(")"),
            Attribute::String(key, value) if value.is_empty() => self.quoted(&**key),
            Attribute::String(key, value) => self.quoted(&**key).text("=").quoted(&**value),
        }
    }

    fn attribute_in_group(&mut self, attribute: &Attribute) {
        match attribute {
            Attribute::Int(kind, number) => self.text(kind.name()).text("=").number(*number),
            _ => self.attribute(attribute),
        };
    }
}

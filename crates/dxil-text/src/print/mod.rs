//! Printing. Nothing here assumes that the module passes the verifier: what has no number shows as `<badref>`.

mod instructions;
mod metadata;
mod numbering;
mod structs;
mod symbols;
mod values;

use std::cell::OnceCell;

use dxil_ir::{Body, Const, Context, Func, Inst, Meta, Module, StructType, Type, Value};

use numbering::{Locals, Numbering};
use structs::Structs;

/// The module's text, as DXC prints it.
pub fn print(module: &Module) -> String {
    Listing::new(module).module()
}

/// Appends to the string what a comment after an instruction should say, if anything.
pub type Annotator<'a> = &'a dyn Fn(&Context, &Body, Inst, &mut String);

/// Shows a module, or pieces of it exactly as they stand in the whole.
///
/// Numbers are worked out when first needed, so a listing that is never asked costs next to nothing.
pub struct Listing<'a> {
    module: &'a Module,
    annotator: Option<Annotator<'a>>,
    has_debug_comments: bool,
    numbering: OnceCell<Numbering>,
    structs: OnceCell<Structs>,
    /// By function.
    locals: OnceCell<Box<[OnceCell<Locals>]>>,
    /// By type.
    type_names: OnceCell<Box<[OnceCell<String>]>>,
}

impl<'a> Listing<'a> {
    /// The listing of `module`.
    pub fn new(module: &'a Module) -> Self {
        let (numbering, structs, locals, type_names) = Default::default();
        Self { module, annotator: None, has_debug_comments: false, numbering, structs, locals, type_names }
    }

    /// The same, with a comment after each instruction that `annotator` has something to say about.
    pub fn annotated(self, annotator: Annotator<'a>) -> Self {
        Self { annotator: Some(annotator), ..self }
    }

    /// The same, with the comments on source lines and variables that DXC's optimizer prints.
    pub fn with_debug_comments(self) -> Self {
        Self { has_debug_comments: true, ..self }
    }

    /// The whole text.
    pub fn module(&self) -> String {
        self.show(None, |writer| writer.module())
    }

    /// The whole text, behind a comment with what only bitcode states: the table of attachment kinds. DXC skips the
    /// comment; [`parse`](crate::parse) reads it, so the text assembles to the bytes that the module came from.
    pub fn file(&self) -> String {
        self.show(None, |writer| {
            writer.kind_table();
            writer.module();
        })
    }

    /// A function's declaration or definition, ending in a newline.
    pub fn function(&self, func: Func) -> String {
        self.show(None, |writer| writer.function(func))
    }

    /// An instruction of `func`, without indentation or comment: `%5 = add i32 %4, 1`.
    pub fn instruction(&self, func: Func, inst: Inst) -> String {
        self.show(Some(func), |writer| writer.instruction(inst))
    }

    /// The same, without its attached metadata.
    pub fn bare_instruction(&self, func: Func, inst: Inst) -> String {
        self.show(Some(func), |writer| writer.bare_instruction(&self.module.bodies[func], inst))
    }

    /// A value as the instructions of `func` name it: `%5`, `%entry`, `@table`, `1.000000e+00`.
    pub fn value(&self, func: Func, value: impl Into<Value>) -> String {
        self.show(Some(func), |writer| writer.value(value.into()))
    }

    /// A constant, with its type: `i32 1`.
    pub fn constant(&self, constant: Const) -> String {
        self.show(None, |writer| writer.typed_value(constant.into()))
    }

    /// A type.
    pub fn ty(&self, ty: Type) -> &str {
        let types = &self.module.cx.types;
        let names = self.type_names.get_or_init(|| types.all().map(|_| OnceCell::new()).collect());
        names[ty.index()].get_or_init(|| {
            let mut text = String::new();
            let _ = types.write(&mut text, ty, &|out, name| {
                self.write_struct_name(out, name);
                Ok(())
            });
            text
        })
    }

    /// The line that defines a node, `!3 = !{i32 1, i32 0}`; or a string or constant as a node would list it.
    pub fn metadata(&self, meta: Meta) -> String {
        self.show(None, |writer| {
            writer.meta_operand(Some(meta));
            if let Some(node) = writer.cx.metadata.as_node(meta) {
                writer.text(" = ").node(node);
            }
        })
    }

    fn show(&self, func: Option<Func>, write: impl FnOnce(&mut Writer<'_>)) -> String {
        let scope = func.and_then(|func| self.scope(func));
        let mut writer = Writer { listing: self, cx: &self.module.cx, scope, out: String::new() };
        write(&mut writer);
        writer.out
    }

    fn numbering(&self) -> &Numbering {
        self.numbering.get_or_init(|| Numbering::of(self.module))
    }

    fn structs(&self) -> &Structs {
        self.structs.get_or_init(|| Structs::of(self.module))
    }

    fn scope(&self, func: Func) -> Option<Scope<'_>> {
        let bodies = &self.module.bodies;
        let body = bodies.get(func)?;
        let table = self.locals.get_or_init(|| {
            let bound = bodies.iter().last().map_or(0, |(last, _)| last.index() + 1);
            (0..bound).map(|_| OnceCell::new()).collect()
        });
        Some(Scope { body, locals: table[func.index()].get_or_init(|| Locals::of(body)) })
    }

    fn write_struct_name(&self, out: &mut String, name: &str) {
        out.push('%');
        match StructType::is_number(name).then(|| self.structs().number(&self.module.cx.types, name)).flatten() {
            Some(number) => out.push_str(itoa::Buffer::new().format(number)),
            None => values::write_name(out, name),
        }
    }
}

/// The function whose values are being named.
#[derive(Clone, Copy)]
struct Scope<'a> {
    body: &'a Body,
    locals: &'a Locals,
}

/// Text in the making. The other files of this module each add the methods for one subject.
struct Writer<'a> {
    listing: &'a Listing<'a>,
    cx: &'a Context,
    scope: Option<Scope<'a>>,
    out: String,
}

impl Writer<'_> {
    #[inline]
    fn text(&mut self, text: &str) -> &mut Self {
        self.out.push_str(text);
        self
    }

    fn text_if(&mut self, condition: bool, text: &str) -> &mut Self {
        if condition { self.text(text) } else { self }
    }

    #[inline]
    fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.text(itoa::Buffer::new().format(number))
    }

    /// The number that the listing gives something, after its sigil.
    fn slot(&mut self, sigil: &str, number: Option<u32>) {
        match number {
            Some(number) => self.text(sigil).number(number),
            None => self.text(sigil).text("<badref>"),
        };
    }

    #[inline]
    fn ty(&mut self, ty: Type) -> &mut Self {
        let listing = self.listing;
        self.text(listing.ty(ty))
    }

    fn separated<T>(
        &mut self,
        separator: &str,
        items: impl IntoIterator<Item = T>,
        mut write: impl FnMut(&mut Self, T),
    ) {
        for (position, item) in items.into_iter().enumerate() {
            self.text_if(position != 0, separator);
            write(self, item);
        }
    }

    #[inline]
    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, write: impl FnMut(&mut Self, T)) {
        self.separated(", ", items, write);
    }
}

//! Reading metadata as typed values, with errors that say where.

use std::cell::{Cell, RefCell};
use std::fmt;

use dxil_ir::metadata::MetaKind;
use dxil_ir::{Const, ConstKind, Context, Func, Meta, Type, TypeKind, limits};

use super::Tag;
use crate::{Flaw, FlawKind, UnknownTags, Version};

/// Why a module's metadata does not describe a shader.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {cause}")]
pub struct LoadError {
    /// The way from a named list to the operand at fault, such as `!dx.entryPoints[0] > resources > UAVs[1] > shape`.
    pub place: String,
    /// What is wrong with it.
    pub cause: String,
}

/// Boxed, so that the results of all the small reads stay small.
pub(super) type Result<T> = std::result::Result<T, Box<LoadError>>;

/// What metadata can be read as.
pub(super) trait Decode: Sized {
    fn decode(item: &Item<'_>) -> Result<Self>;
}

/// What all items of a module share.
pub(super) struct Decoder<'a> {
    pub cx: &'a Context,
    pub shader_model: Version,
    pub flaws: RefCell<Vec<Flaw>>,
    /// Nodes can be shared, so a small module can describe a vast tree.
    budget: Cell<usize>,
}

#[derive(Clone, Copy)]
enum Step {
    List(&'static str),
    Field(&'static str),
    Index(usize),
}

#[derive(Clone, Copy)]
enum Content<'a> {
    Operand(Option<Meta>),
    List(&'a [Meta]),
}

/// A named list, or an operand and the way to it. The way lives on the stack and costs nothing until it is shown.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    pub decoder: &'a Decoder<'a>,
    content: Content<'a>,
    parent: Option<&'a Item<'a>>,
    step: Step,
}

impl<'a> Decoder<'a> {
    pub fn new(cx: &'a Context) -> Self {
        Self { cx, shader_model: Version::default(), flaws: RefCell::default(), budget: limits::FACT_OPERANDS.into() }
    }

    /// A named list, if the module has it.
    pub fn list(&'a self, name: &'static str) -> Option<Item<'a>> {
        let content = Content::List(self.cx.metadata.named(name)?);
        Some(Item { decoder: self, content, parent: None, step: Step::List(name) })
    }

    /// A named list that every shader has.
    pub fn required(&'a self, name: &'static str) -> Result<Item<'a>> {
        let cause = "every shader has this list, but the module lacks it";
        self.list(name).ok_or_else(|| Box::new(LoadError { place: format!("!{name}"), cause: cause.to_owned() }))
    }
}

impl fmt::Display for Item<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parent.map_or(Ok(()), |parent| parent.fmt(f))?;
        match self.step {
            Step::List(name) => write!(f, "!{name}"),
            Step::Field(name) => write!(f, " > {name}"),
            Step::Index(index) => write!(f, "[{index}]"),
        }
    }
}

/// Complaining.
impl Item<'_> {
    #[cold]
    pub fn error(&self, cause: impl fmt::Display) -> Box<LoadError> {
        Box::new(LoadError { place: self.to_string(), cause: cause.to_string() })
    }

    #[cold]
    pub fn expected(&self, wanted: &str) -> Box<LoadError> {
        let cx = self.decoder.cx;
        let found = match self.meta().map(|meta| cx.metadata.get(meta)) {
            None => "null".to_owned(),
            Some(MetaKind::String(_)) => "a string".to_owned(),
            Some(MetaKind::Value(value)) => format!("a constant of type {}", cx.types.display(cx.constants.ty(value))),
            Some(MetaKind::Node(node)) if node.kind.name().is_empty() => "a tuple".to_owned(),
            Some(MetaKind::Node(node)) => format!("a {}", node.kind),
        };
        self.error(format_args!("expected {wanted}, found {found}"))
    }

    #[cold]
    pub fn flaw(&self, kind: FlawKind) {
        self.decoder.flaws.borrow_mut().push(Flaw { kind, place: self.to_string() });
    }

    /// Notes a flaw unless the module is for shader model 6.`minor` or later.
    pub fn needs_shader_model(&self, minor: u32) {
        if !self.decoder.shader_model.at_least(6, minor) {
            self.flaw(FlawKind::NeedsShaderModel(Version::new(6, minor)));
        }
    }

    fn spend(&self, operands: usize) -> Result<()> {
        let limit = limits::FACT_OPERANDS;
        let left = self.decoder.budget.get().checked_sub(operands);
        self.decoder
            .budget
            .set(left.ok_or_else(|| self.error(format_args!("the metadata has over {limit} operands")))?);
        Ok(())
    }
}

/// Reading.
impl<'a> Item<'a> {
    pub fn meta(&self) -> Option<Meta> {
        match self.content {
            Content::Operand(meta) => meta,
            Content::List(_) => None,
        }
    }

    pub fn get<T: Decode>(&self) -> Result<T> {
        T::decode(self)
    }

    /// Null reads as the default.
    pub fn or_default<T: Decode + Default>(&self) -> Result<T> {
        self.get::<Option<T>>().map(Option::unwrap_or_default)
    }

    /// A number, as one of an enumeration; `invalid` stands for those that name nothing.
    pub fn code_or<T>(&self, from_code: fn(u64) -> Option<T>, invalid: T) -> Result<T> {
        Ok(from_code(self.get::<u32>()?.into()).unwrap_or_else(|| {
            self.flaw(FlawKind::Malformed("the number names nothing"));
            invalid
        }))
    }

    /// A number, with all bits set for none.
    pub fn index(&self) -> Result<Option<u32>> {
        Ok(Some(self.get()?).filter(|&index| index != u32::MAX))
    }

    /// The operands of a tuple, or the nodes of a list.
    pub fn items(&self) -> Result<impl ExactSizeIterator<Item = Item<'_>>> {
        let (operands, nodes): (&[_], &[_]) = match self.content {
            Content::List(nodes) => (&[], nodes),
            Content::Operand(meta) => {
                let operands = meta.and_then(|meta| self.decoder.cx.metadata.as_tuple(meta));
                (operands.ok_or_else(|| self.expected("a tuple"))?, &[])
            }
        };
        let count = operands.len() + nodes.len();
        self.spend(count)?;
        Ok((0..count).map(move |index| Item {
            decoder: self.decoder,
            content: Content::Operand(operands.get(index).copied().unwrap_or_else(|| Some(nodes[index]))),
            parent: Some(self),
            step: Step::Index(index),
        }))
    }

    /// Each operand, read by `read`.
    pub fn each<T>(&self, read: impl FnMut(Item<'_>) -> Result<T>) -> Result<Vec<T>> {
        read_all(self.items()?, read)
    }

    /// The only operand.
    pub fn sole(&self) -> Result<Item<'_>> {
        let mut items = self.items()?;
        let count = items.len();
        items.next().filter(|_| count == 1).ok_or_else(|| self.error(format_args!("expected 1 operand, found {count}")))
    }

    /// The operands of a tuple that has exactly these.
    pub fn fields<const N: usize>(&self, names: [&'static str; N]) -> Result<[Item<'_>; N]> {
        self.named_operands(names, true)
    }

    /// The first operands of a tuple that may have more.
    pub fn leading<const N: usize>(&self, names: [&'static str; N]) -> Result<[Item<'_>; N]> {
        self.named_operands(names, false)
    }

    fn named_operands<const N: usize>(&self, names: [&'static str; N], exact: bool) -> Result<[Item<'_>; N]> {
        let mut items = self.items()?;
        let count = items.len();
        if count < N || (exact && count > N) {
            return Err(self.error(format_args!("expected {N} operands ({}), found {count}", names.join(", "))));
        }
        Ok(names.map(|name| items.next().expect("the operands were counted").named(name)))
    }

    pub fn named(self, name: &'static str) -> Self {
        Self { step: Step::Field(name), ..self }
    }

    /// Hands `read` each value of a tag-and-value list whose tag is known, and returns the others, which are flaws.
    pub fn tagged<T: Tag>(&self, mut read: impl FnMut(T, Item<'_>) -> Result<()>) -> Result<UnknownTags> {
        let mut unknown = UnknownTags::new();
        for (tag, value) in self.pairs(self.items()?)? {
            let code = tag.get()?;
            match T::from_tag(code) {
                Some(tag) => read(tag, value.named(tag.label()))?,
                None => {
                    self.flaw(FlawKind::UnknownTag(code));
                    unknown.push((code, value.meta()));
                }
            }
        }
        Ok(unknown)
    }

    /// The same for a list that may be null.
    pub fn optional_tags<T: Tag>(&self, read: impl FnMut(T, Item<'_>) -> Result<()>) -> Result<UnknownTags> {
        if self.meta().is_none() { Ok(UnknownTags::new()) } else { self.tagged(read) }
    }

    /// Some of this tuple's operands, two by two.
    pub fn pairs<'i>(
        &self,
        mut items: impl ExactSizeIterator<Item = Item<'i>>,
    ) -> Result<impl Iterator<Item = (Item<'i>, Item<'i>)>> {
        if !items.len().is_multiple_of(2) {
            return Err(self.error("its operands come in pairs, but the last lacks its partner"));
        }
        Ok(std::iter::from_fn(move || items.next().zip(items.next())))
    }

    fn constant(&self) -> Option<(Type, &'a ConstKind)> {
        let cx = self.decoder.cx;
        let constant = cx.metadata.as_const(self.meta()?)?;
        Some((cx.constants.ty(constant), &cx.constants[constant]))
    }

    /// A constant array of integers of type `element`.
    pub fn array<T: Clone>(&self, element: Type, narrow: fn(u64) -> T) -> Result<Vec<T>> {
        let cx = self.decoder.cx;
        let wrong = || self.expected(&format!("an array of {}", cx.types.display(element)));
        let (ty, kind) = self.constant().ok_or_else(wrong)?;
        let len = match cx.types[ty] {
            TypeKind::Array { element: found, len } if found == element => usize::try_from(len).unwrap_or(usize::MAX),
            _ => return Err(wrong()),
        };
        self.spend(len)?;
        match kind {
            ConstKind::Null => Ok(vec![narrow(0); len]),
            ConstKind::Aggregate(members) => {
                members.iter().map(|&member| cx.bits(member).map(narrow).ok_or_else(wrong)).collect()
            }
            _ => Err(wrong()),
        }
    }

    /// The bytes in `!{[N x i8] c"..."}`.
    pub fn blob(&self) -> Result<Vec<u8>> {
        self.sole()?.array(Type::I8, |bits| bits as u8)
    }
}

/// Collects into a vector of the right size, which `collect` cannot do for results.
pub(super) fn read_all<'i, T>(
    items: impl ExactSizeIterator<Item = Item<'i>>,
    mut read: impl FnMut(Item<'i>) -> Result<T>,
) -> Result<Vec<T>> {
    let mut values = Vec::with_capacity(items.len());
    for item in items {
        values.push(read(item)?);
    }
    Ok(values)
}

/// Producers differ in the widths of their integers, so any will do.
impl Decode for u64 {
    fn decode(item: &Item<'_>) -> Result<Self> {
        match item.constant() {
            Some((ty, &ConstKind::Scalar(bits))) if !item.decoder.cx.types.is_float(ty) => Ok(bits),
            _ => Err(item.expected("an integer")),
        }
    }
}

impl Decode for u32 {
    fn decode(item: &Item<'_>) -> Result<Self> {
        item.get().map(|bits: u64| bits as u32)
    }
}

impl Decode for u8 {
    fn decode(item: &Item<'_>) -> Result<Self> {
        item.get().map(|bits: u64| bits as u8)
    }
}

impl Decode for bool {
    fn decode(item: &Item<'_>) -> Result<Self> {
        item.get().map(|bits: u64| bits != 0)
    }
}

impl Decode for f32 {
    fn decode(item: &Item<'_>) -> Result<Self> {
        match item.constant() {
            Some((Type::F32, &ConstKind::Scalar(bits))) => Ok(f32::from_bits(bits as u32)),
            _ => Err(item.expected("a float")),
        }
    }
}

impl Decode for String {
    fn decode(item: &Item<'_>) -> Result<Self> {
        let bytes = item.meta().and_then(|meta| item.decoder.cx.metadata.as_bytes(meta));
        let bytes = bytes.ok_or_else(|| item.expected("a string"))?;
        item.spend(bytes.len() / size_of::<u64>())?;
        str::from_utf8(bytes).map(str::to_owned).map_err(|error| item.error(error))
    }
}

impl Decode for Const {
    fn decode(item: &Item<'_>) -> Result<Self> {
        item.meta().and_then(|meta| item.decoder.cx.metadata.as_const(meta)).ok_or_else(|| item.expected("a constant"))
    }
}

/// A type stands as a constant of it, usually `undef`.
impl Decode for Type {
    fn decode(item: &Item<'_>) -> Result<Self> {
        Ok(item.decoder.cx.constants.ty(item.get()?))
    }
}

impl Decode for Func {
    fn decode(item: &Item<'_>) -> Result<Self> {
        match item.constant() {
            Some((_, &ConstKind::Function(function))) => Ok(function),
            _ => Err(item.expected("a function")),
        }
    }
}

impl Decode for Version {
    fn decode(item: &Item<'_>) -> Result<Self> {
        let [major, minor] = item.fields(["major version", "minor version"])?;
        Ok(Self::new(major.get()?, minor.get()?))
    }
}

impl Decode for [u32; 3] {
    fn decode(item: &Item<'_>) -> Result<Self> {
        let [x, y, z] = item.leading(["x", "y", "z"])?;
        Ok([x.get()?, y.get()?, z.get()?])
    }
}

impl<T: Decode> Decode for Option<T> {
    fn decode(item: &Item<'_>) -> Result<Self> {
        if matches!(item.content, Content::Operand(None)) { Ok(None) } else { item.get().map(Some) }
    }
}

impl<T: Decode> Decode for Vec<T> {
    fn decode(item: &Item<'_>) -> Result<Self> {
        item.each(|item| item.get())
    }
}

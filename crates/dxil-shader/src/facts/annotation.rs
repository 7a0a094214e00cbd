//! Type annotations: what HLSL said of structs and functions, which reflection is made from.

use dxil_ir::{Func, Meta, Type};

use super::{ComponentType, Interpolation, ResourceProperties, UnknownTags};

/// All annotations of a module, in their declared order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Annotations {
    /// Those of struct types.
    pub structs: Vec<StructAnnotation>,
    /// Those of functions.
    pub functions: Vec<FunctionAnnotation>,
    /// The access qualifiers of ray payloads.
    pub payloads: Vec<PayloadAnnotation>,
}

impl Annotations {
    /// The annotation of a struct type.
    pub fn of_struct(&self, ty: Type) -> Option<&StructAnnotation> {
        self.structs.iter().find(|annotation| annotation.ty == ty)
    }

    /// The annotation of a function.
    pub fn of_function(&self, function: Func) -> Option<&FunctionAnnotation> {
        self.functions.iter().find(|annotation| annotation.function == function)
    }
}

/// What HLSL said of a struct.
#[derive(Clone, Debug, PartialEq)]
pub struct StructAnnotation {
    /// The struct.
    pub ty: Type,
    /// Its bytes in a constant buffer.
    pub cbuffer_size: u32,
    /// One for each field, or none at all for a struct without content.
    pub fields: Vec<FieldAnnotation>,
    /// The arguments of the template that it is an instance of.
    pub template_arguments: Vec<TemplateArgument>,
    /// What this version does not know.
    pub unknown: UnknownTags,
}

/// An argument of a template.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TemplateArgument {
    /// A type.
    Type(Type),
    /// A number.
    Integer(i64),
    /// One of a kind that this version does not know.
    Unknown(Meta),
}

/// What HLSL said of a field, parameter or result.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FieldAnnotation {
    /// Its name.
    pub name: Option<String>,
    /// Where it starts in a constant buffer, in bytes.
    pub cbuffer_offset: Option<u32>,
    /// The type of its components.
    pub component_type: Option<ComponentType>,
    /// The shape of a matrix.
    pub matrix: Option<Matrix>,
    /// The length of a vector.
    pub vector_size: Option<u32>,
    /// Its semantic.
    pub semantic: Option<String>,
    /// Its interpolation modifier.
    pub interpolation: Option<Interpolation>,
    /// `precise`.
    pub precise: bool,
    /// Whether the code reads this member of a constant buffer. Derived.
    pub used: bool,
    /// What a resource is.
    pub resource: Option<ResourceProperties>,
    /// The bit-fields that share this field.
    pub bit_fields: Vec<FieldAnnotation>,
    /// The width of a bit-field.
    pub bit_width: Option<u32>,
    /// What this version does not know.
    pub unknown: UnknownTags,
}

/// The shape of a matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Matrix {
    /// How many rows it has.
    pub rows: u32,
    /// How many columns.
    pub columns: u32,
    /// How it is stored.
    pub orientation: Orientation,
}

impl Matrix {
    /// How many vectors it is stored in, and the length of each. Unless it says otherwise, they are its columns.
    pub fn vectors(self) -> (u32, u32) {
        if self.orientation == Orientation::RowMajor { (self.rows, self.columns) } else { (self.columns, self.rows) }
    }
}

dxil_ir::coded_enum! {
    /// How a matrix is stored.
    pub enum Orientation {
        Undefined = 0 "undefined",
        RowMajor = 1 "row_major",
        ColumnMajor = 2 "column_major",
    }
}

/// What HLSL said of a function.
#[derive(Clone, Debug, PartialEq)]
pub struct FunctionAnnotation {
    /// The function.
    pub function: Func,
    /// Its result, then each parameter.
    pub slots: Vec<ParameterAnnotation>,
}

/// What HLSL said of a parameter or result.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ParameterAnnotation {
    /// DXC's number for `in`, `out`, `inout`, a patch, a stream and so on.
    pub qualifier: u32,
    /// Its type and semantic.
    pub field: FieldAnnotation,
    /// The semantic's index for each row.
    pub semantic_indices: Vec<u32>,
}

impl ParameterAnnotation {
    /// What its [`qualifier`](Self::qualifier) stands for, if the number is a known one.
    pub fn passing(&self) -> Option<Passing> {
        Passing::from_code(self.qualifier.into())
    }
}

dxil_ir::coded_enum! {
    /// How a parameter is passed.
    pub enum Passing {
        In = 0 "in",
        Out = 1 "out",
        InOut = 2 "inout",
        InputPatch = 3 "InputPatch",
        OutputPatch = 4 "OutputPatch",
        Stream0 = 5 "stream 0",
        Stream1 = 6 "stream 1",
        Stream2 = 7 "stream 2",
        Stream3 = 8 "stream 3",
        InputPrimitive = 9 "primitive",
        Indices = 10 "out indices",
        Vertices = 11 "out vertices",
        Primitives = 12 "out primitives",
        Payload = 13 "in payload",
        NodeRecord = 14 "node record",
    }
}

/// Which stages may read and write the fields of a ray payload.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PayloadAnnotation {
    /// The payload's struct.
    pub ty: Type,
    /// The access bits of each field.
    pub fields: Vec<u32>,
}

//! The fields of each kind of debug node, in LLVM 3.7's layouts. Bitcode, text and the debug view all read this.

use crate::coded_enum;

coded_enum! {
    /// The kinds of node. The code is that of the bitcode record.
    pub enum NodeKind {
        /// It has any number of operands and no schema.
        Tuple = 3 "",
        Location = 7 "DILocation",
        Subrange = 13 "DISubrange",
        Enumerator = 14 "DIEnumerator",
        BasicType = 15 "DIBasicType",
        File = 16 "DIFile",
        DerivedType = 17 "DIDerivedType",
        CompositeType = 18 "DICompositeType",
        SubroutineType = 19 "DISubroutineType",
        CompileUnit = 20 "DICompileUnit",
        Subprogram = 21 "DISubprogram",
        LexicalBlock = 22 "DILexicalBlock",
        LexicalBlockFile = 23 "DILexicalBlockFile",
        Namespace = 24 "DINamespace",
        TemplateTypeParameter = 25 "DITemplateTypeParameter",
        TemplateValueParameter = 26 "DITemplateValueParameter",
        GlobalVariable = 27 "DIGlobalVariable",
        LocalVariable = 28 "DILocalVariable",
        /// It has any number of numbers and no schema.
        Expression = 29 "DIExpression",
        ImportedEntity = 31 "DIImportedEntity",
    }
}

/// What a field holds. All but the first two are numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldKind {
    /// Any metadata, or null.
    Meta,
    /// A string, or null for the empty one.
    String,
    /// An unsigned number.
    Unsigned,
    /// A signed number, in two's complement.
    Signed,
    /// Zero or one.
    Bool,
    /// A `DW_TAG_*`.
    Tag,
    /// A `DW_ATE_*`.
    Encoding,
    /// A `DW_LANG_*`.
    Language,
    /// A `DW_VIRTUALITY_*`.
    Virtuality,
    /// A set of `DIFlag*`.
    Flags,
}

macro_rules! fields {
    ($($field:ident $name:literal $kind:ident,)*) => {
        /// A field of a debug node.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Field {
            $(#[doc = concat!("`", $name, "`.")] $field,)*
        }

        impl Field {
            const COUNT: usize = [$(Self::$field),*].len();

            /// The label in text.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$field => $name,)* }
            }

            /// What it holds.
            #[inline]
            pub const fn kind(self) -> FieldKind {
                match self { $(Self::$field => FieldKind::$kind,)* }
            }
        }
    };
}

fields! {
    Align "align" Unsigned,
    Arg "arg" Unsigned,
    BaseType "baseType" Meta,
    Column "column" Unsigned,
    CompilerFlags "flags" String,
    ContainingType "containingType" Meta,
    Count "count" Signed,
    Declaration "declaration" Meta,
    Directory "directory" String,
    Discriminator "discriminator" Unsigned,
    DwoId "dwoId" Unsigned,
    Elements "elements" Meta,
    EmissionKind "emissionKind" Unsigned,
    Encoding "encoding" Encoding,
    Entity "entity" Meta,
    EnumeratorValue "value" Signed,
    Enums "enums" Meta,
    ExtraData "extraData" Meta,
    File "file" Meta,
    Filename "filename" String,
    Flags "flags" Flags,
    Function "function" Meta,
    Globals "globals" Meta,
    Identifier "identifier" String,
    Imports "imports" Meta,
    InlinedAt "inlinedAt" Meta,
    IsDefinition "isDefinition" Bool,
    IsLocal "isLocal" Bool,
    IsOptimized "isOptimized" Bool,
    Language "language" Language,
    Line "line" Unsigned,
    LinkageName "linkageName" String,
    LowerBound "lowerBound" Signed,
    Name "name" String,
    Offset "offset" Unsigned,
    Producer "producer" String,
    RetainedTypes "retainedTypes" Meta,
    RuntimeLanguage "runtimeLang" Language,
    RuntimeVersion "runtimeVersion" Unsigned,
    Scope "scope" Meta,
    ScopeLine "scopeLine" Unsigned,
    Size "size" Unsigned,
    SplitDebugFilename "splitDebugFilename" String,
    Subprograms "subprograms" Meta,
    Tag "tag" Tag,
    TemplateParams "templateParams" Meta,
    Type "type" Meta,
    Types "types" Meta,
    Value "value" Meta,
    Variable "variable" Meta,
    Variables "variables" Meta,
    VirtualIndex "virtualIndex" Unsigned,
    Virtuality "virtuality" Virtuality,
    VtableHolder "vtableHolder" Meta,
}

impl Field {
    /// Whether the field is among a node's operands, rather than its numbers.
    #[inline]
    pub const fn is_operand(self) -> bool {
        matches!(self.kind(), FieldKind::Meta | FieldKind::String)
    }
}

/// The fields of one kind of node. LLVM has three orders for them.
#[derive(Debug)]
pub struct Schema {
    /// All fields as the bitcode record has them. [`Node::numbers`](super::Node::numbers) keeps this order.
    pub record: &'static [Field],
    /// All fields as text has them.
    pub listing: &'static [Field],
    /// The fields that are metadata, as [`Node::operands`](super::Node::operands) has them.
    pub operands: &'static [Field],
    /// The fields that text shows even when they are zero or null. Booleans always are.
    pub always_listed: &'static [Field],
    /// Where each field is among the operands, or else the numbers.
    slots: [Option<u8>; Field::COUNT],
}

const fn slots(record: &[Field], operands: &[Field]) -> [Option<u8>; Field::COUNT] {
    let (mut slots, mut position, mut numbers) = ([None; Field::COUNT], 0, 0);
    while position < record.len() {
        if !record[position].is_operand() {
            slots[record[position] as usize] = Some(numbers);
            numbers += 1;
        }
        if position < operands.len() {
            slots[operands[position] as usize] = Some(position as u8);
        }
        position += 1;
    }
    slots
}

impl Schema {
    /// Where `field` is among a node's operands.
    #[inline]
    pub fn operand_slot(&self, field: Field) -> Option<usize> {
        self.slots[field as usize].filter(|_| field.is_operand()).map(usize::from)
    }

    /// Where `field` is among a node's numbers.
    #[inline]
    pub fn number_slot(&self, field: Field) -> Option<usize> {
        self.slots[field as usize].filter(|_| !field.is_operand()).map(usize::from)
    }
}

macro_rules! schemas {
    ($($kind:ident { record $($record:ident)*; listing $($listing:ident)*; operands $($operand:ident)*; always $($always:ident)*; })*) => {
        impl NodeKind {
            /// The fields of this kind of node.
            #[inline]
            pub const fn schema(self) -> &'static Schema {
                match self {
                    $(Self::$kind => &const { Schema {
                        record: &[$(Field::$record),*],
                        listing: &[$(Field::$listing),*],
                        operands: &[$(Field::$operand),*],
                        always_listed: &[$(Field::$always),*],
                        slots: slots(&[$(Field::$record),*], &[$(Field::$operand),*]),
                    } },)*
                    Self::Tuple | Self::Expression => &const {
                        Schema { record: &[], listing: &[], operands: &[], always_listed: &[], slots: slots(&[], &[]) }
                    },
                }
            }
        }
    };
}

schemas! {
    Location {
        record Line Column Scope InlinedAt;
        listing Line Column Scope InlinedAt;
        operands Scope InlinedAt;
        always Line Scope;
    }
    Subrange {
        record Count LowerBound;
        listing Count LowerBound;
        operands;
        always Count;
    }
    Enumerator {
        record EnumeratorValue Name;
        listing Name EnumeratorValue;
        operands Name;
        always Name EnumeratorValue;
    }
    BasicType {
        record Tag Name Size Align Encoding;
        listing Tag Name Size Align Encoding;
        operands Name;
        always;
    }
    File {
        record Filename Directory;
        listing Filename Directory;
        operands Filename Directory;
        always Filename Directory;
    }
    DerivedType {
        record Tag Name File Line Scope BaseType Size Align Offset Flags ExtraData;
        listing Tag Name Scope File Line BaseType Size Align Offset Flags ExtraData;
        operands File Scope Name BaseType ExtraData;
        always Tag BaseType;
    }
    CompositeType {
        record Tag Name File Line Scope BaseType Size Align Offset Flags Elements RuntimeLanguage VtableHolder
            TemplateParams Identifier;
        listing Tag Name Scope File Line BaseType Size Align Offset Flags Elements RuntimeLanguage VtableHolder
            TemplateParams Identifier;
        operands File Scope Name BaseType Elements VtableHolder TemplateParams Identifier;
        always Tag;
    }
    SubroutineType {
        record Flags Types;
        listing Flags Types;
        operands Types;
        always Types;
    }
    CompileUnit {
        record Language File Producer IsOptimized CompilerFlags RuntimeVersion SplitDebugFilename EmissionKind Enums
            RetainedTypes Subprograms Globals Imports DwoId;
        listing Language File Producer IsOptimized CompilerFlags RuntimeVersion SplitDebugFilename EmissionKind Enums
            RetainedTypes Subprograms Globals Imports DwoId;
        operands File Producer CompilerFlags SplitDebugFilename Enums RetainedTypes Subprograms Globals Imports;
        always Language File RuntimeVersion EmissionKind;
    }
    Subprogram {
        record Scope Name LinkageName File Line Type IsLocal IsDefinition ScopeLine ContainingType Virtuality
            VirtualIndex Flags IsOptimized Function TemplateParams Declaration Variables;
        listing Name LinkageName Scope File Line Type IsLocal IsDefinition ScopeLine ContainingType Virtuality
            VirtualIndex Flags IsOptimized Function TemplateParams Declaration Variables;
        operands File Scope Name LinkageName Type ContainingType Function TemplateParams Declaration Variables;
        always Scope;
    }
    LexicalBlock {
        record Scope File Line Column;
        listing Scope File Line Column;
        operands File Scope;
        always Scope;
    }
    LexicalBlockFile {
        record Scope File Discriminator;
        listing Scope File Discriminator;
        operands File Scope;
        always Scope Discriminator;
    }
    Namespace {
        record Scope File Name Line;
        listing Name Scope File Line;
        operands File Scope Name;
        always Scope;
    }
    TemplateTypeParameter {
        record Name Type;
        listing Name Type;
        operands Name Type;
        always Type;
    }
    TemplateValueParameter {
        record Tag Name Type Value;
        listing Tag Name Type Value;
        operands Name Type Value;
        always Value;
    }
    GlobalVariable {
        record Scope Name LinkageName File Line Type IsLocal IsDefinition Variable Declaration;
        listing Name LinkageName Scope File Line Type IsLocal IsDefinition Variable Declaration;
        operands Scope Name File Type LinkageName Variable Declaration;
        always Scope;
    }
    LocalVariable {
        record Tag Scope Name File Line Type Arg Flags;
        listing Tag Name Arg Scope File Line Type Flags;
        operands Scope Name File Type;
        always Tag Scope;
    }
    ImportedEntity {
        record Tag Scope Entity Line Name;
        listing Tag Name Scope Entity Line;
        operands Scope Entity Name;
        always Tag Scope;
    }
}

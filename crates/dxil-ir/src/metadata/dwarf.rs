//! The DWARF numbers that give debug nodes their meaning.

use crate::coded_enum;

coded_enum! {
    /// The tags that a node can have in its [`Field::Tag`](super::Field::Tag).
    pub enum Tag {
        ArrayType = 0x01 "DW_TAG_array_type",
        ClassType = 0x02 "DW_TAG_class_type",
        EnumerationType = 0x04 "DW_TAG_enumeration_type",
        FormalParameter = 0x05 "DW_TAG_formal_parameter",
        ImportedDeclaration = 0x08 "DW_TAG_imported_declaration",
        LexicalBlock = 0x0b "DW_TAG_lexical_block",
        Member = 0x0d "DW_TAG_member",
        PointerType = 0x0f "DW_TAG_pointer_type",
        ReferenceType = 0x10 "DW_TAG_reference_type",
        CompileUnit = 0x11 "DW_TAG_compile_unit",
        StructureType = 0x13 "DW_TAG_structure_type",
        SubroutineType = 0x15 "DW_TAG_subroutine_type",
        Typedef = 0x16 "DW_TAG_typedef",
        UnionType = 0x17 "DW_TAG_union_type",
        Inheritance = 0x1c "DW_TAG_inheritance",
        PtrToMemberType = 0x1f "DW_TAG_ptr_to_member_type",
        SubrangeType = 0x21 "DW_TAG_subrange_type",
        BaseType = 0x24 "DW_TAG_base_type",
        ConstType = 0x26 "DW_TAG_const_type",
        Enumerator = 0x28 "DW_TAG_enumerator",
        FileType = 0x29 "DW_TAG_file_type",
        Friend = 0x2a "DW_TAG_friend",
        Subprogram = 0x2e "DW_TAG_subprogram",
        TemplateTypeParameter = 0x2f "DW_TAG_template_type_parameter",
        TemplateValueParameter = 0x30 "DW_TAG_template_value_parameter",
        Variable = 0x34 "DW_TAG_variable",
        VolatileType = 0x35 "DW_TAG_volatile_type",
        RestrictType = 0x37 "DW_TAG_restrict_type",
        Namespace = 0x39 "DW_TAG_namespace",
        ImportedModule = 0x3a "DW_TAG_imported_module",
        UnspecifiedType = 0x3b "DW_TAG_unspecified_type",
        RvalueReferenceType = 0x42 "DW_TAG_rvalue_reference_type",
        AutoVariable = 0x100 "DW_TAG_auto_variable",
        ArgVariable = 0x101 "DW_TAG_arg_variable",
        GnuTemplateTemplateParam = 0x4106 "DW_TAG_GNU_template_template_param",
        GnuTemplateParameterPack = 0x4107 "DW_TAG_GNU_template_parameter_pack",
    }
}

coded_enum! {
    /// The operations that a well-formed `DIExpression` can hold.
    pub enum Operation {
        Deref = 0x06 "DW_OP_deref",
        /// Followed by a number of bytes.
        Plus = 0x22 "DW_OP_plus",
        /// Followed by an offset and a size, in bits. It comes last.
        BitPiece = 0x9d "DW_OP_bit_piece",
    }
}

impl Operation {
    /// How many numbers follow it.
    pub fn argument_count(self) -> usize {
        match self {
            Self::Deref => 0,
            Self::Plus => 1,
            Self::BitPiece => 2,
        }
    }
}

/// The bits of a node's [`Field::Flags`](super::Field::Flags) that have an effect here.
pub mod flag {
    /// The compiler made it up.
    pub const ARTIFICIAL: u64 = 1 << 6;
    /// A member that takes no room in its struct.
    pub const STATIC_MEMBER: u64 = 1 << 12;
    /// A method for `&` objects.
    pub const LVALUE_REFERENCE: u64 = 1 << 13;
    /// A method for `&&` objects.
    pub const RVALUE_REFERENCE: u64 = 1 << 14;
}

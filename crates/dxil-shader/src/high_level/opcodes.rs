//! The opcodes of the groups other than the intrinsics, and one type for an operation of any group.

use dxil_ir::coded_enum;

use super::{HlGroup, Intrinsic};

coded_enum! {
    /// A conversion of a matrix, or between an object and its handle.
    pub enum HlCast {
        Default = 0 "default",
        UnsignedToUnsigned = 1 "unsignedUnsigned",
        FromUnsigned = 2 "fromUnsigned",
        ToUnsigned = 3 "toUnsigned",
        ColumnsToVector = 4 "colMatToVec",
        RowsToVector = 5 "rowMatToVec",
        ColumnsToRows = 6 "colMatToRowMat",
        RowsToColumns = 7 "rowMatToColMat",
        HandleToResource = 8 "handleToRes",
        HandleToNodeOutput = 9 "handleToNodeOutput",
        NodeOutputToHandle = 10 "nodeOutputToHandle",
        HandleToNodeRecord = 11 "handleToNodeRecord",
        NodeRecordToHandle = 12 "nodeRecordToHandle",
    }
}

coded_enum! {
    /// An operator on two matrices, element by element.
    pub enum HlBinary {
        Mul = 1 "*",
        Div = 2 "/",
        Rem = 3 "%",
        Add = 4 "+",
        Sub = 5 "-",
        Shl = 6 "<<",
        Shr = 7 ">>",
        Lt = 8 "<",
        Gt = 9 ">",
        Le = 10 "<=",
        Ge = 11 ">=",
        Eq = 12 "==",
        Ne = 13 "!=",
        And = 14 "&",
        Xor = 15 "^",
        Or = 16 "|",
        LogicalAnd = 17 "&&",
        LogicalOr = 18 "||",
        UDiv = 19 "unsigned /",
        URem = 20 "unsigned %",
        UShr = 21 "unsigned >>",
        ULt = 22 "unsigned <",
        UGt = 23 "unsigned >",
        ULe = 24 "unsigned <=",
        UGe = 25 "unsigned >=",
    }
}

coded_enum! {
    /// An operator on one matrix.
    pub enum HlUnary {
        PostIncrement = 1 "x++",
        PostDecrement = 2 "x--",
        PreIncrement = 3 "++x",
        PreDecrement = 4 "--x",
        Plus = 5 "+",
        Minus = 6 "-",
        Not = 7 "~",
        LogicalNot = 8 "!",
    }
}

coded_enum! {
    /// A pointer into a resource, a matrix or a vector of bools.
    pub enum HlSubscript {
        Default = 0 "[]",
        ColumnMajorRow = 1 "colMajor[]",
        RowMajorRow = 2 "rowMajor[]",
        ColumnMajorElements = 3 "colMajor_m",
        RowMajorElements = 4 "rowMajor_m",
        Double = 5 "[][]",
        ConstantBuffer = 6 "cb",
        Vector = 7 "vector[]",
    }
}

coded_enum! {
    /// A load or store of a whole matrix, in the order that memory has it.
    pub enum HlMatrixAccess {
        ColumnMajorLoad = 0 "colLoad",
        ColumnMajorStore = 1 "colStore",
        RowMajorLoad = 2 "rowLoad",
        RowMajorStore = 3 "rowStore",
    }
}

/// A high-level operation. Each group's enum converts to it, and so does a group that has one operation only.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HlOp {
    /// Its family.
    pub group: HlGroup,
    /// Its number in the family.
    pub opcode: u32,
}

impl From<HlGroup> for HlOp {
    fn from(group: HlGroup) -> Self {
        Self { group, opcode: 0 }
    }
}

macro_rules! opcodes_of {
    ($($group:ident: $opcodes:ident, $view:ident;)*) => {$(
        impl From<$opcodes> for HlOp {
            fn from(op: $opcodes) -> Self {
                Self { group: HlGroup::$group, opcode: op.code() }
            }
        }

        impl super::HlCall<'_> {
            #[doc = concat!("The operation, if it is a known one of [`HlGroup::", stringify!($group), "`].")]
            pub fn $view(&self) -> Option<$opcodes> {
                $opcodes::from_code(self.opcode.into()).filter(|_| self.group == HlGroup::$group)
            }
        }
    )*};
}

opcodes_of! {
    Intrinsic: Intrinsic, intrinsic;
    Cast: HlCast, cast;
    Binary: HlBinary, binary;
    Unary: HlUnary, unary;
    Subscript: HlSubscript, subscript;
    MatrixLoadStore: HlMatrixAccess, matrix_access;
}

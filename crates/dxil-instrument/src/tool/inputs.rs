//! Reading system values that a shader may not have asked for.

use dxil_ir::{Builder, CastOp, Emit, Func, Type, Value};
use dxil_shader::{ComponentType, DxOp, EmitDx, Interpolation, Semantic, SignatureElement};

use super::Tool;
use crate::{Error, Result};

/// The registers of a signature.
const ROWS: u32 = 32;

/// An element of an entry point's input signature.
#[derive(Clone, Copy, Debug)]
pub struct Input {
    element: u32,
    ty: Type,
}

impl Input {
    /// A component as an `i32`; of a position, the pixel's.
    pub fn load(self, build: &mut Builder<'_>, column: u8) -> Value {
        let (column, vertex) = (build.cx.scalar(Type::I8, column.into()).into(), build.cx.undef(Type::I32).into());
        let args = [build.u32(self.element), build.u32(0), column, vertex];
        let value = build.dx(DxOp::LoadInput, self.ty, &args);
        match self.ty {
            Type::I32 => value,
            Type::I16 => build.cast(CastOp::ZExt, value, Type::I32),
            _ => build.cast(CastOp::FpToUi, value, Type::I32),
        }
    }
}

impl Tool<'_> {
    /// `SV_Position` of the pixel shader `func`. If it has none, one is added in `row`, or else in the first free row.
    pub fn position(&mut self, func: Func, row: Option<u32>) -> Result<Input> {
        let element = SignatureElement {
            semantic: Semantic::Position,
            component_type: ComponentType::F32,
            interpolation: Interpolation::LinearNoPerspective,
            columns: 4,
            ..SignatureElement::default()
        };
        let (input, added_row) = self.input(func, element, |inputs| match row {
            Some(row) => match inputs.iter().find(|input| covers(input, row)) {
                Some(owner) => {
                    Err(Error::NoRoom(format!("for SV_Position in input row {row}: {} is there", owner.name)))
                }
                None => Ok(row),
            },
            None => Ok((0..ROWS).find(|&row| !inputs.iter().any(|input| covers(input, row))).unwrap_or(ROWS)),
        })?;
        if let (Some(added), None, false) = (added_row, row, self.surroundings.on_cpu) {
            self.notes.push(format!(
                "SV_Position was added in input row {added}; if the stage before writes it elsewhere, give position-row"
            ));
        }
        Ok(input)
    }

    /// `SV_VertexID` or `SV_InstanceID` of the vertex shader `func`. If it has none, one is added after all rows.
    pub fn vertex_input(&mut self, func: Func, semantic: Semantic) -> Result<Input> {
        let element = SignatureElement {
            semantic,
            component_type: ComponentType::U32,
            columns: 1,
            ..SignatureElement::default()
        };
        let end = |input: &SignatureElement| Some(input.start_row?.saturating_add(input.rows));
        Ok(self.input(func, element, |inputs| Ok(inputs.iter().filter_map(end).max().unwrap_or(0)))?.0)
    }

    /// Also gives the row, if the element had to be added.
    fn input(
        &mut self,
        func: Func,
        element: SignatureElement,
        choose_row: impl FnOnce(&[SignatureElement]) -> Result<u32>,
    ) -> Result<(Input, Option<u32>)> {
        let inputs = &mut self.entry(func).signatures.input;
        let position = inputs.iter().position(|input| input.semantic == element.semantic).unwrap_or(inputs.len());
        let mut added_row = None;
        if position == inputs.len() {
            let (name, row) = (element.semantic.name().to_owned(), choose_row(inputs)?);
            if row >= ROWS {
                return Err(Error::NoRoom(format!("for {name} in input row {row}: a signature has {ROWS} rows")));
            }
            added_row = Some(row);
            let (id, indices) = (position as u32, vec![0]);
            let (start_row, start_column) = (added_row, Some(0));
            inputs.push(SignatureElement { id, name, indices, rows: 1, start_row, start_column, ..element });
        }
        let ty = match inputs[position].component_type {
            ComponentType::F32 => Type::F32,
            ComponentType::F16 => Type::F16,
            ComponentType::I16 | ComponentType::U16 => Type::I16,
            _ => Type::I32,
        };
        Ok((Input { element: position as u32, ty }, added_row))
    }
}

fn covers(element: &SignatureElement, row: u32) -> bool {
    element.start_row.and_then(|start| row.checked_sub(start)).is_some_and(|within| within < element.rows)
}

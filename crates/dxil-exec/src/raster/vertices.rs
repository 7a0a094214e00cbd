//! Draws that start with a vertex shader.

use dxil_ir::Scalar;
use dxil_shader::Semantic;

use super::pixels::{Geometry, PixelStage, Primitive};
use super::varyings::{Rows, Varyings};
use super::{DrawError, Facing, Stage, is_always_zero};
use crate::texture::{Format, Texture};
use crate::{Call, Cell, Host, Origin, Resources, Source, Target, Typed};

/// A list of points, lines or triangles, and how its vertices lie in a buffer.
#[derive(Clone, Debug)]
pub(crate) struct VertexList {
    pub count: u32,
    /// How many vertices make a primitive.
    pub corners: u32,
    pub stride: usize,
    pub attributes: Vec<Attribute>,
}

#[derive(Clone, Debug)]
pub(crate) struct Attribute {
    /// The semantic. Its index is 0 unless it ends in one.
    pub name: String,
    pub format: Format,
    pub offset: usize,
}

impl Attribute {
    fn has_semantic(&self, name: &str, index: u32) -> bool {
        let (own_name, own_index) =
            self.name.split_at(self.name.trim_end_matches(|digit: char| digit.is_ascii_digit()).len());
        own_name.eq_ignore_ascii_case(name) && own_index.parse().unwrap_or(0) == index
    }
}

/// Draws the vertices in `buffer` into `color`.
pub(crate) fn draw_vertices(
    [vertex, pixel]: &mut [Stage; 2],
    resources: &mut Resources,
    (list, buffer): (&VertexList, &[u8]),
    color: &mut Texture,
) -> Result<(), DrawError> {
    let inputs = Rows::new(&vertex.entry.signatures.input);
    let attributes = inputs.iter().map(|(element, index)| match element.semantic {
        Semantic::VertexId | Semantic::InstanceId => Ok(None),
        _ => {
            let attribute = list.attributes.iter().find(|attribute| attribute.has_semantic(&element.name, index));
            attribute.map(Some).ok_or_else(|| DrawError::NoAttribute(format!("{}{index}", element.name)))
        }
    });
    let attributes = attributes.collect::<Result<_, _>>()?;
    let geometry =
        Geometry { vertices: Varyings::new(&vertex.entry.signatures.output), primitives: Varyings::new(&[]) };
    let mut pixels = PixelStage::new(pixel, &geometry, Facing { front_is_clockwise: false, culls_back: false }, color)?;
    let mut host =
        VertexHost { inputs, attributes, buffer, stride: list.stride, batch_start: 0, wave_start: 0, geometry };

    // A batch is both whole waves and whole primitives.
    let wave_size = vertex.machine.wave_size();
    let batch: Vec<u32> = (0..wave_size * list.corners).collect();
    for batch_start in (0..list.count).step_by(batch.len()) {
        let count = (list.count - batch_start).min(batch.len() as u32);
        host.geometry.vertices.reset(count);
        for wave_start in (0..count).step_by(wave_size as usize) {
            (host.batch_start, host.wave_start) = (batch_start, wave_start);
            vertex.run_wave(resources, &mut host, count - wave_start, 0)?;
        }
        for (index, corners) in
            (batch_start / list.corners..).zip(batch[..count as usize].chunks_exact(list.corners as usize))
        {
            pixels.draw(resources, &host.geometry, Primitive { corners, index })?;
        }
    }
    Ok(())
}

struct VertexHost<'a> {
    inputs: Rows<'a>,
    /// One for each row of `inputs`, unless that is a system value.
    attributes: Vec<Option<&'a Attribute>>,
    buffer: &'a [u8],
    stride: usize,
    batch_start: u32,
    /// Counted from the start of the batch.
    wave_start: u32,
    geometry: Geometry<'a>,
}

impl Host for VertexHost<'_> {
    fn input(&mut self, lane: u32, cell: Cell, _: Source, ty: Scalar, _: Origin) -> u64 {
        let Some((row, column)) = self.inputs.locate(cell) else { return 0 };
        let vertex = self.batch_start + self.wave_start + lane;
        let Some(&Attribute { format, offset, .. }) = self.attributes[row] else {
            return if self.inputs.element(row).semantic == Semantic::VertexId { vertex.into() } else { 0 };
        };
        let bytes =
            self.buffer.get(vertex as usize * self.stride + offset..).filter(|bytes| bytes.len() >= format.size());
        let bits = bytes.map_or(format.blank(), |bytes| format.decode(bytes))[column];
        if ty == Scalar::F16 { ty.from_f64(f32::from_bits(bits).into()) } else { u64::from(bits) & ty.mask() }
    }

    fn output(&mut self, lane: u32, cell: Cell, _: Target, value: Typed) {
        self.geometry.vertices.write(self.wave_start + lane, cell, value);
    }

    fn call(&mut self, call: Call<'_>) -> bool {
        is_always_zero(call.callee)
    }
}

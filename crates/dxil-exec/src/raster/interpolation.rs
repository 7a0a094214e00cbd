//! What a pixel shader reads: values between a primitive's corners, and those that the rasterizer makes.

use dxil_ir::Scalar;
use dxil_shader::{DxOp, Interpolation, Semantic};

use super::coverage::Quad;
use super::pixels::{Geometry, Primitive, pixel};
use super::varyings::{Rows, Varyings, number};
use super::{Facing, is_always_zero};
use crate::{Call, Callee, Cell, Host, Origin, Source, Target, Typed};

/// Where a row of the pixel shader's input comes from.
#[derive(Clone, Copy)]
pub(super) enum Link {
    Vertex(usize),
    Primitive(usize),
    Rasterizer(Semantic),
}

/// One wave of one primitive's quads.
pub(super) struct PixelHost<'a, 's> {
    pub geometry: &'a Geometry<'a>,
    pub primitive: Primitive<'a>,
    pub positions: &'a [[f32; 4]],
    pub quads: &'a [Quad],
    pub inputs: &'a Rows<'s>,
    pub links: &'a [Link],
    pub facing: Facing,
    pub outputs: &'a mut Varyings<'s>,
}

impl PixelHost<'_, '_> {
    /// The weights of the corners where `source` asks. With one sample to a pixel, only an offset leaves the centre.
    fn weights(&self, lane: u32, source: Source, interpolation: Interpolation) -> [f64; 3] {
        use Interpolation::{LinearNoPerspective, LinearNoPerspectiveCentroid, LinearNoPerspectiveSample};
        let fragments = &self.quads[lane as usize / 4].fragments;
        let own = &fragments[lane as usize % 4];
        let is_flat =
            matches!(interpolation, LinearNoPerspective | LinearNoPerspectiveCentroid | LinearNoPerspectiveSample);
        let [right, down] = match source {
            Source::Offset(sixteenths) => sixteenths.map(|offset| f64::from(offset) / 16.0),
            _ if is_flat => [0.0; 2],
            _ => return own.weights,
        };
        // Divided by `w`, weights are linear on the screen.
        let weights = [0, 1, 2].map(|corner| {
            let [own, origin, beside, below] =
                [own, &fragments[0], &fragments[1], &fragments[2]].map(|at| at.weights[corner] / at.w);
            let w = self.positions.get(corner).filter(|_| is_flat).map_or(1.0, |position| position[3].into());
            (own + right * (beside - origin) + down * (below - origin)) * w
        });
        weights.map(|weight| weight / weights.iter().sum::<f64>())
    }
}

impl Host for PixelHost<'_, '_> {
    fn input(&mut self, lane: u32, cell: Cell, source: Source, ty: Scalar, _: Origin) -> u64 {
        let Some((row, column)) = self.inputs.locate(cell) else { return 0 };
        let (quad, interpolation) = (&self.quads[lane as usize / 4], self.inputs.element(row).interpolation);
        let copy = |value: Typed| {
            if value.ty != ty && ty.is_float() { ty.from_f64(number(value)) } else { value.bits & ty.mask() }
        };
        match self.links[row] {
            Link::Primitive(row) => copy(self.geometry.primitives.get(self.primitive.index, row)[column]),
            Link::Vertex(row) => {
                let mut values =
                    self.primitive.corners.iter().map(|&corner| self.geometry.vertices.get(corner, row)[column]);
                match source {
                    Source::Vertex(corner) => values.nth(corner as usize).map_or(0, copy),
                    _ if interpolation == Interpolation::Constant || !ty.is_float() => values.next().map_or(0, copy),
                    _ => ty.from_f64(weighted(values.map(number), self.weights(lane, source, interpolation))),
                }
            }
            Link::Rasterizer(Semantic::Position) => {
                let ([x, y, _], fragment) = (pixel(quad.origin, lane), &quad.fragments[lane as usize % 4]);
                ty.from_f64([f64::from(x) + 0.5, f64::from(y) + 0.5, fragment.depth.into(), fragment.w][column])
            }
            Link::Rasterizer(Semantic::Barycentrics) => {
                self.weights(lane, source, interpolation).get(column).map_or(0, |&weight| ty.from_f64(weight))
            }
            Link::Rasterizer(Semantic::IsFrontFace) if self.facing.is_front(quad.is_clockwise) => ty.mask(),
            Link::Rasterizer(Semantic::PrimitiveId) => self.primitive.index.into(),
            Link::Rasterizer(_) => 0,
        }
    }

    fn output(&mut self, lane: u32, cell: Cell, _: Target, value: Typed) {
        self.outputs.write(lane, cell, value);
    }

    fn call(&mut self, call: Call<'_>) -> bool {
        let fragment = &self.quads[call.thread as usize / 4].fragments[call.thread as usize % 4];
        match (call.callee, &mut *call.results) {
            (Callee::Op(DxOp::Coverage), [mask]) => mask.bits = fragment.is_covered.into(),
            (Callee::Op(DxOp::RenderTargetGetSampleCount), [count]) => count.bits = 1,
            (callee, _) => return is_always_zero(callee),
        }
        true
    }
}

pub(super) fn weighted(values: impl Iterator<Item = f64>, weights: [f64; 3]) -> f64 {
    values.zip(weights).map(|(value, weight)| value * weight).sum()
}

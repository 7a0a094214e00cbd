//! From primitives to the render target: culling, the pixel shader, and the depth test.

use dxil_ir::Scalar;
use dxil_shader::{ComponentType, Semantic, ShaderFlags};

use super::coverage::{Quad, rasterize};
use super::interpolation::{Link, PixelHost, weighted};
use super::varyings::{Rows, Varyings, number};
use super::{DrawError, Facing, Stage};
use crate::texture::Texture;
use crate::{LaneMask, Resources};

/// What the stage before the pixel shader wrote.
pub(super) struct Geometry<'s> {
    pub vertices: Varyings<'s>,
    pub primitives: Varyings<'s>,
}

#[derive(Clone, Copy)]
pub(super) struct Primitive<'a> {
    /// Its one, two or three vertices in the [`Geometry`].
    pub corners: &'a [u32],
    /// Its place there, and its `SV_PrimitiveID`.
    pub index: u32,
}

pub(super) struct PixelStage<'a, 's> {
    stage: &'a mut Stage<'s>,
    inputs: Rows<'s>,
    links: Vec<Link>,
    outputs: Varyings<'s>,
    facing: Facing,
    color: &'a mut Texture,
    /// One for each pixel of `color`.
    depths: Vec<f32>,
}

impl<'a, 's> PixelStage<'a, 's> {
    pub fn new(
        stage: &'a mut Stage<'s>,
        geometry: &Geometry,
        facing: Facing,
        color: &'a mut Texture,
    ) -> Result<Self, DrawError> {
        geometry.vertices.rows.with_semantic(Semantic::Position).next().ok_or(DrawError::NoPosition)?;
        let inputs = Rows::new(&stage.entry.signatures.input);
        let links = inputs.iter().map(|(element, index)| {
            let written = geometry.vertices.rows.matching(element, index).map(Link::Vertex);
            match (element.semantic, written.or(geometry.primitives.rows.matching(element, index).map(Link::Primitive)))
            {
                (Semantic::Arbitrary | Semantic::ClipDistance | Semantic::CullDistance, None) => {
                    Err(DrawError::Unlinked(format!("{}{index}", element.name)))
                }
                (semantic @ Semantic::Position, _) | (semantic, None) => Ok(Link::Rasterizer(semantic)),
                (_, Some(link)) => Ok(link),
            }
        });
        let (links, outputs) = (links.collect::<Result<_, _>>()?, Varyings::new(&stage.entry.signatures.output));
        Ok(Self { stage, inputs, links, outputs, facing, depths: vec![1.0; color.texels().len()], color })
    }

    pub fn draw(
        &mut self,
        resources: &mut Resources,
        geometry: &Geometry,
        primitive: Primitive,
    ) -> Result<(), DrawError> {
        let vertices = &geometry.vertices;
        let at_corners = |(row, column): (usize, usize)| {
            primitive.corners.iter().map(move |&corner| number(vertices.get(corner, row)[column]))
        };
        let distances = |semantic| {
            let columns =
                |row| (0..usize::from(vertices.rows.element(row).columns).min(4)).map(move |column| (row, column));
            vertices.rows.with_semantic(semantic).flat_map(columns)
        };
        let is_culled = geometry
            .primitives
            .system_value(primitive.index, Semantic::CullPrimitive)
            .is_some_and(|row| row[0].bits != 0);
        if is_culled || distances(Semantic::CullDistance).any(|cell| !at_corners(cell).any(|distance| distance >= 0.0))
        {
            return Ok(());
        }
        let clip_distances: Vec<_> = distances(Semantic::ClipDistance).collect();
        let position = |&corner: &u32| {
            vertices.system_value(corner, Semantic::Position).map(|row| row.map(|value| number(value) as f32))
        };
        let positions: Vec<_> = primitive.corners.iter().filter_map(position).collect();

        let [width, height, _] = self.color.shape().size;
        let quads_in_wave = self.stage.machine.wave_size() as usize / 4;
        let (mut quads, mut status) = (Vec::with_capacity(quads_in_wave), Ok(()));
        rasterize(&positions, [width, height], |mut quad| {
            if status.is_err() || self.facing.culls_back && !self.facing.is_front(quad.is_clockwise) {
                return;
            }
            for fragment in &mut quad.fragments {
                fragment.is_covered &=
                    clip_distances.iter().all(|&cell| weighted(at_corners(cell), fragment.weights) >= 0.0);
            }
            if self.tests_depth_early() {
                for (index, fragment) in (0..).zip(&mut quad.fragments) {
                    fragment.is_covered =
                        fragment.is_covered && self.test_depth(pixel(quad.origin, index), fragment.depth);
                }
            }
            if quad.fragments.iter().any(|fragment| fragment.is_covered) {
                quads.push(quad);
            }
            if quads.len() == quads_in_wave {
                status = self.shade(resources, geometry, primitive, &positions, &quads);
                quads.clear();
            }
        });
        status?;
        if quads.is_empty() { Ok(()) } else { self.shade(resources, geometry, primitive, &positions, &quads) }
    }

    /// Runs one wave, and merges its outputs into the target.
    fn shade(
        &mut self,
        resources: &mut Resources,
        geometry: &Geometry,
        primitive: Primitive,
        positions: &[[f32; 4]],
        quads: &[Quad],
    ) -> Result<(), DrawError> {
        let lanes = || (0u32..).zip(quads.iter().flat_map(|quad| &quad.fragments));
        let helpers = lanes().fold(0, |mask, (lane, fragment)| mask | LaneMask::from(!fragment.is_covered) << lane);
        let count = 4 * quads.len() as u32;
        self.outputs.reset(count);
        let (inputs, links, facing, outputs) = (&self.inputs, &self.links[..], self.facing, &mut self.outputs);
        let mut host = PixelHost { geometry, primitive, positions, quads, inputs, links, facing, outputs };
        let dropped = self.stage.run_wave(resources, &mut host, count, helpers)?;
        for (lane, fragment) in lanes().filter(|(lane, _)| dropped >> lane & 1 == 0) {
            self.merge(lane, pixel(quads[lane as usize / 4].origin, lane), fragment.depth);
        }
        Ok(())
    }

    fn merge(&mut self, lane: u32, pixel: [u32; 3], depth: f32) {
        let output = |semantic| self.outputs.system_value(lane, semantic).map(|row| row[0]);
        let own_depth =
            [Semantic::Depth, Semantic::DepthLessEqual, Semantic::DepthGreaterEqual].into_iter().find_map(output);
        if output(Semantic::Coverage).is_some_and(|mask| mask.bits & 1 == 0) {
            return;
        }
        if !self.tests_depth_early() && !self.test_depth(pixel, own_depth.map_or(depth, |depth| number(depth) as f32)) {
            return;
        }
        let rows = &self.outputs.rows;
        let Some(row) = rows.iter().position(|(element, index)| element.semantic == Semantic::Target && index == 0)
        else {
            return;
        };
        let mut texel = self.color.load(pixel, 0);
        for (channel, &value) in
            texel.iter_mut().zip(self.outputs.get(lane, row)).take(rows.element(row).columns.into())
        {
            *channel = match rows.element(row).component_type {
                _ if value.ty == Scalar::F16 => (number(value) as f32).to_bits(),
                ComponentType::I16 => value.ty.to_i64(value.bits) as u32,
                _ => value.bits as u32,
            };
        }
        self.color.store(pixel, 0, texel);
    }

    fn tests_depth_early(&self) -> bool {
        self.stage.flags.contains(ShaderFlags::FORCE_EARLY_DEPTH_STENCIL)
    }

    /// Whether `depth` is nearer than what the pixel holds, which it then replaces.
    fn test_depth(&mut self, pixel: [u32; 3], depth: f32) -> bool {
        let depth = if depth > 0.0 { depth } else { 0.0 };
        let nearer = self.color.index(pixel, 0).filter(|&index| depth < self.depths[index]);
        nearer.inspect(|&index| self.depths[index] = depth).is_some()
    }
}

/// The pixel of a lane in the quad at `origin`.
pub(super) fn pixel([x, y]: [u32; 2], lane: u32) -> [u32; 3] {
    [x + (lane & 1), y + (lane >> 1 & 1), 0]
}

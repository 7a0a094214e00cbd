//! Draws that start with an amplification or mesh shader.

use dxil_ir::{Scalar, limits};
use dxil_shader::{DxOp, MeshTopology};

use super::pixels::{Geometry, PixelStage, Primitive};
use super::varyings::Varyings;
use super::{DrawError, Facing, Stage, is_always_zero};
use crate::machine::grid_position;
use crate::texture::Texture;
use crate::{Call, Callee, Cell, Host, Origin, Resources, Target, Typed, read_scalar};

/// Draws the meshes of a dispatch of `groups` into `color`.
pub(crate) fn draw_meshes(
    amplification: Option<&mut Stage>,
    [mesh, pixel]: &mut [Stage; 2],
    resources: &mut Resources,
    groups: [u32; 3],
    color: &mut Texture,
) -> Result<(), DrawError> {
    let (state, signatures) = (mesh.entry.mesh.unwrap_or_default(), &mesh.entry.signatures);
    let geometry =
        Geometry { vertices: Varyings::new(&signatures.output), primitives: Varyings::new(&signatures.patch_constant) };
    let mut pixels = PixelStage::new(pixel, &geometry, Facing { front_is_clockwise: true, culls_back: true }, color)?;
    let most = [state.max_vertices, state.max_primitives].map(|count| count.min(limits::MESH_OUTPUTS));
    let mut host = MeshHost { payload: Vec::new(), most, counts: [0; 2], indices: Vec::new(), geometry };
    let corner_count = if state.output_topology == MeshTopology::Line { 2 } else { 3 };

    let mut dispatch = |resources: &mut Resources, Launch { groups, payload }| {
        host.payload = payload;
        for id in grid(groups)? {
            host.set_counts([0; 2]);
            mesh.run_group(resources, &mut host, id)?;
            for (index, corners) in (0..).zip(&host.indices) {
                let corners = &corners[..corner_count];
                if corners.iter().all(|&corner| corner < host.counts[0]) {
                    pixels.draw(resources, &host.geometry, Primitive { corners, index })?;
                }
            }
        }
        Ok(())
    };
    let Some(amplification) = amplification else { return dispatch(resources, Launch { groups, payload: Vec::new() }) };
    grid(groups)?.try_for_each(|id| {
        let mut launch = Launch::default();
        amplification.run_group(resources, &mut launch, id)?;
        dispatch(resources, launch)
    })
}

fn grid(groups: [u32; 3]) -> Result<impl Iterator<Item = [u32; 3]>, DrawError> {
    let [width, height, depth] = groups;
    let count = width.saturating_mul(height).saturating_mul(depth);
    if count > limits::MESH_GROUPS || groups.iter().any(|&side| side > limits::DISPATCH_SIZE) {
        return Err(DrawError::TooManyGroups(groups));
    }
    Ok((0..count).map(move |index| grid_position(index.into(), [width, height])))
}

/// The arguments of `DispatchMesh`.
#[derive(Default)]
struct Launch {
    groups: [u32; 3],
    payload: Vec<u8>,
}

impl Host for Launch {
    fn call(&mut self, call: Call<'_>) -> bool {
        let (Callee::Op(DxOp::DispatchMesh), &[x, y, z], [payload]) = (call.callee, call.args, &*call.records) else {
            return is_always_zero(call.callee);
        };
        *self = Self { groups: [x, y, z].map(|side| side.bits as u32), payload: payload.bytes.clone() };
        true
    }
}

/// One group of a mesh shader.
struct MeshHost<'s> {
    payload: Vec<u8>,
    /// The most vertices and primitives that the shader declares.
    most: [u32; 2],
    /// The numbers that it has set.
    counts: [u32; 2],
    indices: Vec<[u32; 3]>,
    geometry: Geometry<'s>,
}

impl MeshHost<'_> {
    fn set_counts(&mut self, counts: [u32; 2]) {
        // Every thread makes the call, and a later wave must not erase what an earlier one wrote.
        let counts = [0, 1].map(|kind| counts[kind].min(self.most[kind]));
        if counts != self.counts {
            self.counts = counts;
            self.geometry.vertices.reset(counts[0]);
            self.geometry.primitives.reset(counts[1]);
            self.indices = vec![[0; 3]; counts[1] as usize];
        }
    }
}

impl Host for MeshHost<'_> {
    fn output(&mut self, _: u32, cell: Cell, target: Target, value: Typed) {
        match target {
            Target::Vertex(vertex) => self.geometry.vertices.write(vertex, cell, value),
            Target::Primitive(primitive) => self.geometry.primitives.write(primitive, cell, value),
            Target::Own | Target::PatchConstant => {}
        }
    }

    fn call(&mut self, call: Call<'_>) -> bool {
        match (call.callee, call.args) {
            (Callee::Op(DxOp::SetMeshOutputCounts), &[vertices, primitives]) => {
                self.set_counts([vertices, primitives].map(|count| count.bits as u32));
            }
            (Callee::Op(DxOp::EmitIndices), &[primitive, a, b, c]) => {
                if let Some(corners) = self.indices.get_mut(primitive.bits as usize) {
                    *corners = [a, b, c].map(|corner| corner.bits as u32);
                }
            }
            // The payload is the only memory here, so its number does not matter.
            (Callee::Op(DxOp::GetMeshPayload), _) => {}
            (callee, _) => return is_always_zero(callee),
        }
        true
    }

    fn read(&mut self, _: u32, address: u64, ty: Scalar, _: Origin) -> u64 {
        read_scalar(&self.payload, address, ty).unwrap_or(0)
    }
}

//! Entry points from `dx.fnprops`, whose records are positional: a function, its stage, and what that stage has.
//!
//! ```text
//! !{void (<3 x i32>)* @main, i32 5, i32 8, i32 8, i32 1}   ; a compute shader with [numthreads(8, 8, 1)]
//! ```

use dxil_analysis::PassError;
use dxil_ir::{Const, ConstKind, Context, Func, Meta};
use dxil_shader::{
    DomainState, EntryPoint, FUNCTION_PROPERTIES, GeometryState, HullState, InputPrimitive, MeshState, MeshTopology,
    NodeId, NodeLaunch, NodeState, Partitioning, PrimitiveTopology, ShaderFlags, Stage, TessellatorDomain,
    TessellatorOutput,
};

/// Each function that has properties, as an entry point of its own name, without signatures.
pub(super) fn decode(cx: &Context) -> Result<Vec<EntryPoint>, PassError> {
    let records = cx.metadata.named(FUNCTION_PROPERTIES).unwrap_or_default();
    let decode = |(position, &node): (usize, &Meta)| {
        let operands = cx.metadata.as_tuple(node).unwrap_or_default();
        let mut record = Record { cx, operands, read: 0 };
        record.entry_point().ok_or_else(|| {
            let operand = record.read.saturating_sub(1);
            PassError(format!(
                "!{FUNCTION_PROPERTIES}[{position}]: operand {operand} is missing, or not what its stage has there"
            ))
        })
    };
    records.iter().enumerate().map(decode).collect()
}

struct Record<'a> {
    cx: &'a Context,
    operands: &'a [Option<Meta>],
    /// How many of them have been asked for.
    read: usize,
}

impl Record<'_> {
    fn entry_point(&mut self) -> Option<EntryPoint> {
        let function = self.function()?;
        let stage = self.code(Stage::from_code)?;
        let mut entry = EntryPoint::new(self.cx.globals[function].name(), Some(function), stage);
        if matches!(stage, Stage::Compute | Stage::Mesh | Stage::Amplification | Stage::Node) {
            entry.threads = Some(self.triple()?);
        }
        match stage {
            Stage::Pixel => entry.flags.set(ShaderFlags::FORCE_EARLY_DEPTH_STENCIL, self.number()? != 0),
            Stage::Geometry => entry.geometry = Some(self.geometry()?),
            Stage::Hull => entry.hull = Some(self.hull()?),
            Stage::Domain => {
                let domain = self.code(TessellatorDomain::from_code)?;
                entry.domain = Some(DomainState { domain, input_control_points: self.number()? });
            }
            Stage::Mesh => {
                let (max_vertices, max_primitives) = (self.number()?, self.number()?);
                let output_topology = self.code(MeshTopology::from_code)?;
                entry.mesh = Some(MeshState { max_vertices, max_primitives, output_topology });
                entry.payload_size = Some(self.number()?);
            }
            Stage::Amplification | Stage::Miss | Stage::Callable => entry.payload_size = Some(self.number()?),
            Stage::AnyHit | Stage::ClosestHit => {
                (entry.payload_size, entry.attribute_size) = (Some(self.number()?), Some(self.number()?));
            }
            Stage::Node => entry.node = Some(self.node()?),
            Stage::Vertex | Stage::Compute | Stage::RayGeneration | Stage::Intersection => {}
            Stage::Library => return None,
        }
        Some(entry)
    }

    fn geometry(&mut self) -> Option<GeometryState> {
        let [primitive, max_vertex_count, instance_count] = self.triple()?;
        let input_primitive = InputPrimitive(primitive);
        let mut state = GeometryState { input_primitive, max_vertex_count, instance_count, ..GeometryState::default() };
        for stream in 0..4 {
            let topology = self.code(PrimitiveTopology::from_code)?;
            if topology != PrimitiveTopology::Undefined {
                state.stream_mask |= 1 << stream;
                state.output_topology = topology;
            }
        }
        Some(state)
    }

    fn hull(&mut self) -> Option<HullState> {
        Some(HullState {
            patch_constant_function: Some(self.function()?),
            domain: self.code(TessellatorDomain::from_code)?,
            partitioning: self.code(Partitioning::from_code)?,
            output_primitive: self.code(TessellatorOutput::from_code)?,
            input_control_points: self.number()?,
            output_control_points: self.number()?,
            max_factor: self.cx.float_value(self.constant()?)? as f32,
        })
    }

    /// Records may follow, but nothing says how many of them are inputs.
    fn node(&mut self) -> Option<NodeState> {
        let stated = |grid: [u32; 3]| Some(grid).filter(|&grid| grid != [0; 3]);
        Some(NodeState {
            launch: self.code(NodeLaunch::from_code)?,
            is_program_entry: self.number()? != 0,
            id: self.node_id()?,
            shares_input_of: Some(self.node_id()?).filter(|id| !id.name.is_empty()),
            local_root_arguments_index: Some(self.number()?).filter(|index| index.cast_signed() >= 0),
            dispatch_grid: stated(self.triple()?),
            max_dispatch_grid: stated(self.triple()?),
            max_recursion_depth: self.number()?,
            ..NodeState::default()
        })
    }

    fn node_id(&mut self) -> Option<NodeId> {
        Some(NodeId { name: self.cx.metadata.as_str(self.operand()?)?.to_owned(), index: self.number()? })
    }

    fn operand(&mut self) -> Option<Meta> {
        self.read += 1;
        *self.operands.get(self.read - 1)?
    }

    fn constant(&mut self) -> Option<Const> {
        self.cx.metadata.as_const(self.operand()?)
    }

    fn number(&mut self) -> Option<u32> {
        self.cx.bits(self.constant()?)?.try_into().ok()
    }

    fn triple(&mut self) -> Option<[u32; 3]> {
        Some([self.number()?, self.number()?, self.number()?])
    }

    fn code<T>(&mut self, from_code: fn(u64) -> Option<T>) -> Option<T> {
        from_code(self.number()?.into())
    }

    fn function(&mut self) -> Option<Func> {
        if let ConstKind::Function(function) = self.cx.constants[self.constant()?] { Some(function) } else { None }
    }
}

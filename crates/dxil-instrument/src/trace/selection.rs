//! Telling the invocation that is traced from all others.

use dxil_analysis::{Options, PassOption};
use dxil_ir::{BinaryOp, Builder, Const, Emit, Func, Predicate, Type, Value};
use dxil_shader::{DxOp, EmitDx, EntryPoint, NodeLaunch, Semantic, Stage};

use crate::Result;
use crate::tool::{EmitTool, Input, Tool, options};

/// The tessellator's coordinates are multiples of 2⁻¹⁶, so this picks the nearest one to a decimal fraction.
const DOMAIN_TOLERANCE: f64 = 1.0 / (1 << 16) as f64;

/// The invocation to follow.
#[derive(Clone, Copy)]
pub(super) struct Selection {
    /// Its coordinates, whose meaning depends on the stage.
    id: [u32; 3],
    domain: [Option<f64>; 2],
    position_row: Option<u32>,
}

/// Where one of an invocation's coordinates comes from.
#[derive(Clone, Copy)]
pub(super) enum Coordinate {
    Input(Input, u8),
    Scalar(DxOp),
    /// A component, which the operation takes as this type.
    Component(DxOp, Type, u8),
}

impl Selection {
    pub fn read(options: &Options, [x, y, z]: &[PassOption; 3], position_row: &PassOption) -> Result<Self> {
        Ok(Self {
            id: [options::word(options, x)?, options::word(options, y)?, options::word(options, z)?],
            domain: super::DOMAIN.map(|option| options.get(&option).map(|_| options.float(&option))),
            position_row: options::given(options, position_row)?,
        })
    }

    /// Refuses an option that no entry point has a use for. In a draw it may be meant for another of the shaders.
    pub fn check(self, tool: &mut Tool<'_>, axes: &[PassOption; 3]) -> Result<()> {
        let entries = || tool.shader.facts.entry_points.iter().filter(|entry| entry.function.is_some());
        let lacks = |stage| entries().all(|entry| entry.stage != stage);
        let dimensions = entries().map(dimensions).max().unwrap_or(axes.len());
        let axis = (dimensions..axes.len()).find(|&axis| self.id[axis] != 0).map(|axis| &axes[axis]);
        let domain = (0..2).find(|&axis| self.domain[axis].is_some() && lacks(Stage::Domain));
        let row = (self.position_row.is_some() && lacks(Stage::Pixel)).then_some(&options::POSITION_ROW);
        let Some(option) = axis.or(domain.map(|axis| &super::DOMAIN[axis])).or(row) else { return Ok(()) };
        let error = options::bad(option, format!("selects nothing in this {} shader", tool.shader.facts.stage));
        tool.surroundings.target.map(|_| tool.notes.push(error.to_string())).ok_or(error)
    }

    /// What identifies an invocation of `func`, one of the functions of `entry`. Missing inputs are added.
    pub fn coordinates(self, tool: &mut Tool<'_>, entry: &EntryPoint, func: Func) -> Result<Vec<Coordinate>> {
        use Coordinate::{Component, Input, Scalar};

        let components = |op, ty| (0..3).map(|axis| Component(op, ty, axis)).collect();
        let primitive = Scalar(DxOp::PrimitiveID);
        Ok(match (entry.stage, entry.node.as_ref().map(|node| node.launch)) {
            (Stage::Pixel, _) => {
                let position = tool.position(func, self.position_row)?;
                vec![Input(position, 0), Input(position, 1)]
            }
            (Stage::Vertex, _) => vec![
                Input(tool.vertex_input(func, Semantic::VertexId)?, 0),
                Input(tool.vertex_input(func, Semantic::InstanceId)?, 0),
            ],
            (Stage::Geometry, _) if entry.geometry.is_some_and(|it| it.instance_count > 1) => {
                vec![primitive, Scalar(DxOp::GSInstanceID)]
            }
            (Stage::Hull, _) if entry.function == Some(func) => vec![primitive, Scalar(DxOp::OutputControlPointID)],
            (Stage::Geometry | Stage::Hull | Stage::Domain, _) => vec![primitive],
            (Stage::Compute | Stage::Mesh | Stage::Amplification, _) | (_, Some(NodeLaunch::Broadcasting)) => {
                components(DxOp::ThreadId, Type::I32)
            }
            (_, Some(NodeLaunch::Coalescing)) => components(DxOp::ThreadIdInGroup, Type::I32),
            // A node that is launched by thread has no ID of any kind.
            (Stage::Node | Stage::Library, _) => Vec::new(),
            _ => components(DxOp::DispatchRaysIndex, Type::I8),
        })
    }

    /// Whether this invocation is the one.
    pub fn test(self, build: &mut Builder<'_>, stage: Stage, coordinates: &[Coordinate]) -> Value {
        let mut tests = Vec::new();
        for (&coordinate, wanted) in coordinates.iter().zip(self.id) {
            let value = match coordinate {
                Coordinate::Input(input, column) => input.load(build, column),
                Coordinate::Scalar(op) => build.dx(op, Type::I32, &[]),
                Coordinate::Component(op, ty, axis) => {
                    let axis = build.cx.scalar(ty, axis.into()).into();
                    build.dx(op, Type::I32, &[axis])
                }
            };
            tests.push(build.compare_u32(Predicate::Eq, value, wanted));
        }
        for (wanted, axis) in self.domain.into_iter().zip(0..).filter(|_| stage == Stage::Domain) {
            let (Some(wanted), axis) = (wanted, build.cx.scalar(Type::I8, axis).into()) else { continue };
            let location = build.dx(DxOp::DomainLocation, Type::F32, &[axis]);
            for (predicate, side) in [(Predicate::FOgt, -1.0), (Predicate::FOlt, 1.0)] {
                let bound = build.cx.float(Type::F32, wanted + side * DOMAIN_TOLERANCE).into();
                tests.push(build.compare(predicate, location, bound));
            }
        }
        tests.into_iter().reduce(|all, test| build.binary(BinaryOp::And, all, test)).unwrap_or(Const::TRUE.into())
    }
}

/// How many of `x`, `y` and `z` tell the invocations of an entry point apart.
fn dimensions(entry: &EntryPoint) -> usize {
    match (entry.stage, entry.node.as_ref().map(|node| node.launch)) {
        (Stage::Geometry, _) => 1 + usize::from(entry.geometry.is_some_and(|it| it.instance_count > 1)),
        (Stage::Pixel | Stage::Vertex | Stage::Hull, _) => 2,
        (Stage::Domain, _) => 1,
        (_, Some(NodeLaunch::Thread)) => 0,
        _ => 3,
    }
}

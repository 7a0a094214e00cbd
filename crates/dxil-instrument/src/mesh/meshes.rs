//! The meshes that were logged, as a table and as OBJ.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use serde::Serialize;

use crate::{Export, Present, Table};

/// What a mesh shader wrote.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Meshes {
    /// One for each group, in the order of their IDs.
    pub meshes: Vec<Mesh>,
}

/// What one group wrote.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Mesh {
    /// Which group.
    pub group: GroupId,
    /// The numbers of vertices and primitives that it set, if those were logged.
    pub counts: Option<[u32; 2]>,
    /// By index.
    pub vertices: BTreeMap<u32, Attributes>,
    /// By index.
    pub primitives: BTreeMap<u32, Primitive>,
    #[serde(skip)]
    pub(super) positions: BTreeMap<u32, [Option<f32>; 4]>,
}

/// A mesh group, and the amplification group that launched it. Without one, that is zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(untagged)]
#[expect(missing_docs, reason = "the variants are those of `Identity`")]
pub enum GroupId {
    Flat { amplification: u32, mesh: u32 },
    Exact { amplification: [u32; 3], mesh: [u32; 3] },
}

/// A line or triangle.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Primitive {
    /// Its vertices; empty if they were not written.
    pub indices: Vec<u32>,
    /// Whether it has `SV_CullPrimitive` set.
    pub is_culled: bool,
    /// Its outputs.
    pub attributes: Attributes,
}

/// The components of each output, by semantic and index. One that was not written is `None`.
pub type Attributes = BTreeMap<String, Vec<Option<Number>>>;

/// A component of an output.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[expect(missing_docs, reason = "each holds a number of that kind")]
pub enum Number {
    Integer(i64),
    Float(f32),
}

impl Mesh {
    pub(super) fn new(group: GroupId) -> Self {
        Self { group, counts: None, vertices: BTreeMap::new(), primitives: BTreeMap::new(), positions: BTreeMap::new() }
    }

    /// The `SV_Position` of a vertex, if all of it was written.
    pub fn position(&self, vertex: u32) -> Option<[f32; 4]> {
        let [x, y, z, w] = *self.positions.get(&vertex)?;
        Some([x?, y?, z?, w?])
    }

    /// The primitives that reach the rasterizer: within the counts, not culled, and with all their positions.
    pub fn drawn(&self) -> impl Iterator<Item = &Primitive> {
        let [vertices, primitives] = self.counts.unwrap_or([u32::MAX; 2]);
        let is_placed = move |&vertex: &u32| vertex < vertices && self.position(vertex).is_some();
        let within = self.primitives.range(..primitives).map(|(_, primitive)| primitive);
        within.filter(move |it| !it.is_culled && !it.indices.is_empty() && it.indices.iter().all(is_placed))
    }
}

impl Meshes {
    /// The drawn primitives as a Wavefront OBJ file, with an object for each group. Positions are divided by their W.
    pub fn obj(&self) -> String {
        let (mut text, mut count) = (String::new(), 0);
        for mesh in &self.meshes {
            _ = writeln!(text, "o {}", mesh.group);
            let mut numbers = BTreeMap::new();
            for (vertex, [x, y, z, w]) in mesh.positions.keys().filter_map(|&it| Some((it, mesh.position(it)?))) {
                // OBJ cannot spell what is not finite.
                let divide = |value: f32| [value / w, value].into_iter().find(|it| it.is_finite()).unwrap_or(0.0);
                let [x, y, z] = [x, y, z].map(divide);
                _ = writeln!(text, "v {x} {y} {z}");
                count += 1;
                numbers.insert(vertex, count);
            }
            for Primitive { indices, .. } in mesh.drawn() {
                text.push(if indices.len() == 2 { 'l' } else { 'f' });
                text.extend(indices.iter().map(|vertex| format!(" {}", numbers[vertex])));
                text.push('\n');
            }
        }
        text
    }
}

impl Present for Meshes {
    fn export(&self, format: Export) -> Option<Vec<u8>> {
        (format == Export::Obj).then(|| self.obj().into_bytes())
    }
}

/// As `amplification/mesh`.
impl fmt::Display for GroupId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flat { amplification, mesh } => write!(f, "{amplification}/{mesh}"),
            Self::Exact { amplification: [a, b, c], mesh: [x, y, z] } => write!(f, "{a},{b},{c}/{x},{y},{z}"),
        }
    }
}

impl fmt::Display for Meshes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.meshes.is_empty() {
            return writeln!(f, "No mesh group wrote anything.");
        }
        let mut table = Table::new(["amplification/mesh group", "vertices", "primitives", "culled", "drawn"]);
        for mesh in &self.meshes {
            let written = [mesh.vertices.len() as u32, mesh.primitives.len() as u32];
            let [vertices, primitives] = mesh.counts.unwrap_or(written);
            let culled = mesh.primitives.values().filter(|primitive| primitive.is_culled).count();
            table.row([&mesh.group, &vertices, &primitives, &culled, &mesh.drawn().count()]);
        }
        table.fmt(f)
    }
}

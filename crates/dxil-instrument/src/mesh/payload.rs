//! Three more words in the payload. They start where the original ends, so that a mesh shader finds them even if it
//! knows only the payload's size. It then cannot know the alignment either, and both shaders have to declare the same
//! size. So a payload whose size is a multiple of 8 gets a fourth word, which keeps it one.

use dxil_analysis::pointer_base;
use dxil_ir::limits::PAYLOAD_BYTES;
use dxil_ir::{AddressSpace, Builder, CastOp, Context, Emit, Func, InstData, Op, Type, Value};
use dxil_shader::{DxOp, EmitDx, spaces};

use crate::tool::{EmitTool, Tool};
use crate::{Error, Result};

/// The mode of `GroupMemoryBarrierWithGroupSync`.
const SYNC_GROUP_MEMORY: u32 = 9;

/// A payload's type with the words added.
struct Expanded {
    ty: Type,
    /// The position of the first added word among the fields.
    first: u32,
}

impl Expanded {
    /// Also declares the new size.
    fn of(tool: &mut Tool<'_>, func: Func, original: Type) -> Result<Self> {
        let Context { types, layout, .. } = &mut tool.shader.module.cx;
        let not_a_struct = || Error::Unsupported(format!("the payload {} is no struct", types.display(original)));
        let mut fields = types.as_struct(original).ok_or_else(not_a_struct)?.fields.to_vec();
        let end = fields.last().map_or(0, |&last| {
            layout.member_offset(types, original, fields.len() as u64 - 1) + layout.size(types, last)
        });
        let words = layout.size(types, original).div_ceil(4);
        let first = fields.len() + (words - end.div_ceil(4)) as usize;
        fields.resize(first + if words % 2 == 0 { 4 } else { 3 }, Type::I32);
        let ty = types.structure(Some("PIX_AS2MS_Expanded_Type"), &fields);
        let size = layout.size(types, ty);
        if size > PAYLOAD_BYTES {
            return Err(Error::NoRoom(format!("in the payload: it would take {size} of {PAYLOAD_BYTES} bytes")));
        }
        tool.entry(func).payload_size = Some(size as u32);
        Ok(Self { ty, first: first as u32 })
    }

    fn words(&self, build: &mut Builder<'_>, payload: Value) -> [Value; 3] {
        [0, 1, 2].map(|word| {
            let path = [build.u32(0), build.u32(self.first + word)];
            build.gep(payload, &path)
        })
    }
}

/// Makes an amplification shader send a copy of its payload, with what `words` makes of the grid that it launches.
pub(super) fn send(
    tool: &mut Tool<'_>,
    func: Func,
    words: impl Fn(&mut Builder<'_>, [Value; 3]) -> [Value; 3],
) -> Result<()> {
    for dispatch in tool.calls(func, |op| op == DxOp::DispatchMesh) {
        let (cx, body) = tool.body(func);
        let &[opcode, x, y, z, original] = body.operands(dispatch) else { unreachable!("it is a `dispatchMesh`") };
        let content = cx.types.pointee(cx.type_of(body, original)).unwrap_or(Type::VOID);
        let space = cx.types.address_space(cx.type_of(body, pointer_base(cx, body, original)));
        let expanded = Expanded::of(tool, func, content)?;

        let mut build = tool.before(func, dispatch);
        if space == Some(spaces::GROUP_SHARED) {
            // `DispatchMesh` implies this barrier, but the copy comes first.
            let mode = build.u32(SYNC_GROUP_MEMORY);
            build.dx(DxOp::Barrier, Type::VOID, &[mode]);
        }
        let copy = build.alloca(expanded.ty);
        copy_scalars(&mut build, [original, copy], content, &mut Vec::new());
        let values = words(&mut build, [x, y, z]);
        for (word, value) in expanded.words(&mut build, copy).into_iter().zip(values) {
            build.store(word, value);
        }
        let pointer = build.type_of(copy);
        let op = Op::Call(DxOp::DispatchMesh.declare(build.cx, &[pointer]));
        build.body.rewrite(dispatch, InstData { op, ..build.body[dispatch] }, &[opcode, x, y, z, copy]);
    }
    Ok(())
}

/// Copies the `ty` that `path` leads to in both objects.
fn copy_scalars(build: &mut Builder<'_>, objects: [Value; 2], ty: Type, path: &mut Vec<Value>) {
    let Some(count) = build.cx.types.member_count(ty) else {
        let [from, to] = objects.map(|object| build.member_pointer(object, path));
        let value = build.load(from);
        return build.store(to, value);
    };
    // An array of empty structs may have any length.
    let count = if build.cx.layout.size(&build.cx.types, ty) == 0 { 0 } else { count };
    for position in 0..count {
        let member = build.cx.types.member(ty, position).expect("the position is below the count");
        path.push(build.u32(position as u32));
        copy_scalars(build, objects, member, path);
        path.pop();
    }
}

/// Makes a mesh shader load the added words at its start. `None` if it declares no payload, and so cannot find them.
pub(super) fn receive(tool: &mut Tool<'_>, func: Func) -> Result<Option<[Value; 3]>> {
    let fetch = tool.calls(func, |op| op == DxOp::GetMeshPayload).first().copied();
    let declared = tool.entry(func).payload_size.unwrap_or(0);
    let (types, body) = (&mut tool.shader.module.cx.types, &tool.shader.module.bodies[func]);
    let old = fetch.map(|fetch| body[fetch].ty);
    let content = match old.and_then(|pointer| types.pointee(pointer)) {
        Some(content) => content,
        None if declared == 0 => return Ok(None),
        None => {
            let words = types.array(Type::I32, declared.div_ceil(4).into());
            types.structure(None, &[words])
        }
    };
    let space = old.and_then(|pointer| types.address_space(pointer)).unwrap_or(AddressSpace::default());
    let expanded = Expanded::of(tool, func, content)?;

    let mut build = tool.at_start(func);
    let pointer = build.cx.types.pointer(expanded.ty, space);
    let payload = build.dx(DxOp::GetMeshPayload, pointer, &[]);
    let words = expanded.words(&mut build, payload).map(|word| build.load(word));
    if let Some((fetch, old)) = fetch.zip(old) {
        let body = &mut *build.body;
        let is_member = |&user: &_| body[user].op == Op::Gep && body.operands(user).len() > 2;
        for member in body.users(fetch).filter(is_member).collect::<Vec<_>>() {
            body.set_operand(member, 0, payload);
        }
        let whole = if body.is_used(fetch) { build.cast(CastOp::Bitcast, payload, old) } else { payload };
        build.body.replace(fetch, whole);
    }
    Ok(Some(words))
}

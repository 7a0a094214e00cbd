//! From a handle back to its resource.

use dxil_ir::{Body, Const, ConstKind, Context, Global, Op, Value};

use crate::{DxCall, DxOp, Facts, HlCall, HlGroup, OpType, Resource, ResourceClass, ResourceProperties};

/// What the code that makes a handle says of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct HandleInfo<'a> {
    /// The declaration, unless the handle is from a heap or a parameter.
    pub resource: Option<&'a Resource>,
    /// What the nearest annotation says that the resource is, or else the declaration.
    pub properties: Option<ResourceProperties>,
    /// The absolute register or the position in the heap; in a library, the position in the array.
    pub index: Option<Value>,
    /// Whether it is from a descriptor heap.
    pub from_heap: bool,
}

impl Facts {
    /// Traces a handle through its annotations to where it is made.
    pub fn handle_info(&self, cx: &Context, body: &Body, mut handle: Value) -> HandleInfo<'_> {
        let mut info = HandleInfo::default();
        // Unreachable code may annotate a handle with itself.
        for _ in 0..body.inst_bound() {
            let Some(DxCall { op, args, .. }) = DxCall::of(cx, body, handle) else {
                if let Some(HlCall { group: HlGroup::AnnotateHandle, args: &[_, properties, _], .. }) =
                    HlCall::of(cx, body, handle)
                {
                    info.properties = ResourceProperties::of_constant(cx, properties);
                }
                break;
            };
            match (op, args) {
                (DxOp::AnnotateHandle, &[inner, properties]) => {
                    (handle, info.properties) =
                        (inner, info.properties.or(ResourceProperties::of_constant(cx, properties)));
                    continue;
                }
                (DxOp::CreateHandle, &[class, id, index, _]) => {
                    let class = cx.bits(class).and_then(ResourceClass::from_code);
                    info.resource =
                        class.zip(cx.bits(id)).and_then(|(class, id)| self.resources[class].get(id as usize));
                    info.index = Some(index);
                }
                (DxOp::CreateHandleFromBinding, &[binding, index, _]) => {
                    (info.resource, info.index) = (self.bound_resource(cx, binding), Some(index));
                }
                (DxOp::CreateHandleFromHeap, &[index, ..]) => (info.index, info.from_heap) = (Some(index), true),
                (DxOp::CreateHandleForLib, &[object]) => {
                    if let Some((Op::Load(_), &[pointer])) = body.definition(object) {
                        (info.resource, info.index) = self.resource_at(cx, body, pointer);
                    }
                }
                _ => {}
            }
            break;
        }
        info.properties = info.properties.or(info.resource.map(|resource| resource.properties));
        info
    }

    /// The resource that a `%dx.types.ResBind` constant names.
    pub fn bound_resource(&self, cx: &Context, binding: Value) -> Option<&Resource> {
        let [register, _, space, class] = const_fields(cx, binding)?;
        let resources = &self.resources[ResourceClass::from_code(class.into())?];
        let (wanted, place) = ((space, register), |it: &Resource| (it.binding.space, it.binding.register));
        bisect(resources, wanted, place).or_else(|| resources.iter().find(|resource| place(resource) == wanted))
    }

    /// The resource whose variable `pointer` points into, and the last index on the way.
    fn resource_at(&self, cx: &Context, body: &Body, pointer: Value) -> (Option<&Resource>, Option<Value>) {
        let (base, index) = match (body.definition(pointer), cx.const_kind(pointer)) {
            (Some((Op::Gep, &[base, .., index])), _) => (base, Some(index)),
            (_, Some(ConstKind::Expr(expr))) if expr.op == Op::Gep => {
                (expr.operands[0].into(), expr.operands.last().map(|&it| it.into()))
            }
            _ => (pointer, None),
        };
        let variable = base.as_const().and_then(|base| variable_behind(cx, base));
        (variable.and_then(|variable| self.resource_of(cx, variable)), index)
    }

    /// The resource that a variable stands for.
    pub fn resource_of(&self, cx: &Context, variable: Global) -> Option<&Resource> {
        let (wanted, key) = (Some(variable), |resource: &Resource| resource.variable(cx));
        let classes = || ResourceClass::ALL.iter().map(|&class| &self.resources[class]);
        let found = classes().find_map(|resources| bisect(resources, wanted, key));
        found.or_else(|| classes().flatten().find(|resource| key(resource) == wanted))
    }
}

/// The resource with this key, if the keys ascend. They mostly do, and there may be thousands.
fn bisect<K: Ord>(resources: &[Resource], wanted: K, key: impl Fn(&Resource) -> K) -> Option<&Resource> {
    resources
        .get(resources.partition_point(|resource| key(resource) < wanted))
        .filter(|resource| key(resource) == wanted)
}

/// The variable that `address` is, or is a cast of.
pub(crate) fn variable_behind(cx: &Context, address: Const) -> Option<Global> {
    match &cx.constants[address] {
        ConstKind::Expr(cast) => cx.as_global(*cast.operands.first()?),
        _ => cx.as_global(address),
    }
}

impl ResourceProperties {
    /// What a `%dx.types.ResourceProperties` constant says.
    pub fn of_constant(cx: &Context, constant: Value) -> Option<Self> {
        const_fields(cx, constant).map(|[basic, detail]| Self::from_words(basic, detail))
    }

    /// The constant that `annotateHandle` takes.
    pub fn to_constant(&self, cx: &mut Context) -> Const {
        let (ty, words) = (OpType::ResourceProperties.resolve(cx, &[]), self.to_words().map(|word| cx.u32(word)));
        cx.aggregate(ty, &words)
    }
}

/// The fields of a constant struct of integers, such as `%dx.types.ResBind`.
pub fn const_fields<const N: usize>(cx: &Context, value: Value) -> Option<[u32; N]> {
    let mut fields = [0; N];
    match cx.const_kind(value)? {
        ConstKind::Null => {}
        ConstKind::Aggregate(members) if members.len() == N => {
            for (field, &member) in fields.iter_mut().zip(members) {
                *field = cx.bits(member)? as u32;
            }
        }
        _ => return None,
    }
    Some(fields)
}

//! Fixing members of constant buffers, which is what other APIs have specialization constants for.
//!
//! ```text
//! %row = call @dx.op.cbufferLoadLegacy.i32(i32 59, %settings, i32 0)
//! %taps = extractvalue %row, 0                                            =>      with taps=4:
//! %again = icmp ult i32 %next, %taps                                              %again = icmp ult i32 %next, 4
//! ```
//!
//! Each [`Assignment`] becomes some bits of a buffer, and each load that can reach those bits gets them in place of
//! what the buffer holds. So the result is the original shader with those values, however it spells its loads.

mod assignment;
mod buffer;
mod loads;
mod number;
mod reflection;
mod shape;

use dxil_ir::Context;
use dxil_shader::{Facts, Phase, Resource, ResourceClass, Shader, ShaderFlags};

pub use assignment::Assignment;
use assignment::{Key, Target};
use buffer::FixedBuffer;
use shape::{Member, Shape};

/// Why values cannot be fixed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An assignment is ill formed, or does not fit the shader.
    #[error("cannot set `{target}`: {cause}")]
    Assignment {
        /// What was to be set.
        target: String,
        /// What is wrong, and what would be right.
        cause: String,
    },
    /// The module has not been lowered.
    #[error("high-level IR cannot be specialized; lower it first, with `dxil opt`")]
    HighLevel,
    /// A load might read a fixed value unnoticed.
    #[error("`{0}` reads a constant buffer that cannot be traced to its declaration, so it might miss a fixed value")]
    Untraceable(String),
}

/// Values for one shader's constant buffers.
#[derive(Clone, Debug)]
pub struct Specialization {
    buffers: Vec<FixedBuffer>,
}

/// A member of one buffer of a declaration.
struct Place<'a> {
    resource: &'a Resource,
    element: u32,
    member: Member,
}

impl Specialization {
    /// Finds what each assignment names, and reads its values. Where two overlap, the later one holds.
    pub fn new(Shader { module, facts }: &Shader, assignments: &[Assignment]) -> Result<Self, Error> {
        if facts.phase != Phase::Dxil {
            return Err(Error::HighLevel);
        }
        let mut specialization = Self { buffers: Vec::new() };
        let declared = Declared::all(&module.cx, facts);
        for assignment in assignments {
            let place = match &assignment.target {
                Target::Name(path) => named(&declared, path),
                Target::Register { register, space, offset, ty } => {
                    let is_native = facts.flags.contains(ShaderFlags::NATIVE_LOW_PRECISION);
                    ty.at(*offset, is_native).and_then(|member| bound(&declared, *register, *space, member))
                }
            };
            let fixed = place.and_then(|place| specialization.fix(&declared, &place, &assignment.values));
            fixed.map_err(|cause| Error::Assignment { target: assignment.name.clone(), cause })?;
        }
        Ok(specialization)
    }

    fn fix(&mut self, declared: &[Declared<'_>], place: &Place<'_>, values: &[String]) -> Result<(), String> {
        let Place { resource, element, member } = place;
        let known = self.buffers.iter().position(|buffer| (buffer.id, buffer.element) == (resource.id, *element));
        let position = known.unwrap_or_else(|| {
            let content = declared.iter().find(|it| it.resource.id == resource.id).and_then(|it| it.content.as_ref());
            self.buffers.push(FixedBuffer::new(resource, *element, content));
            self.buffers.len() - 1
        });
        self.buffers[position].set(member, values)
    }

    /// Replaces the loads that certainly read a fixed value. Answers whether there were any.
    ///
    /// Optimizing may then unroll a loop over an array, which makes more loads certain.
    pub fn replace_certain_loads(&self, shader: &mut Shader) -> bool {
        loads::replace_certain(shader, &self.buffers)
    }

    /// Makes each load that may read a fixed value look it up in a table. This is done last, and once. Answers whether
    /// there were any.
    pub fn replace_remaining_loads(&self, shader: &mut Shader) -> Result<bool, Error> {
        loads::replace_remaining(shader, &self.buffers)
    }
}

/// A constant buffer, and its members if reflection has them.
struct Declared<'a> {
    resource: &'a Resource,
    content: Option<Shape>,
}

impl<'a> Declared<'a> {
    fn all(cx: &Context, facts: &'a Facts) -> Vec<Self> {
        let buffers = facts.resources[ResourceClass::CBuffer].iter();
        buffers.map(|resource| Self { resource, content: reflection::content(cx, facts, resource) }).collect()
    }

    /// The members of a `cbuffer` block are global names. Those of a `ConstantBuffer<T>` are not.
    fn global_names(&self) -> Vec<&str> {
        let content = self.content.as_ref();
        content.filter(|_| self.template_argument().is_none()).map(Shape::field_names).unwrap_or_default()
    }

    /// Reflection wraps the `T` of a `ConstantBuffer<T>` in a member that is named after the buffer.
    fn template_argument(&self) -> Option<Member> {
        let content = self.content.as_ref().filter(|content| content.field_count() == 1)?;
        content.field(&self.resource.name).filter(|member| matches!(member.shape, Shape::Struct(_)))
    }

    /// Follows the keys after the buffer's own name.
    fn qualified(&self, keys: &[Key]) -> Result<Place<'a>, String> {
        let Resource { name, binding, .. } = self.resource;
        let (element, keys) = match keys {
            _ if binding.count == 1 => (0, keys),
            [Key::Index(index), rest @ ..] if *index < binding.count => (*index, rest),
            [Key::Index(_), ..] => return Err(format!("`{name}` has only {} buffers", binding.count)),
            _ => return Err(format!("`{name}` is an array of buffers; choose one, as in `{name}[0]`")),
        };
        let content = self.template_argument().or_else(|| self.content.clone().map(Member::at_start));
        Ok(Place { resource: self.resource, element, member: content.ok_or(NO_REFLECTION)?.follow(keys)? })
    }
}

const NO_REFLECTION: &str = "the shader's reflection is stripped, so nothing has a name; give the register, byte \
    offset and type, as in `b0+16:float4`";

fn named<'a>(declared: &[Declared<'a>], path: &[Key]) -> Result<Place<'a>, String> {
    let [Key::Name(first), rest @ ..] = path else { return Err("it does not start with a name".into()) };
    let owners: Vec<_> = declared.iter().filter(|buffer| buffer.global_names().contains(&first.as_str())).collect();
    match (&owners[..], declared.iter().find(|buffer| buffer.resource.name == *first)) {
        ([owner], None) => owner.qualified(path),
        ([owner], Some(buffer)) => owner.qualified(path).or_else(|_| buffer.qualified(rest)),
        (_, Some(buffer)) => buffer.qualified(rest),
        ([one, other, ..], None) => {
            let [one, other] = [one, other].map(|owner| &owner.resource.name);
            Err(format!("several buffers have such a member; write `{one}.{first}` or `{other}.{first}`"))
        }
        ([], None) => Err(unknown_name(declared, first)),
    }
}

fn unknown_name(declared: &[Declared<'_>], name: &str) -> String {
    if declared.is_empty() {
        return "the shader has no constant buffer".into();
    }
    if declared.iter().all(|buffer| buffer.content.is_none()) {
        return NO_REFLECTION.into();
    }
    let has_it = |buffer: &&Declared<'_>| buffer.template_argument().is_some_and(|it| it.shape.field(name).is_some());
    let advice = match declared.iter().find(has_it) {
        Some(Declared { resource, .. }) => {
            let element = if resource.binding.count == 1 { "" } else { "[0]" };
            format!("did you mean `{}{element}.{name}`?", resource.name)
        }
        None => {
            let members = declared.iter().flat_map(Declared::global_names);
            shape::advice(name, declared.iter().map(|buffer| buffer.resource.name.as_str()).chain(members).collect())
        }
    };
    format!("no constant buffer has a member `{name}`; {advice}")
}

fn bound<'a>(declared: &[Declared<'a>], register: u32, space: u32, member: Member) -> Result<Place<'a>, String> {
    let mut resources = declared.iter().map(|buffer| buffer.resource);
    let resource =
        resources.find(|it| it.binding.space == space && it.binding.contains(register)).ok_or_else(|| {
            let bindings = declared.iter().map(|buffer| buffer.resource.binding);
            let names: Vec<_> = bindings.map(|it| format!("b{},space{}", it.register, it.space)).collect();
            let others = if names.is_empty() { "none".into() } else { names.join(" and ") };
            format!("no constant buffer is bound there; the shader has {others}")
        })?;
    Ok(Place { resource, element: register - resource.binding.register, member })
}

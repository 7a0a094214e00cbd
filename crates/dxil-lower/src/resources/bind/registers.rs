//! Registers for the resources that name none.
//!
//! Each takes the first gap that is wide enough, in the order of declaration. An unbounded array takes all that lies
//! past the last register in use. Applications rely on the outcome, so it has to be DXC's.
//!
//! ```text
//! Texture2D a : register(t1);   Texture2D b[2];   Texture2D c;        =>   a: t1   b: t2, t3   c: t0
//! ```

use std::collections::BTreeMap;
use std::ops::Range;

use dxil_ir::Context;
use dxil_shader::debug::BINDING_TABLE;
use dxil_shader::{Binding, Resource, ResourceClass, Resources};

const END_OF_SPACE: u64 = 1 << 32;

/// Gives the resources without a register those that the module's binding table names, and removes the table.
pub(super) fn apply_binding_table(cx: &mut Context, resources: &mut Resources) {
    for &row in cx.metadata.named(BINDING_TABLE).unwrap_or_default() {
        let Some(&[Some(name), Some(class), Some(register), Some(space)]) = cx.metadata.as_tuple(row) else { continue };
        let numbers = [class, register, space].map(|number| cx.meta_bits(number));
        if let [Some(class), Some(register), Some(space)] = numbers
            && let Some(class) = ResourceClass::from_code(class)
            && let Some(resource) = resources[class].iter_mut().find(|it| Some(&*it.name) == cx.metadata.as_str(name))
            && !resource.binding.is_assigned()
        {
            (resource.binding.register, resource.binding.space) = (register as u32, space as u32);
        }
    }
    cx.metadata.remove_named(BINDING_TABLE);
}

/// Completes the bindings of one class of resources, keeping clear of the `reserved` ones.
pub(super) fn allocate(resources: &mut [Resource], reserved: &[Binding], default_space: u32) -> Result<(), String> {
    refuse_overlap(resources)?;
    let mut free = FreeRegisters::default();
    let explicit = resources.iter().map(|resource| &resource.binding).chain(reserved);
    explicit.filter(|&&binding| binding.is_assigned()).for_each(|&binding| free.take(binding));

    for Resource { binding, name, .. } in resources.iter_mut().filter(|resource| !resource.binding.is_assigned()) {
        if binding.space == Binding::UNASSIGNED {
            binding.space = default_space;
        }
        let Some(register) = free.find(*binding) else {
            return Err(format!("space {} has no room left for the resource `{name}`", binding.space));
        };
        binding.register = register;
        free.take(*binding);
    }
    Ok(())
}

fn refuse_overlap(resources: &[Resource]) -> Result<(), String> {
    let mut explicit: Vec<&Resource> = resources.iter().filter(|resource| resource.binding.is_assigned()).collect();
    explicit.sort_by_key(|resource| resource.binding);
    for pair in explicit.windows(2) {
        let (low, high) = (pair[0], pair[1]);
        if low.binding.space == high.binding.space && low.binding.contains(high.binding.register) {
            let letter = low.properties.class.name();
            return Err(format!(
                "the resource `{}` at {letter}{} overlaps `{}` at {letter}{} in space {}",
                high.name, high.binding.register, low.name, low.binding.register, low.binding.space
            ));
        }
    }
    Ok(())
}

/// The gaps of each space, in order.
#[derive(Default)]
struct FreeRegisters(BTreeMap<u32, Vec<Range<u64>>>);

impl FreeRegisters {
    fn gaps(&mut self, space: u32) -> &mut Vec<Range<u64>> {
        self.0.entry(space).or_insert_with(|| std::iter::once(0..END_OF_SPACE).collect())
    }

    fn find(&mut self, Binding { space, count, .. }: Binding) -> Option<u32> {
        let fits = |gap: &&Range<u64>| match count {
            Binding::UNBOUNDED => gap.end == END_OF_SPACE,
            _ => gap.end - gap.start >= count.into(),
        };
        self.gaps(space).iter().find(fits).map(|gap| gap.start as u32)
    }

    fn take(&mut self, binding: Binding) {
        let (start, end) = (u64::from(binding.register), u64::from(binding.last()) + 1);
        let gaps = self.gaps(binding.space);
        let touched = gaps.partition_point(|gap| gap.end <= start)..gaps.partition_point(|gap| gap.start < end);
        if let Some(hit @ [first, ..]) = gaps.get(touched.clone()) {
            let around = [first.start..start, end..hit[hit.len() - 1].end];
            gaps.splice(touched, around.into_iter().filter(|gap| !gap.is_empty()));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn taking_registers_splits_trims_and_removes_gaps() {
        let mut free = FreeRegisters::default();
        let mut take = |register, count| {
            free.take(Binding { space: 0, register, count });
            free.gaps(0).iter().map(|gap| (gap.start, gap.end)).collect::<Vec<_>>()
        };
        assert_eq!(take(2, 1), [(0, 2), (3, END_OF_SPACE)]);
        assert_eq!(take(5, 2), [(0, 2), (3, 5), (7, END_OF_SPACE)]);
        assert_eq!(take(5, 1), [(0, 2), (3, 5), (7, END_OF_SPACE)]);
        assert_eq!(take(1, 7), [(0, 1), (8, END_OF_SPACE)]);
        assert_eq!(take(9, Binding::UNBOUNDED), [(0, 1), (8, 9)]);
    }
}

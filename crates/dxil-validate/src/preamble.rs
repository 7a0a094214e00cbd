//! What DXC's reader demands of a module as a whole, and our own readers only carry.

use dxil_ir::Module;
use dxil_shader::debug::DebugInfo;

use crate::Rule;
use crate::findings::Findings;
use crate::metadata::integer;

/// The version of LLVM 3.7's debug information.
const DEBUG_INFO_VERSION: u64 = 3;

pub fn check(module: &Module, findings: &mut Findings) {
    let (cx, layout) = (&module.cx, module.cx.layout.text());
    if let Some(entry) = layout.split('-').find(|entry| !layout.is_empty() && !is_layout_entry(entry)) {
        findings.report(Rule::BitcodeValid, format_args!("the data layout has the malformed entry `{entry}`"));
    }
    let flags =
        cx.metadata.named("llvm.module.flags").into_iter().flatten().filter_map(|&flag| cx.metadata.as_tuple(flag));
    let version = flags.into_iter().find_map(|flag| match *flag {
        [_, Some(name), value] if cx.metadata.as_str(name) == Some("Debug Info Version") => integer(cx, value),
        _ => None,
    });
    let has_debug_info =
        || DebugInfo::new(cx).is_present() || module.bodies.iter().any(|(_, body)| body.has_debug_info());
    if version != Some(DEBUG_INFO_VERSION) && has_debug_info() {
        findings.report(Rule::BitcodeValid, "debug information needs the module flag \"Debug Info Version\" of 3");
    }
}

/// Whether this is an entry of an LLVM data layout, such as `i32:32` or `n8:16:32`.
fn is_layout_entry(entry: &str) -> bool {
    let Some((letter, rest)) = entry.split_at_checked(1) else { return false };
    let mut parts = rest.split(':');
    let first = parts.next().unwrap_or_default();
    let subject = if first.is_empty() { Some(0) } else { first.parse::<u32>().ok() };
    let bits: Option<Vec<u32>> = parts.map(|part| part.parse().ok()).collect();
    let is_alignment = |bits: &u32| *bits >= 8 && bits.is_power_of_two();
    match (letter, subject, bits.as_deref()) {
        ("e" | "E" | "s", ..) => true,
        ("m", ..) => matches!(rest, ":e" | ":o" | ":m" | ":w" | ":x"),
        ("p", Some(..0x100_0000), Some([size @ 8..=u32::MAX, aligns @ ..])) => {
            size % 8 == 0 && !aligns.is_empty() && aligns.iter().all(is_alignment)
        }
        ("i" | "v" | "f", Some(_), Some(aligns @ [_, ..])) => aligns.iter().all(is_alignment),
        ("a", Some(0), Some(aligns @ [_, ..])) => aligns.iter().all(|bits| *bits == 0 || is_alignment(bits)),
        ("n", Some(1..), Some(widths)) => !widths.contains(&0),
        ("S", Some(bits), Some([])) => bits % 8 == 0,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_accepted(text: &str) -> bool {
        let mut findings = Findings::default();
        check(&dxil_text::parse(text).unwrap(), &mut findings);
        !findings.has_errors()
    }

    #[test]
    fn data_layouts_are_well_formed() {
        let accepts = |layout| is_accepted(&format!("target datalayout = \"{layout}\""));
        assert!(["", "E-p:64:64", "e-m:e-p:32:32-i1:32-f:64:64-n8:16:32:64"].into_iter().all(accepts));
        assert!(!["zzz", "e-", "e-i32", "e-i32:3", "e-m:q", "e-n0", "e-p:0:32"].into_iter().any(accepts));
    }

    #[test]
    fn debug_information_states_its_version() {
        let with = |version| {
            format!(
                "!llvm.dbg.cu = !{{}}\n!llvm.module.flags = !{{!0}}\n!0 = !{{i32 2, !\"Debug Info Version\", i32 {version}}}"
            )
        };
        assert!(is_accepted(&with(3)));
        assert!(!is_accepted(&with(2)));
        assert!(!is_accepted("!llvm.dbg.cu = !{}"));
    }
}

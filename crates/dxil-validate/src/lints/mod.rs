//! Warnings of what DXC's validator lets through, and drivers or the runtime then break on.

mod divergence;
mod handles;
mod interface;
#[cfg(test)]
mod tests;

use std::cell::LazyCell;

use dxil_analysis::{Analyses, Subject, Uniformity};
use dxil_container::derive::Needs;
use dxil_container::{Container, Digest};
use dxil_shader::Shader;

use crate::Rule;
use crate::findings::{Findings, Site};

/// Checks a valid shader, and the container that it is in.
pub fn check(shader: &Shader, needs: &Needs, container: Option<&[u8]>, findings: &mut Findings) {
    let Shader { module, facts } = shader;
    let demands = divergence::Demands::of(shader, needs);
    for (func, body) in module.bodies.iter() {
        let subject = Subject { cx: &module.cx, facts, func, body };
        // Most functions never ask.
        let uniformity = LazyCell::new(|| Uniformity::hopeful(subject, &mut Analyses::default()));
        demands.check(subject, || &uniformity, findings);
        handles::check(subject, &needs[func].operations, || &uniformity, findings);
    }
    interface::check(shader, needs, findings.at(Site::Module));
    if let Some(bytes) = container {
        check_hash(bytes, findings);
    }
}

fn check_hash(bytes: &[u8], findings: &mut Findings) {
    let Ok(container) = Container::parse(bytes) else { return };
    let is_placeholder = [Digest::UNSIGNED, Digest::BYPASS, Digest::PREVIEW].contains(&container.digest);
    let is_right = || container.digest == Digest::of_container(&bytes[..container.size()]);
    findings.require(is_placeholder || is_right(), Rule::LintContainerHash);
}

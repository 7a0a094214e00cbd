//! Warnings of what is valid, but breaks on some drivers. Their rules are the `LINT.*` rows of the table.

use dxil_container::derive::Needs;
use dxil_shader::Shader;

use crate::findings::Findings;

/// Looks at a shader that has no errors, and at the `file` of its container if it has one.
pub fn check(_shader: &Shader, _needs: &Needs, _file: Option<&[u8]>, _findings: &mut Findings) {}

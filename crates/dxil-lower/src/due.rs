//! Which steps of lowering are still to be done. A module says so itself, by empty lists of metadata, since it may be
//! saved and loaded between two passes.

use dxil_shader::Shader;

/// A step after the translation.
#[derive(Clone, Copy)]
pub(crate) enum Due {
    Unrolling,
    /// Until then, handles have their provisional form.
    Binding,
}

impl Due {
    fn list(self) -> &'static str {
        match self {
            Self::Unrolling => "dx.lower.loops",
            Self::Binding => "dx.unbound",
        }
    }

    pub fn mark(self, shader: &mut Shader) {
        shader.module.cx.metadata.set_named(self.list(), Vec::new());
    }

    /// Whether the step is still to be done. Afterwards it is not.
    pub fn take(self, shader: &mut Shader) -> bool {
        shader.module.cx.metadata.remove_named(self.list())
    }
}

//! Changing a body's arguments.

use super::{ArgNode, Body};
use crate::{Arg, Const, Type, Value};

impl Body {
    /// Adds an argument at the end.
    pub fn push_arg(&mut self, ty: Type) -> Value {
        self.args.push(ArgNode { ty, first_use: None }).into()
    }

    /// Keeps the arguments whose entry in `kept` is true, and closes the gaps. The others have to be unused.
    pub fn retain_args(&mut self, kept: &[bool]) {
        let mut count = 0;
        for (old, &is_kept) in self.args().zip(kept) {
            if is_kept {
                let new = Arg::from_index(count);
                self.args[new].ty = self.args[old].ty;
                self.replace_uses(old.into(), new.into());
                self.names.move_name(old, new);
                count += 1;
            } else {
                assert!(!self.is_used(old), "{old:?} is still used");
                let lost = Const::scalar_undef(self.args[old].ty).or(Const::scalar_undef(Type::I32));
                self.replace_uses(old.into(), lost.expect("i32 is a scalar").into());
            }
        }
        self.args = self.args.values().take(count).cloned().collect();
    }
}

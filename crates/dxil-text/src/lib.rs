//! DXIL as text, in DXC's dialect of LLVM 3.7 assembly.
//!
//! [`parse`] reads what `dxc -dumpbin`, `-Fc` and `-fcgl` list. [`print()`] gives DXC's text for a module, apart from
//! comments, and a [`Listing`] shows single pieces of it under the same numbers.
//!
//! ```
//! let module = dxil_text::parse(
//!     "define i32 @double(i32 %x) {
//!        %1 = add i32 %x, %x
//!        ret i32 %1
//!      }",
//! )?;
//! let (func, body) = module.bodies.iter().next().unwrap();
//! let sum = body.all_insts().next().unwrap();
//! assert_eq!(dxil_text::Listing::new(&module).instruction(func, sum), "%1 = add i32 %x, %x");
//! # Ok::<(), dxil_text::Error>(())
//! ```

mod error;
mod float;
mod keywords;
mod parse;
mod print;

pub use error::Error;
pub use parse::{decode, parse, parse_bytes};
pub use print::{Annotator, Listing, print};

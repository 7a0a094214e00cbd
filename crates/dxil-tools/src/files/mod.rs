//! Where bytes come from and where they go.
//!
//! Two things keep a run from losing data. [`Claims`] refuses, before anything is written, an output that would replace
//! an input or another output. [`replace_together`] replaces files whole, and those that belong together all or none.

mod claims;
mod input;
mod output;
pub mod path;
mod pdb;
mod plan;
mod replace;
mod response;
mod variants;

pub use claims::{Claim, Claims, Role};
pub use input::{Input, Inputs, decode_text};
pub use output::{Output, Outputs};
pub use pdb::PdbSource;
pub use plan::{Job, Plan};
pub use replace::{Durability, replace_together};
pub use response::expand_response_files;
pub use variants::{Variant, read_variants};

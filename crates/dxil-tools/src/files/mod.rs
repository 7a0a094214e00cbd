//! Where bytes come from and where they go.

mod input;
mod output;
mod pdb;
pub mod pdb_output;
mod response;
mod staged;
mod variants;

pub use input::{Input, Inputs};
pub use output::{Job, Output, Outputs, names_folder};
pub use pdb::PdbSource;
pub use response::expand_response_files;
pub use staged::Staged;
pub use variants::read_variants;

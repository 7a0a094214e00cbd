//! One call for each job: optimizes a shader, checks that it computes the same, and says what that gained.
//!
//! ```sh
//! cargo run -p dxil --example optimize -- examples/post_composite_ps.dxil optimized.dxil
//! ```

use std::error::Error;
use std::{env, fs};

use dxil::Level;

fn optimize(compiled: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let optimized = dxil::optimize(compiled, &Level::O3.into())?;

    let comparison = dxil::equiv(compiled, &optimized, &Default::default())?;
    if let Some(difference) = comparison.difference {
        return Err(difference.to_string().into());
    }
    let [before, after] = comparison.sides.map(|side| side.counts.instructions);
    println!("{} results agree, and took {after} instructions instead of {before}", comparison.results);

    for warning in dxil::validate(&optimized, dxil::validator::Options { lints: true, pdb: None })?.diagnostics {
        println!("{warning}");
    }
    Ok(optimized)
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, input, output] = &env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: optimize IN OUT".into());
    };
    Ok(fs::write(output, optimize(&fs::read(input)?)?)?)
}

#[test]
fn the_result_is_smaller() {
    let compiled = include_bytes!("../../../examples/post_composite_ps.dxil");
    assert!(optimize(compiled).unwrap().len() < compiled.len());
}

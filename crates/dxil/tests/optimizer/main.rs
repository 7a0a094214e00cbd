//! The optimizer on whole shaders. The tests of single passes are the files in `../passes`.

mod faults;
mod names;
mod specialize;

//! Instruments shaders, runs them, and compares what is decoded with what is known to have happened.
//!
//! The first lines of each file in `tests/shaders` name what DXC made of it, and with which arguments. A test whose
//! name starts with `d` and a number guards against that defect of DXC's passes, as `docs/instrument.md` lists them.

mod access;
mod base;
mod checks;
mod flags;
mod markers;
mod mesh;
mod overdraw;
mod pixel;
mod proton;
mod ray_log;
mod support;
mod trace;

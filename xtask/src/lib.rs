//! The project's chores, one module for each, and what they share. They run on Unix-like systems.

#![cfg(unix)]

pub mod bench;
pub mod catalogue;
mod command;
pub mod corpus;
#[expect(unsafe_code, reason = "asks the system for processor time")]
pub mod cpu_time;
pub mod damage;
pub mod dxc;
pub mod dxopt;
pub mod equiv;
pub mod fuzz;
pub mod instrument;
pub mod kernels;
pub mod lower;
pub mod offload;
pub mod outputs;
pub mod pix;
mod pix_jobs;
pub mod quality;
mod run_lines;
pub mod samples;
pub mod scale;
pub mod scores;
#[cfg(feature = "spirv")]
pub mod spirv;
pub mod verdicts;

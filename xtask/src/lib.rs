//! The project's chores, one module for each, and what they share. They run on Unix-like systems.

pub mod dxc;

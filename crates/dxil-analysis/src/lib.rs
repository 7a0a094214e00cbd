//! Analyses of DXIL, their cache, and the interface of a pass.

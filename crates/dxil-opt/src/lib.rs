//! Optimizing passes for DXIL.

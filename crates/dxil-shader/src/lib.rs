//! What DXIL means: operations, entry points, resources and signatures.

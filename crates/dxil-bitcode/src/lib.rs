//! Reads and writes DXIL's bitcode, in DXC's encoding.

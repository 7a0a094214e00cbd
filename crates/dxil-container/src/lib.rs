//! Direct3D shader containers: parts, hashes, PDBs, and everything derived from the code.

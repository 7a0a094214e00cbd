//! Parses and prints DXIL as text, in DXC's dialect.

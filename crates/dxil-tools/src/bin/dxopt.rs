//! `dxil dxopt`, under the name of DXC's program.

fn main() -> std::process::ExitCode {
    dxil_tools::dxopt()
}

//! The `mylly` program. Its code is in the library, where the Python package finds it too.

fn main() -> std::process::ExitCode {
    mylly::program::main(std::env::args_os().collect())
}

//! The `mylly` program.

fn main() -> std::process::ExitCode {
    mylly::run_command_line()
}

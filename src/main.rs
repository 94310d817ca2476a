fn main() -> std::process::ExitCode {
    locscope::run_command_line()
}

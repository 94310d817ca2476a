mod allocator;

fn main() -> std::process::ExitCode {
    // SAFETY: this is the first thing that the process does.
    unsafe { allocator::share_with_parsers() };
    locscope::run_command_line()
}

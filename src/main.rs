fn main() -> std::process::ExitCode {
    labyrinth::command_line()
}

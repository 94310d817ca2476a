use std::process::{Command, Stdio};

use crate::support::Project;

#[test]
fn every_command_has_examples_that_parse_a_manual_and_completions() {
    let folder = Project::folder(&[]);
    let [help, manual, completions] = ["--help", "man", "completions bash"].map(|line| folder.command(line).success());
    let listed = help.split_once("Commands:\n").unwrap().1.lines().take_while(|line| !line.is_empty());
    let commands = listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    let commands: Vec<_> = commands.filter(|&command| command != "help").collect();
    assert!(commands.contains(&"omissions"), "{commands:?}");
    for command in commands {
        assert!(
            manual.contains(&format!("LOCSCOPE {}", command.to_uppercase())) && completions.contains(command),
            "{command}"
        );
        let help = folder.run(&[command, "--help"]).success();
        for example in help
            .split_once("Examples:")
            .unwrap()
            .1
            .split("locscope ")
            .skip(1)
            .filter(|it| !it.contains("/completions/") && it.contains(command))
        {
            let words: Vec<_> = example.split_whitespace().take_while(|&word| word != ">").collect();
            assert_ne!(folder.run(&words).code, 2, "{example}");
        }
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for command in [&["man"][..], &["completions", "zsh"], &["symbols", "--no-cache", "src"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Command::new(env!("CARGO_BIN_EXE_locscope"))
            .args(command)
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""));
    }
}

#[test]
fn no_color_wins_over_a_request_for_colours() {
    let is_coloured = |no_color: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_locscope"));
        command
            .args(["index", "--no-cache", "fixtures/example/repo"])
            .env("CLICOLOR_FORCE", "1")
            .env("NO_COLOR", no_color);
        command.output().unwrap().stdout.contains(&0x1b)
    };
    assert_eq!(["", "1"].map(is_coloured), [true, false]);
}

/// These files are the promise: a field may be added to them, and none may go.
#[test]
fn the_published_schemas_are_those_of_the_types() {
    let files: Vec<_> = std::fs::read_dir("docs/schemas").unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    for file in files {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let printed = Project::folder(&[]).run(&["schema", name]).success();
        assert!(
            printed == std::fs::read_to_string(&file).unwrap(),
            "write `locscope schema {name}` to {}",
            file.display()
        );
    }
}

//! The hook that tells an agent what it forgot, and the configuration that installs it.

use serde_json::{Value, json};

use crate::support::{Project, Run};

const PRICE: &str = "def price(product):\n    return 1\n";
const BROKEN: &str = "def price(product, currency):\n    return 1\n";
const CART: &str = "from prices import price\n\n\ndef total():\n    return price('tea')\n";

fn project() -> Project {
    Project::repository(&[("prices.py", PRICE), ("cart.py", CART), ("docs/notes.md", "Notes\n")])
}

/// The hook is started elsewhere, as only the event says where the agent works.
fn send(project: &Project, name: &str, more: Value) -> Run {
    let mut event = json!({"session_id": "s", "cwd": project.path(), "hook_event_name": name, "transcript_path": null});
    event.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    project.pipe_in("..", "hook", &event.to_string())
}

fn start(project: &Project, source: &str) {
    assert_eq!(send(project, "SessionStart", json!({"source": source})).success(), "");
}

fn stop(project: &Project) -> String {
    send(project, "Stop", json!({"stop_hook_active": false})).success()
}

#[test]
fn an_agent_is_sent_back_once_and_the_repository_is_left_alone() {
    let project = project();
    start(&project, "startup");
    assert_eq!(stop(&project), "");
    project.write("prices.py", BROKEN);
    let status = project.git(&["status", "--short", "--ignored"]);

    let reply = send(&project, "Stop", json!({"cwd": project.path().join("docs")})).json();
    let reason = reply["reason"].as_str().unwrap();
    assert!(reason.contains("cart.py:5") && !reason.contains('\x1b'), "{reason}");
    // Codex refuses a reply with any other field.
    assert_eq!(reply, json!({"decision": "block", "reason": reason}));
    assert_eq!(send(&project, "Stop", json!({"stop_hook_active": true})).success(), "");
    assert_eq!(send(&project, "PreToolUse", json!({})).success(), "");
    assert_eq!(project.git(&["status", "--short", "--ignored"]), status);
}

#[test]
fn commits_count_until_a_new_session_starts() {
    let project = project();
    start(&project, "startup");
    project.write("prices.py", BROKEN);
    project.commit();
    for source in ["compact", "resume"] {
        start(&project, source);
        assert!(stop(&project).contains("cart.py:5"), "{source}");
    }
    assert_eq!(send(&project, "Stop", json!({"session_id": "../another"})).success(), "");
    start(&project, "clear");
    assert_eq!(stop(&project), "");
}

#[test]
fn work_in_a_repository_without_commits_counts() {
    let project = Project::folder(&[]);
    project.git(&["init", "-q"]);
    start(&project, "startup");
    project.write("prices.py", BROKEN);
    project.write("cart.py", CART);
    project.commit();
    assert!(stop(&project).contains("cart.py:5"));
}

#[test]
fn what_the_user_left_broken_is_not_laid_to_the_agent() {
    let project = project();
    project.write("prices.py", BROKEN);
    start(&project, "startup");
    assert_eq!(stop(&project), "");
    project.write("more.py", "def broken(:\n");
    let reply = stop(&project);
    assert!(reply.contains("more.py") && !reply.contains("cart.py"), "{reply}");
    project.write("cart.py", format!("{CART}\n\ndef tax():\n    return price('tax')\n"));
    assert!(stop(&project).contains("cart.py:9"));
}

#[test]
fn an_amended_commit_is_not_laid_to_the_agent_either() {
    let project = project();
    project.write("prices.py", BROKEN);
    project.commit();
    start(&project, "startup");
    project.write("docs/notes.md", "More notes\n");
    project.git(&["commit", "-qa", "--amend", "-m", "amended"]);
    assert_eq!(stop(&project), "");
}

#[test]
fn neither_a_compaction_nor_a_nested_repository_hides_the_work() {
    let project = project();
    project.write("prices.py", BROKEN);
    start(&project, "compact");
    assert!(stop(&project).contains("cart.py:5"));

    project.write("prices.py", PRICE);
    start(&project, "startup");
    project.git(&["init", "-q", "nested"]);
    project.write("prices.py", BROKEN);
    assert!(send(&project, "Stop", json!({"cwd": project.path().join("nested")})).success().contains("cart.py:5"));
}

#[test]
fn no_failure_of_its_own_stops_the_agent() {
    let plain = Project::folder(&[("prices.py", BROKEN), ("cart.py", CART)]);
    let run = send(&plain, "Stop", json!({}));
    assert_eq!((run.code, run.stdout + &run.stderr), (0, String::new()));

    let project = project();
    project.write("prices.py", BROKEN);
    for input in
        ["", "[1]", "{\"hook_event_name\": 3}", "{\"hook_event_name\": \"Stop\", \"cwd\": \"/no/such/folder\"}"]
    {
        assert_eq!(project.pipe_in("", "hook", input).success(), "", "{input}");
    }
    assert_eq!(project.command("hook --unknown").code, 1);
    assert!(project.pipe_in("", "hook", "\u{feff}{\"hook_event_name\": \"Stop\"}\r\n").success().contains("block"));
    std::fs::remove_dir_all(project.path().join(".git/objects")).unwrap();
    assert_eq!(stop(&project), "");
}

#[test]
fn it_gives_up_quietly_when_its_time_is_over() {
    let mut hook = std::process::Command::new(env!("CARGO_BIN_EXE_locscope"));
    let pipe = std::process::Stdio::piped;
    let mut child = hook.args(["hook", "--timeout", "0"]).stdin(pipe()).stdout(pipe()).stderr(pipe()).spawn().unwrap();
    // No event comes, and the pipe stays open.
    let _input = child.stdin.take();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stdout.is_empty() && output.stderr.is_empty());
}

#[test]
fn both_agents_get_the_same_hooks_and_server_in_their_own_formats() {
    let project = Project::folder(&[]);
    let of_codex = |line: &str| toml::from_str::<Value>(&project.command(line).success()).unwrap();
    let hooks = project.command("setup claude").json();
    assert_eq!(hooks["hooks"]["Stop"][0]["hooks"][0]["command"], "locscope hook");
    assert_eq!(hooks["hooks"]["SessionStart"], hooks["hooks"]["Stop"]);
    assert_eq!(of_codex("setup codex"), hooks);
    let server = json!({"locscope": {"command": "locscope", "args": ["mcp"]}});
    assert_eq!(project.command("setup claude --server").json()["mcpServers"], server);
    assert_eq!(of_codex("setup codex --server")["mcp_servers"], server);
}

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Value, json};

use crate::support::Project;

const PRICES: &str = "def unit_price(item):\n    return item.cost\n";
const CART: &str =
    "from prices import unit_price\n\nclass Cart:\n    def total(self, item):\n        return unit_price(item)\n";

fn shop() -> Project {
    Project::repository(&[("prices.py", PRICES), ("cart.py", CART)])
}

fn message(id: usize, method: &str, params: Value) -> String {
    json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}).to_string()
}

fn greeting() -> String {
    let client = json!({"name": "test", "version": "1"});
    message(0, "initialize", json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}))
}

fn call(id: usize, tool: &str, arguments: Value) -> String {
    message(id, "tools/call", json!({"name": tool, "arguments": arguments}))
}

struct Server {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Server {
    fn start(project: &Project) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_locscope"));
        command.args(["mcp", "--repo"]).arg(project.path()).env("LOCSCOPE_CACHE", project.cache());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut server = Self { output: BufReader::new(child.stdout.take().unwrap()), child };
        assert_eq!(server.exchange(&greeting())["result"]["serverInfo"]["name"], "locscope");
        server
    }

    fn exchange(&mut self, line: &str) -> Value {
        writeln!(self.child.stdin.as_mut().unwrap(), "{line}").unwrap();
        let mut reply = String::new();
        self.output.read_line(&mut reply).unwrap();
        serde_json::from_str(&reply).unwrap()
    }

    /// The text and the structured content.
    fn ask(&mut self, tool: &str, arguments: Value) -> (String, Value) {
        let result = self.exchange(&call(1, tool, arguments))["result"].take();
        assert_eq!(result["isError"], false, "{result}");
        let text = result["content"][0]["text"].as_str().unwrap();
        assert!(!text.contains('\x1b') && !text.contains(" --"), "{text}");
        (text.to_owned(), result["structuredContent"].clone())
    }

    fn refusal(&mut self, tool: &str, arguments: Value) -> String {
        let result = self.exchange(&call(1, tool, arguments))["result"].take();
        assert_eq!(result["isError"], true, "{result}");
        result["content"][0]["text"].as_str().unwrap().to_owned()
    }

    fn calling_files(&mut self) -> Vec<String> {
        let (_, content) = self.ask("callers", json!({"name": "unit_price"}));
        content["callers"].as_array().unwrap().iter().map(|it| it["path"].as_str().unwrap().to_owned()).collect()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // This closes its input first.
        self.child.wait().unwrap();
    }
}

#[test]
fn four_read_only_tools_are_listed() {
    let project = shop();
    let listed = Server::start(&project).exchange(&message(1, "tools/list", json!({})));
    let tools = listed["result"]["tools"].as_array().unwrap();
    assert_eq!(Vec::from_iter(tools.iter().map(|it| &it["name"])), ["locate", "omissions", "callers", "symbols"]);
    assert!(tools.iter().all(|it| it["annotations"]["readOnlyHint"] == true));
}

#[test]
fn answers_follow_edits_new_and_deleted_files_commits_and_branches() {
    let project = shop();
    let mut server = Server::start(&project);
    assert_eq!(server.calling_files(), ["cart.py"]);
    project.git(&["checkout", "-qb", "feature"]);
    project.write("till.py", CART.replace("Cart", "Till"));
    assert_eq!(server.calling_files(), ["cart.py", "till.py"]);
    assert_eq!(server.ask("locate", json!({"text": "The Till is wrong"})).1["files"][0]["path"], "till.py");
    project.remove("cart.py");
    assert_eq!(server.calling_files(), ["till.py"]);
    project.commit();
    assert_eq!(server.ask("symbols", json!({"name": "total"})).1["symbols"][0]["id"], "till.py::Till.total");
    project.git(&["checkout", "-q", "-"]);
    assert_eq!(server.calling_files(), ["cart.py"]);
    assert!(server.ask("symbols", json!({"name": "Till"})).0.contains("No definition"));
    assert_eq!(server.ask("omissions", json!({})).1["changed_files"], 0);
    project.write("prices.py", PRICES.replace("unit_price", "item_price"));
    let (text, content) = server.ask("omissions", json!({}));
    assert!(text.contains("cart.py:") && content["findings"][0]["path"] == "cart.py", "{text}");
    project.write("prices.py", PRICES);
    assert_eq!(server.ask("omissions", json!({})).1["findings"], json!([]));
    assert_eq!(project.git(&["status", "--porcelain", "--ignored"]), "");
}

#[test]
fn locate_gives_what_the_command_gives() {
    let project = shop();
    let (_, content) = Server::start(&project).ask("locate", json!({"text": "unit price"}));
    let printed = project.command("locate unit price --json").json();
    for field in ["files", "functions", "likely", "confidence"] {
        assert_eq!(content[field], printed[field], "{field}");
    }
    assert_eq!((&content["is_cut"], &content["files"][0]["path"]), (&json!(false), &json!("prices.py")));
}

#[test]
fn a_file_or_a_qualified_name_gives_signatures() {
    let project = shop();
    let mut server = Server::start(&project);
    for name in ["cart.py", "Cart.total"] {
        assert!(server.ask("symbols", json!({"name": name})).0.contains("total(self, item)"), "{name}");
    }
}

#[test]
fn bad_requests_get_errors_and_the_server_lives_on() {
    let project = shop();
    project.write("till.py", CART.replace("Cart", "Till"));
    let mut server = Server::start(&project);
    for (tool, arguments, cause) in [
        ("locate", json!({}), "is missing"),
        ("locate", json!({"text": 3}), "is no string"),
        ("locate", json!({"text": " \n"}), "is empty"),
        ("locate", json!({"text": "cart ".repeat(200_001)}), "is longer than"),
        ("omissions", json!({"reference": "HEAD"}), "is no argument"),
        ("callers", json!({"name": "total"}), "till.py::Till.total"),
        ("callers", json!({"name": "absent"}), "no such file or symbol"),
        ("symbols", json!({"name": "[a"}), "Mend the pattern"),
    ] {
        let refusal = server.refusal(tool, arguments);
        assert!(refusal.contains(cause), "{refusal}");
    }
    for (line, code) in [
        (call(1, "score", json!({})), -32602),
        ("no JSON".to_owned(), -32700),
        ("[1]".to_owned(), -32600),
        ("x".repeat(17 << 20), -32600),
        (message(1, "absent", json!({})), -32601),
    ] {
        assert_eq!(server.exchange(&line)["error"]["code"], code);
    }
    assert!(server.exchange(&call(1, "locate", json!(["cart"])))["error"].is_object());
    assert_eq!(server.calling_files(), ["cart.py", "till.py"]);
}

#[test]
fn no_argument_is_opened_as_a_path() {
    let (project, outside) = (shop(), Project::folder(&[("qqq.py", "def unit_price(): pass\n")]));
    let mut server = Server::start(&project);
    let path = outside.path().join("qqq.py");
    for tool in ["callers", "symbols"] {
        assert!(server.refusal(tool, json!({"name": path})).contains("no such file or symbol"));
    }
    for text in [json!(path), json!("-")] {
        let reply = server.exchange(&call(1, "locate", json!({"text": text}))).to_string();
        assert!(reply.contains("result") && !reply.contains("unit_price"), "{reply}");
    }
}

#[test]
fn long_answers_are_cut_and_say_so_and_warnings_are_passed_on() {
    let project = shop();
    let many: String = (0..300).map(|at| format!("def use_{at}():\n    unit_price(1)\n")).collect();
    project.write("many.py", format!("from prices import unit_price\n{many}"));
    project.write("long.py", String::from_iter((0..50).map(|at| format!("def w{at}{}(): pass\n", "x".repeat(600)))));
    project.write("binary.py", b"\0\0\x01\x02\0");
    project.commit();
    let mut server = Server::start(&project);
    let (text, content) = server.ask("callers", json!({"name": "unit_price"}));
    assert!(text.contains("40 of 301 callers") && text.contains("Warning: binary.py"), "{text}");
    assert_eq!((&content["is_cut"], &content["left_out"]["callers"]), (&json!(true), &json!(261)));
    let (text, content) = server.ask("symbols", json!({"name": "w*"}));
    assert!(text.len() < 9_000 && content.to_string().len() <= 20_000);
    let shown = content["symbols"].as_array().unwrap().len() as u64;
    assert_eq!(shown + content["left_out"]["symbols"].as_u64().unwrap(), 50);
    project.write("prices.py", "");
    let (_, content) = server.ask("omissions", json!({}));
    assert!(content["left_out"]["findings"].as_u64().unwrap() > 200);
}

#[test]
fn all_that_was_asked_is_answered_before_the_end() {
    let project = shop();
    let notice = json!({"jsonrpc": "2.0", "method": "notifications/initialized"}).to_string();
    let mut lines = vec![greeting(), notice, String::new()];
    lines.extend((1..=20).map(|id| call(id, "callers", json!({"name": "unit_price"}))));
    let replies = project.run_with_input(&["mcp"], lines.join("\r\n").as_bytes()).json_lines();
    assert_eq!(Vec::from_iter(replies.iter().map(|it| it["id"].as_u64().unwrap())), Vec::from_iter(0..=20));
    assert_eq!(project.run(&["mcp"]).success(), "");
    assert!(project.command("mcp --repo absent").failure().contains("absent"));
}

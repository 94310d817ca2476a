//! Runs a script in a page, in a narrow window of Chromium.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::Project;

/// Opens `address`, which is a page with perhaps a `#` and choices. Then runs `script` as the body of an async function,
/// with the helpers of `helpers.js`, and gives what it returns. The page must write nothing to the console before that.
pub fn browse(folder: &Project, address: &str, script: &str) -> Value {
    let (page, choices) = address.split_once('#').unwrap_or((address, ""));
    let helpers = include_str!("helpers.js");
    let probe = format!(
        "<script>setTimeout(() => console.log('timed out'), 60000);
        addEventListener('load', () => setTimeout(async () => {{
            {helpers}
            await drawn();
            console.log('RESULT' + JSON.stringify(await (async () => {{ {script} }})()) + 'END');
        }}));</script></body>"
    );
    folder.write("probe.html", folder.read(page).replace("</body>", &probe));
    let mut chromium = Command::new("chromium");
    chromium.args(["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]);
    chromium.args(["--disable-background-networking", "--disable-component-update"]);
    // Chromium will not start its sandbox as root.
    if Command::new("id").arg("-u").output().unwrap().stdout == b"0\n" {
        chromium.arg("--no-sandbox");
    }
    let profile = tempfile::tempdir().unwrap();
    chromium.args(["--enable-logging=stderr", "--window-size=500,700"]);
    chromium.arg(format!("--user-data-dir={}", profile.path().display())).env("TMPDIR", profile.path());
    chromium.arg(format!("file://{}#{choices}", folder.path().join("probe.html").display()));
    let mut child = chromium.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut log = BufReader::new(child.stderr.take().unwrap()).lines().map_while(Result::ok);
    let line = log.find(|line| line.contains("CONSOLE"));
    child.kill().unwrap();
    child.wait().unwrap();
    let line = line.expect("Chromium ended before the script did");
    let result = line.split_once("RESULT").and_then(|(_, rest)| rest.rsplit_once("END"));
    serde_json::from_str(result.unwrap_or_else(|| panic!("{line}")).0).unwrap()
}

#[track_caller]
pub fn assert_shows(shown: &Value, parts: &[&str]) {
    let shown = shown.as_str().unwrap();
    for part in parts {
        assert!(shown.contains(part), "`{part}` is not in: {shown}");
    }
}

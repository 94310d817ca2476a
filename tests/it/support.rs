//! Temporary folders and git repositories, and the binary run inside them.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub struct Project {
    folder: TempDir,
    cache: TempDir,
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Project {
    /// A plain folder.
    pub fn folder(files: &[(&str, &str)]) -> Self {
        let project = Self { folder: TempDir::new().unwrap(), cache: TempDir::new().unwrap() };
        files.iter().for_each(|(path, text)| project.write(path, text));
        project
    }

    /// A working tree with one commit.
    pub fn repository(files: &[(&str, &str)]) -> Self {
        let project = Self::folder(files);
        project.git(&["init", "-q", "-b", "main"]);
        project.commit();
        project
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn cache(&self) -> &Path {
        self.cache.path()
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        let path = self.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.path().join(path)).unwrap()
    }

    /// Runs a command whose words hold no spaces.
    pub fn command(&self, line: &str) -> Run {
        self.run(&line.split(' ').collect::<Vec<_>>())
    }

    /// The same, started in one of its folders.
    pub fn command_in(&self, folder: &str, line: &str) -> Run {
        self.pipe_in(folder, line, "")
    }

    /// The same, with standard input.
    pub fn pipe_in(&self, folder: &str, line: &str, input: &str) -> Run {
        execute(self.locscope(&line.split(' ').collect::<Vec<_>>()), &self.path().join(folder), input.as_bytes())
    }

    pub fn remove(&self, path: &str) {
        std::fs::remove_file(self.path().join(path)).unwrap();
    }

    /// Commits everything, and gives the commit's id.
    pub fn commit(&self) -> String {
        self.git(&["add", "-A"]);
        self.git(&["commit", "-q", "--allow-empty", "-m", "step"]);
        self.git(&["rev-parse", "HEAD"]).trim().to_owned()
    }

    /// A bare repository whose `HEAD` holds these files. Many thousands are written far sooner than to a folder.
    pub fn packed(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let mut stream = "commit refs/heads/main\ncommitter Test <test@example.com> 0 +0000\ndata 0\n".to_owned();
        for (path, text) in files {
            stream += &format!("M 644 inline {path}\ndata {}\n{text}\n", text.len());
        }
        let project = Self::folder(&[]);
        project.git(&["init", "-q", "--bare", "-b", "main"]);
        project.git_with_input(&["-c", "core.compression=0", "fast-import", "--quiet", "--depth=0"], stream.as_bytes());
        project
    }

    pub fn git(&self, arguments: &[&str]) -> String {
        self.git_with_input(arguments, b"")
    }

    fn git_with_input(&self, arguments: &[&str], input: &[u8]) -> String {
        let mut git = Command::new("git");
        git.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("GIT_CONFIG_NOSYSTEM", "1");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]).args(arguments);
        execute(git, self.path(), input).success()
    }

    /// Runs `locscope` with this folder as the current one.
    pub fn run(&self, arguments: &[&str]) -> Run {
        self.run_with_input(arguments, b"")
    }

    pub fn run_with_input(&self, arguments: &[&str], input: &[u8]) -> Run {
        execute(self.locscope(arguments), self.path(), input)
    }

    fn locscope(&self, arguments: &[&str]) -> Command {
        let mut locscope = Command::new(env!("CARGO_BIN_EXE_locscope"));
        locscope.env("LOCSCOPE_CACHE", self.cache.path()).env("NO_COLOR", "1").args(arguments);
        locscope
    }
}

fn execute(mut command: Command, folder: &Path, input: &[u8]) -> Run {
    command.current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A command that fails early closes its input.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Run { code: output.status.code().unwrap(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
}

impl Run {
    /// Standard output, of a run that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.code, 0, "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.success()).unwrap()
    }

    #[track_caller]
    pub fn json_lines(self) -> Vec<Value> {
        self.success().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The one line that a run must have failed with.
    #[track_caller]
    pub fn failure(self) -> String {
        assert_eq!((self.code, self.stdout.as_str(), self.stderr.lines().count()), (1, "", 1), "{}", self.stderr);
        self.stderr
    }
}

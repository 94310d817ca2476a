"""Builds and runs the programs in `programs/`, each of which asks one language's own front end.

A program runs inside the folder that it reads, with `defs` or `calls` as its first argument. It takes relative paths
on its standard input, and prints the rows that `answers.py` describes.
"""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parent / "programs"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").resolve() / "locscope-accuracy"

Command = list[str]


def run(home: Path, *command: str) -> None:
    subprocess.run(command, cwd=home, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=True)


def conda(home: Path, *packages: str) -> Path:
    prefix = home / "env"
    run(home, "micromamba", "create", "-qy", "-p", str(prefix), "-c", "conda-forge", *packages)
    return prefix


def pip(home: Path, package: str, script: str, *options: str) -> Command:
    install = [sys.executable, "-m", "pip", "install", "-q", "--disable-pip-version-check", "--target", "."]
    run(home, *install, *options, package)
    return [sys.executable, str(home / script)]


def npm(home: Path, *packages: str) -> None:
    run(home, "npm", "install", "--loglevel", "error", "--no-audit", "--ignore-scripts", "--prefix", ".", *packages)


def build_python(home: Path) -> Command:
    return pip(home, "jedi>=0.19,<0.20", "python.py")


def build_cython(home: Path) -> Command:
    # The functions of a compiled parser cannot be wrapped, so this takes the wheel of pure Python.
    return pip(home, "Cython==3.3.2", "cython_parser.py", "--platform", "any", "--only-binary", ":all:")


def build_clang(home: Path) -> Command:
    return pip(home, "libclang==18.1.1", "c_cpp.py")


def build_java(home: Path) -> Command:
    run(home, "javac", "-d", ".", "Java.java")
    return ["java", "-Xss64m", "-XX:MaxRAMPercentage=50", "-cp", str(home), "Java"]


def build_go(home: Path) -> Command:
    go = shutil.which("go") or str(conda(home, "go-nocgo") / "bin/go")
    run(home, "env", "CGO_ENABLED=0", f"GOCACHE={home / 'build'}", go, "build", "-o", "front-end", "go.go")
    root = subprocess.check_output([go, "env", "GOROOT"], cwd=home, text=True).strip()
    return ["env", f"GOROOT={root}", "CGO_ENABLED=0", "GO111MODULE=off", str(home / "front-end")]


def build_rust(home: Path) -> Command:
    run(home, "cargo", "install", "-q", "--debug", "--path", ".", "--root", ".", "--target-dir", "target")
    return [sys.executable, str(home / "rust.py")]


def build_typescript(home: Path) -> Command:
    npm(home, "typescript@5", "@types/node@20")
    options = ["--strict", "--skipLibCheck", "--target", "es2022", "--module", "node16"]
    run(home, "node_modules/.bin/tsc", *options, "typescript.ts")
    return ["node", "--max-old-space-size=8192", str(home / "typescript.js")]


def build_scala(home: Path) -> Command:
    # Later conda-forge builds hold only a launcher, without the compiler's jars.
    jars = conda(home, "--no-deps", "scala3=3.4.2") / "libexec/scala3/lib/*"
    java = ["java", "-Xss64m", "-XX:TieredStopAtLevel=1", "-Dscala.usejavacp=true", "-cp", f"{home}{os.pathsep}{jars}"]
    run(home, *java, "dotty.tools.dotc.Main", "-d", ".", "Scala.scala")
    return [*java, "Scala"]


def build_csharp(home: Path) -> Command:
    root = conda(home, "dotnet-sdk=9") / "lib/dotnet"
    dotnet = ["env", "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1", str(root / "dotnet")]
    [roslyn], [runtime] = root.glob("sdk/*/Roslyn/bincore"), root.glob("shared/Microsoft.NETCore.App/*")
    libraries = [shutil.copy(roslyn / f"Microsoft.CodeAnalysis{part}.dll", home) for part in ("", ".CSharp")]
    references = [f"-r:{path}" for path in [*runtime.glob("System*.dll"), *libraries]]
    run(home, *dotnet, str(roslyn / "csc.dll"), "-nologo", *references, "CSharp.cs")
    shutil.copy(roslyn / "csc.runtimeconfig.json", home / "CSharp.runtimeconfig.json")
    return [*dotnet, str(home / "CSharp.exe")]


def build_ruby(home: Path) -> Command:
    npm(home, "@ruby/prism@1")
    return ["node", "--no-warnings", str(home / "ruby.mjs")]


def build_php(home: Path) -> Command:
    return ["php", "-d", "memory_limit=-1", str(home / "php.php")]


@dataclass(frozen=True)
class FrontEnd:
    suffixes: str
    sources: tuple[str, ...]
    build: Callable[[Path], Command]
    has_calls: bool = True


FRONT_ENDS = {
    "c": FrontEnd(".c .h", ("c_cpp.py",), build_clang),
    "cpp": FrontEnd(".cc .cpp .cxx .h .hh .hpp .hxx", ("c_cpp.py",), build_clang),
    "csharp": FrontEnd(".cs", ("CSharp.cs",), build_csharp),
    "cython": FrontEnd(".pyx .pxd .pxi", ("cython_parser.py",), build_cython, has_calls=False),
    "go": FrontEnd(".go", ("go.go",), build_go),
    "java": FrontEnd(".java", ("Java.java",), build_java),
    "php": FrontEnd(".php", ("php.php",), build_php, has_calls=False),
    "python": FrontEnd(".py .pyi", ("python.py",), build_python),
    "ruby": FrontEnd(".rb", ("ruby.mjs",), build_ruby, has_calls=False),
    "rust": FrontEnd(".rs", ("rust.rs", "rust.py", "Cargo.toml"), build_rust),
    "scala": FrontEnd(".scala", ("Scala.scala",), build_scala),
    "typescript": FrontEnd(".ts .tsx .mts .cts .js .jsx .mjs .cjs", ("typescript.ts",), build_typescript),
}


def built(front_end: FrontEnd) -> Command:
    """The program's command. It is built once for each version of its sources."""
    sources = {name: (PROGRAMS / name).read_bytes() for name in front_end.sources}
    digest = hashlib.sha256(Path(__file__).read_bytes() + b"".join(sources.values())).hexdigest()
    home = CACHE / f"{Path(front_end.sources[0]).stem.lower()}-{digest[:12]}"
    stamp = home / "command.json"
    if not stamp.exists():
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir(parents=True)
        for name, content in sources.items():
            (home / name).write_bytes(content)
        stamp.write_text(json.dumps(front_end.build(home)))
    return list(json.loads(stamp.read_text()))


def source_files(root: Path, front_end: FrontEnd) -> list[str]:
    suffixes, found = tuple(front_end.suffixes.split()), []
    for folder, folders, names in os.walk(root):
        folders[:] = [name for name in folders if not name.startswith(".") and name != "node_modules"]
        for path in (Path(folder, name) for name in names if name.endswith(suffixes)):
            if path.is_file() and not path.is_symlink():
                found.append(path.relative_to(root).as_posix())
    return sorted(path for path in found if path.isprintable())


def ask(language: str, folder: Path, flags: Sequence[str], calls_in: str | None = "") -> list[str]:
    """The front end's rows for a folder, sorted. Calls are asked of the paths that start with `calls_in`."""
    front_end = FRONT_ENDS[language]
    files = source_files(folder, front_end)
    if not files:
        sys.exit(f"{folder}: holds no {language} file. Name another folder or language.")

    def rows(mode: str, paths: list[str]) -> list[str]:
        arguments = [language, *flags] if front_end.build is build_clang else flags
        output = subprocess.check_output(
            [*built(front_end), mode, *arguments],
            cwd=folder,
            input="\n".join(paths),
            encoding="utf-8",
            errors="replace",
            env={**os.environ, "LC_ALL": "C.UTF-8"},
        )
        return [row for row in output.split("\n") if row]

    found = rows("defs", files)
    if front_end.has_calls and calls_in is not None:
        calls = rows("calls", [path for path in files if path.startswith(calls_in)])
        found += ["examined" + row.removeprefix("file") if row.startswith("file\t") else row for row in calls]
    return sorted(set(found))

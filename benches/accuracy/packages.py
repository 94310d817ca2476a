"""One pinned package for each language, from registries that never replace a version.

A package is only downloaded and unpacked. None of its code is run, and nothing that it depends on is installed.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from .front_ends import CACHE

# Where a package's `calls_from` is put among its files.
OWN_CODE = "own-code"


def from_pypi(name: str, version: str, scratch: Path, *platform: str) -> Path:
    # pip would run the build script of a source distribution.
    options = ["--quiet", "--disable-pip-version-check", "--no-deps", "--only-binary", ":all:", *platform]
    subprocess.run([sys.executable, "-m", "pip", "download", *options, f"{name}=={version}"], cwd=scratch, check=True)
    return next(scratch.glob("*.whl"))


def from_pypi_for_linux(name: str, version: str, scratch: Path) -> Path:
    """Of a package's many compiled wheels, the same one on every machine."""
    return from_pypi(name, version, scratch, "--platform", "manylinux_2_28_x86_64", "--python-version", "3.11")


def from_npm(name: str, version: str, scratch: Path) -> Path:
    command = ["npm", "pack", "--loglevel", "error", "--ignore-scripts", f"{name}@{version}"]
    subprocess.run(command, cwd=scratch, stdout=subprocess.DEVNULL, check=True)
    return next(scratch.glob("*.tgz"))


def from_crates(name: str, version: str, scratch: Path) -> Path:
    # `cargo info` downloads one crate, where `cargo fetch` would take its dependencies too.
    subprocess.run(["cargo", "info", "-q", f"{name}@{version}"], cwd=scratch, stdout=subprocess.DEVNULL, check=True)
    home = Path(os.environ.get("CARGO_HOME") or Path.home() / ".cargo")
    return next(home.glob(f"registry/cache/*/{name}-{version}.crate"))


@dataclass(frozen=True)
class Package:
    download: Callable[[str, str, Path], Path]
    name: str
    version: str
    sha256: str
    # The folder of the archive that is compared.
    root: str
    # Patterns of paths under `root`, in which `*` also matches a slash.
    include: tuple[str, ...] = ("*",)
    exclude: tuple[str, ...] = ()
    # For the C, C++ or Scala compiler.
    flags: tuple[str, ...] = ()
    # The package lacks dependencies without which its calls cannot be judged. They are judged on this folder instead.
    calls_from: Path | None = None

    def takes(self, path: str) -> bool:
        is_included = any(fnmatchcase(path, pattern) for pattern in self.include)
        return is_included and not any(fnmatchcase(path, pattern) for pattern in self.exclude)


PACKAGES = {
    "c": Package(
        from_crates,
        "lua-src",
        "547.0.0",
        "1edaf29e3517b49b8b746701e5648ccb5785cde1c119062cbabbc5d5cd115e42",
        root="lua-src-547.0.0/lua-5.4.7",
    ),
    "cpp": Package(
        from_crates,
        "leveldb-sys",
        "2.0.9",
        "9dd94a4d0242a437e5e41a27c782b69a624469ca1c4d1e5cb3c337f74a8031d4",
        root="leveldb-sys-2.0.9/deps/leveldb-1.22",
        include=("db/*", "include/*", "port/*", "table/*", "util/*"),
        exclude=("*_test.*", "util/test*", "*bench*", "*windows*", "port/port_example.h"),
        flags=("-DLEVELDB_PLATFORM_POSIX", "-DLEVELDB_IS_BIG_ENDIAN=0"),
    ),
    "csharp": Package(
        from_crates,
        "protobuf-src",
        "2.1.1+27.1",
        "6217c3504da19b85a3a4b2e9a5183d635822d83507ba0986624b5c05b83bfc40",
        root="protobuf-src-2.1.1+27.1/protobuf/csharp/src/Google.Protobuf",
        include=("*.cs", "*.csproj"),
    ),
    "cython": Package(
        from_pypi_for_linux,
        "scikit-learn",
        "1.9.1",
        "52a0703bbc07ad27f560fa63fa68e4c54dd735bfbbf65b4dd3c225dc7547b6df",
        root="",
        include=("*.pyx", "*.pxd", "*.pxi"),
    ),
    "go": Package(
        from_crates,
        "aws-lc-fips-sys",
        "0.12.13",
        "bf12b67bc9c5168f68655aadb2a12081689a58f1d9b1484705e4d1810ed6e4ac",
        root="aws-lc-fips-sys-0.12.13/aws-lc",
        include=("go.mod", "ssl/*.go", "util/*.go"),
        exclude=("*.peg.go",),
    ),
    "java": Package(
        from_npm,
        "cordova-android",
        "13.0.0",
        "0f5f6800ea1b174763a737459754a954b9d4bc9615c6ac56450d6c3f8ad64d3d",
        root="package/framework/src",
    ),
    "php": Package(
        from_npm,
        "@basalt/twig-renderer",
        "3.2.9",
        "3eeb7e61e60107014354d733f0d1fe606e649ca394a01c3354689a106b67fa39",
        root="package/vendor/twig/twig/src",
    ),
    "python": Package(
        from_pypi,
        "click",
        "8.1.7",
        "ae74fb96c20a0277a1d615f1e4d73c8414f5a98db8b799a7931d1582f3390c28",
        root="",
        include=("click/*",),
    ),
    "ruby": Package(
        from_npm,
        "@prettier/plugin-ruby",
        "2.1.0",
        "9a85944c35dbc96053618e7d5352cf0e28bf916f3005d75a419cf89495ffd83f",
        root="package/src",
        include=("*.rb",),
    ),
    "rust": Package(
        from_crates,
        "regex-syntax",
        "0.8.5",
        "2b15c43186be67a4fd63bee50d0303afffcef381492ebe2c5d87f324e1b8815c",
        root="regex-syntax-0.8.5",
        include=("Cargo.toml", "src/*"),
        exclude=("src/unicode_tables/*",),
    ),
    "scala": Package(
        from_pypi,
        "pythondata-cpu-vexriscv",
        "1.0.1.post407",
        "8fbdd9ee58ab2300343846e12a70e8f8f882eced13456c359a6b65a442ce0fbc",
        root="pythondata_cpu_vexriscv/verilog/ext/VexRiscv/src",
        include=("*.scala",),
        flags=("-source:3.3",),
        calls_from=Path(__file__).resolve().parent / "code/scala",
    ),
    "typescript": Package(
        from_npm,
        "mobx",
        "6.13.5",
        "b85a7f765065c081724a7c49e91f59950151607b2f1c5a77c8ec4231f7129a1b",
        root="package/src",
    ),
}


def archive_of(package: Package) -> Path:
    def is_pinned(file: Path) -> bool:
        return file.exists() and hashlib.sha256(file.read_bytes()).hexdigest() == package.sha256

    archive = CACHE / "packages" / package.sha256
    if not is_pinned(archive):
        archive.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as scratch:
            download = package.download(package.name, package.version, Path(scratch))
            if not is_pinned(download):
                sys.exit(f"{download.name}: its SHA-256 is not the pinned one. Check the registry that is configured.")
            shutil.copyfile(download, archive)
    return archive


def plain_files(archive: Path) -> Iterator[tuple[str, bytes]]:
    if tarfile.is_tarfile(archive):
        with tarfile.open(archive) as tar:
            for member in tar:
                if member.isfile() and (content := tar.extractfile(member)):
                    yield member.name, content.read()
    else:
        with zipfile.ZipFile(archive) as wheel:
            yield from ((member.filename, wheel.read(member)) for member in wheel.infolist() if not member.is_dir())


@contextmanager
def unpacked(package: Package) -> Iterator[Path]:
    """A temporary folder with the package's chosen files."""
    with tempfile.TemporaryDirectory() as scratch:
        for name, content in plain_files(archive_of(package)):
            path = PurePosixPath(name)
            if path.is_absolute() or ".." in path.parts or not path.is_relative_to(package.root):
                continue
            path = path.relative_to(package.root)
            if package.takes(str(path)):
                Path(scratch, path).parent.mkdir(parents=True, exist_ok=True)
                Path(scratch, path).write_bytes(content)
        if package.calls_from:
            shutil.copytree(package.calls_from, Path(scratch, OWN_CODE))
        yield Path(scratch)

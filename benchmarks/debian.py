"""Makes a module of a program and the Debian packages of Go source that its `// debian:` line names."""

import re
import shutil
from pathlib import Path

from measure import ROOT, find, run

DOWNLOADS = ROOT / "build/debian-go"


def download(package: str) -> Path:
    """Returns the package's tree of import paths. Nothing is installed."""
    folder = DOWNLOADS / package
    if not (folder / "usr").exists():
        folder.mkdir(parents=True, exist_ok=True)
        run("apt-get", "download", package, folder=folder)
        run("dpkg", "--extract", next(folder.glob("*.deb")), folder)
    return folder / "usr/share/gocode/src"


def add_library(package: str, module: Path) -> str:
    """Copies a package into the module, and returns its lines for go.mod."""
    tree = download(package)
    manifest = min(tree.rglob("go.mod"), key=lambda path: len(path.parts), default=None)
    source = manifest.parent if manifest else min(tree.rglob("*.go"), key=lambda path: len(path.parts)).parent
    text = manifest.read_text() if manifest else ""
    language = re.findall(r"(?m)^go (\S+)", text) or ["1.16"]
    lines = ""
    # Debian's packages import a module both with and without its major version.
    for path in sorted({str(source.relative_to(tree)), *re.findall(r"(?m)^module (\S+)", text)}):
        copy = Path("libraries", path.replace("/", "-"))
        shutil.copytree(source, module / copy, ignore=shutil.ignore_patterns("testdata"), symlinks=True)
        (module / copy / "go.mod").write_text(f"module {path}\ngo {language[0]}\n")
        major = re.findall(r"/v(\d+)$", path) or ["0"]
        lines += f"require {path} v{major[0]}.0.0\nreplace {path} => ./{copy}\n"
    return lines


def make_module(program: Path, module: Path) -> None:
    module.mkdir()
    packages = find(r"// debian: (.*)", program.read_text())[1].split()
    (module / "go.mod").write_text("module driver\ngo 1.26\n" + "".join(add_library(each, module) for each in packages))
    shutil.copy(program, module / "main.go")

"""Makes one large program of the benchmarks, so that build times are taken on real code."""

import itertools
import re
from pathlib import Path

RESERVED = set(
    """_ any append bool break byte cap case chan clear close comparable complex complex128 const continue copy default
    defer delete else error fallthrough false float32 float64 for func go goto if imag int int16 int32 int64 int8
    interface iota len make map max min new nil panic println range real recover return rune select string struct switch
    true type uint uint16 uint32 uint64 uint8 uintptr var""".split()
)
IMPORTS = re.compile(r"^import \((.*?)\)$", re.MULTILINE | re.DOTALL)
TOKEN = re.compile(r"""//.*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\b([a-z]\w*)""")


def renamed(code: str, suffix: str, kept: set[str]) -> str:
    return TOKEN.sub(lambda token: token[0] + (suffix if token[1] and token[1] not in kept else ""), code)


def merged_program(lines: int) -> str:
    """At least so many lines, all of which main can reach."""
    imports: set[str] = set()
    parts: list[str] = []
    programs = [
        path for kind in ("general", "memory", "compute") for path in sorted(Path(__file__).parent.glob(f"{kind}/*.mg"))
    ]
    for number, path in enumerate(itertools.cycle(programs)):
        if sum(part.count("\n") for part in parts) >= lines:
            break
        _, names, code = IMPORTS.split(path.read_text())
        imports.update(names.split())
        parts.append(renamed(code, f"_{number}", RESERVED | {name.strip('"').split("/")[-1] for name in names.split()}))
    calls = "".join(f"\tmain_{number}()\n" for number in range(len(parts)))
    return f"package main\n\nimport ({'; '.join(sorted(imports))})\n{''.join(parts)}\nfunc main() {{\n{calls}}}\n"

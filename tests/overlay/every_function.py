"""Writes a program that refers to every function and method of Go's API, so that linking it needs them all."""

import re
import sys
from pathlib import Path

# Generic ones have a bracket after the name, and are left out.
ENTRY = re.compile(r"^pkg ([\w/]+)(?: \(linux-amd64\))?, (?:func (\w+)|method \((\*?)(\w+)\) (\w+))\(", re.MULTILINE)
NEEDS_C = {"runtime/cgo"}


def main(go_root: Path) -> None:
    lists = go_root / "api"
    entries = {entry for path in lists.glob("go1*.txt") for entry in ENTRY.findall(path.read_text())}
    entries -= set(ENTRY.findall((lists / "except.txt").read_text()))
    entries = {entry for entry in entries if entry[0] not in NEEDS_C}
    aliases = {path: path.replace("/", "_") for path, *_ in entries}
    print("package main")
    for path, alias in sorted(aliases.items()):
        print(f'import {alias} "{path}"')
    print("var all = []any{")
    for path, function, star, receiver, method in sorted(entries):
        print(f"{aliases[path]}.{function}," if function else f"({star}{aliases[path]}.{receiver}).{method},")
    print("}\nfunc main() { println(len(all) > 4000, all[len(os.Args)] != nil) }")


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""Lists the diagnostics that have no test, and fails if there is one.

A diagnostic has a test if mgo prints it for a case with ERROR comments, or if a script expects its wording.
"""

import ast
import re
import subprocess
import sys
from pathlib import Path

DECLARATION = re.compile(r'^DIAGNOSTIC\((\w+),((?:\s*"(?:[^"\\]|\\.)*")+)', re.MULTILINE)
MESSAGE = re.compile(r"\b(?:error|note): (.*)")
EXPECTATION = re.compile(r"(?:\bgrep |\berror: |\bnote: )(.*)")


def tested_messages(mgo: str, tests: Path) -> set[str]:
    messages: set[str] = set()
    for path in [*tests.rglob("*.mg"), *tests.rglob("*.test")]:
        text = path.read_text(errors="replace")
        if "RUN:" in text:
            messages.update(EXPECTATION.findall(text))
        elif '// ERROR "' in text:
            case = next((folder for folder in path.parents if (folder / "go.mod").exists()), path)
            checked = subprocess.run([mgo, "check", case], capture_output=True, check=False)
            messages.update(MESSAGE.findall(checked.stderr.decode(errors="replace")))
    return messages


def main(mgo: str, root: Path) -> int:
    messages = "\n".join(tested_messages(mgo, root / "tests"))
    untested = 0
    for table in sorted((root / "frontend/diag").glob("*.def")):
        for name, literal in DECLARATION.findall(table.read_text()):
            wording = ast.literal_eval(f"({literal})")
            if not re.search(".*".join(map(re.escape, re.split(r"\{\d\}", wording))), messages):
                print(f"{table.name}: {name} has no test: {wording}")
                untested += 1
    return 1 if untested else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], Path(sys.argv[2])))

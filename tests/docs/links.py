"""Prints each link, and each source file named in backquotes, that leads nowhere."""

import re
import sys
from pathlib import Path

root = Path(sys.argv[1]).resolve()
folders = ["benchmarks", "codegen", "examples", "frontend", "runtime", "stdlib", "tests", "tools"]
files = [str(path) for folder in folders for path in (root / folder).rglob("*")]
pages = [root / "README.md", root / "CHANGELOG.md", *root.glob("docs/*.md")]
for page in pages:
    text = page.read_text()
    for link in re.findall(r"\]\((?!http)([^)#]+)", re.sub(r"`[^`]*`", "", text)):
        if not (page.parent / link).exists():
            print(f"{page.name}: {link}")
    for name in re.findall(r"`([\w/]+\.(?:h|cpp|def|yy|re|py)|\w+/[\w/]+\.mg)`", text):
        if not any(file.endswith(f"/{name}") for file in files):
            print(f"{page.name}: {name}")
print(f"checked {len(pages)} pages")

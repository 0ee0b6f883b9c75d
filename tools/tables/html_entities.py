#!/usr/bin/env python3
"""Write package html's table of named character references, from the copy in Python's library."""

import json
from html.entities import html5

from source_file import write_source

CREDIT = """Derived from the HTML Standard, © WHATWG (Apple, Google, Mozilla, Microsoft), which licenses
portions in source code under the BSD 3-Clause License."""


def main() -> None:
    table = "".join(f"{name}\0{text}\0" for name, text in sorted(html5.items()))
    literal = json.dumps(table, ensure_ascii=False).replace("\\u0000", "\\x00")
    doc = "// entityList holds each name and then its text, with a zero byte after either.\n"
    write_source("html/entities.mg", CREDIT, f"{doc}const entityList = {literal}\n")


if __name__ == "__main__":
    main()

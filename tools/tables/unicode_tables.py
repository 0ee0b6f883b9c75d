#!/usr/bin/env python3
"""Write the Unicode tables of the library.

Usage: unicode_tables.py [UCD]

UCD is a folder of the Unicode Character Database, in the version that Go uses. The default is where
Debian's unicode-data package puts it.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from source_file import string_constant, write_source

CODE_POINTS = 0x110000
UPPER_LOWER = CODE_POINTS
CREDIT = """Derived from the Unicode Character Database, © 1991-2022 Unicode, Inc., under the
terms at https://www.unicode.org/license.txt."""
NICKNAMES = {
    "Digit": "Nd", "Letter": "L", "Lower": "Ll", "Mark": "M", "Number": "N", "Other": "C",
    "Punct": "P", "Space": "Z", "Symbol": "S", "Title": "Lt", "Upper": "Lu",
    "STerm": "Sentence_Terminal",
}  # fmt: skip

Sets = dict[str, set[int]]
Delta = tuple[int, int, int]


def records(path: Path) -> Iterator[list[str]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if line := line.partition("#")[0].strip():
            yield [field.strip() for field in line.split(";")]


def read_sets(path: Path) -> Sets:
    """Read a file whose records are a range of code points and a name."""
    sets: Sets = defaultdict(set)
    for span, name in records(path):
        first, _, last = span.partition("..")
        sets[name].update(range(int(first, 16), int(last or first, 16) + 1))
    return dict(sorted(sets.items()))


def read_case_deltas(ucd: Path) -> dict[int, Delta]:
    """Map each cased code point to the distances of its upper, lower and title case."""
    deltas = {}
    for fields in records(ucd / "UnicodeData.txt"):
        if any(fields[12:15]):
            code = int(fields[0], 16)
            upper, lower, title = (int(f, 16) - code if f else 0 for f in fields[12:15])
            deltas[code] = (upper, lower, title)
    return deltas


def read_orbits(ucd: Path) -> list[list[int]]:
    """Return the groups of code points that simple case folding makes equal."""
    orbits: Sets = defaultdict(set)
    for code, status, folded, _ in records(ucd / "CaseFolding.txt"):
        if status in "CS":
            orbits[folded] |= {int(code, 16), int(folded, 16)}
    return [sorted(orbit) for orbit in orbits.values()]


def strided(codes: Iterable[int]) -> list[tuple[int, int, int]]:
    """Cover codes greedily with (lo, hi, stride)."""
    runs: list[tuple[int, int, int]] = []
    for code in sorted(codes):
        if runs and (runs[-1][0] == runs[-1][1] or code - runs[-1][1] == runs[-1][2]):
            runs[-1] = (runs[-1][0], code, code - runs[-1][1])
        else:
            runs.append((code, code, 1))
    return runs


def range_table(codes: set[int]) -> str:
    narrow = strided(code for code in codes if code <= 0xFFFF)
    wide = strided(code for code in codes if code > 0xFFFF)
    fields = [
        f"R{bits}: []Range{bits}{{" + ", ".join(f"{{{lo}, {hi}, {step}}}" for lo, hi, step in runs) + "}"
        for bits, runs in ((16, narrow), (32, wide))
        if runs
    ]
    if latin := sum(hi <= 0xFF for _, hi, _ in narrow):
        fields.append(f"LatinOffset: {latin}")
    return "&RangeTable{" + ", ".join(fields) + "}"


def map_variable(name: str, doc: str, value_type: str, entries: dict[str, str]) -> str:
    pairs = ", ".join(f'"{key}": {value}' for key, value in sorted(entries.items()))
    return f"// {name} {doc}\nvar {name} = map[string]{value_type}{{{pairs}}}\n"


def table_group(title: str, sets: Sets, index: str, nicknames: dict[str, str]) -> str:
    lines = "".join(f"var {name} *RangeTable = {range_table(codes)}\n" for name, codes in sets.items())
    entries = {name: name for name in sets} | nicknames
    return f"// The {title}.\n\n{lines}\n" + map_variable(index, f"holds the {title} by name.", "*RangeTable", entries)


def fold_tables(name: str, what: str, sets: Sets, orbits: list[list[int]]) -> str:
    entries = {}
    for key, codes in sets.items():
        if others := {code for orbit in orbits if not codes.isdisjoint(orbit) for code in orbit} - codes:
            entries[key] = range_table(others)
    doc = f"holds, for a {what}, what lies outside it and folds to something inside."
    return map_variable(name, doc, "*RangeTable", entries)


def case_ranges(deltas: dict[int, Delta]) -> str:
    runs: list[tuple[int, int, Delta]] = []
    alternating = (UPPER_LOWER,) * 3
    codes = iter(sorted(deltas))
    for code in codes:
        last, delta = code, deltas[code]
        if delta == (0, 1, 0) and deltas.get(code + 1) == (-1, 0, -1):
            last, delta = next(codes), alternating
        if runs and runs[-1][1:] == (code - 1, delta):
            code = runs.pop()[0]
        runs.append((code, last, delta))
    items = ", ".join(f"{{{lo}, {hi}, d{{{a}, {b}, {c}}}}}" for lo, hi, (a, b, c) in runs)
    doc = "// CaseRanges holds every simple case mapping, in order.\n"
    return f"{doc}var CaseRanges []CaseRange = []CaseRange{{{items}}}\n"


def irregular_folds(deltas: dict[int, Delta], orbits: list[list[int]]) -> str:
    following = {code: orbit[(i + 1) % len(orbit)] for orbit in orbits for i, code in enumerate(orbit)}
    pairs = []
    for code in sorted(following.keys() | deltas.keys()):
        upper, lower, _ = deltas.get(code, (0, 0, 0))
        if following.get(code, code) != code + (lower or upper):
            pairs.append(f"{{{code}, {following.get(code, code)}}}")
    return (
        "// irregularFolds pairs a rune with its SimpleFold, where that is not just its other case.\n"
        f"var irregularFolds = [...][2]uint16{{{', '.join(pairs)}}}\n"
    )


def share_blocks(values: list[int], size: int) -> tuple[list[int], list[int]]:
    """Cut values into blocks, and return each one's number and the distinct blocks end to end."""
    numbers: dict[tuple[int, ...], int] = {}
    index = [numbers.setdefault(tuple(values[i : i + size]), len(numbers)) for i in range(0, len(values), size)]
    return index, [value for block in numbers for value in block]


def category_trie(categories: Sets) -> str:
    values = [0] * CODE_POINTS
    for number, codes in enumerate(categories.values()):
        for code in codes:
            values[code] = ord("A") + number
    middle, leaves = share_blocks(values, 16)
    root, branches = share_blocks(middle, 32)
    names = "".join(f"\t{name}\n" for name in list(categories)[1:])
    return (
        "// The general categories, each a set of one.\n"
        f"const (\n\t{next(iter(categories))} Categories = 1 << iota\n{names})\n\n"
        + string_constant("latin1", bytes(values[:256]))
        + "\n"
        + string_constant("root", bytes(root))
        + "\n"
        + string_constant("branches", b"".join(n.to_bytes(2, "little") for n in branches))
        + "\n"
        + string_constant("leaves", bytes(leaves))
    )


def main() -> None:
    ucd = Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/unicode")
    version = re.findall(r"\d+\.\d+\.\d+", (ucd / "Scripts.txt").read_text(encoding="utf-8"))[0]
    minor = read_sets(ucd / "extracted/DerivedGeneralCategory.txt")
    write_source("internal/ucd/tables.mg", CREDIT, category_trie(minor))

    categories: Sets = defaultdict(set, minor, LC=minor["Lu"] | minor["Ll"] | minor["Lt"])
    for name, codes in minor.items():
        categories[name[0]] |= codes
    categories = dict(sorted(categories.items()))
    scripts = read_sets(ucd / "Scripts.txt")
    deltas, orbits = read_case_deltas(ucd), read_orbits(ucd)
    aliases = {
        alias: f'"{fields[1]}"'
        for fields in records(ucd / "PropertyValueAliases.txt")
        if fields[0] == "gc"
        for alias in fields[2:]
    }
    parts = [
        f'// Version is the edition of Unicode that the tables follow.\nconst Version = "{version}"\n',
        table_group("general categories", categories, "Categories", {}),
        table_group("scripts", scripts, "Scripts", {}),
        table_group("properties", read_sets(ucd / "PropList.txt"), "Properties", {"STerm": NICKNAMES["STerm"]}),
        "// Other names for tables above.\n\n" + "".join(f"var {a} *RangeTable = {b}\n" for a, b in NICKNAMES.items()),
        map_variable("CategoryAliases", "maps the long names of categories to the short.", "string", aliases),
        fold_tables("FoldCategory", "category", {k: v for k, v in categories.items() if k != "LC"}, orbits),
        fold_tables("FoldScript", "script", scripts, orbits),
        case_ranges(deltas),
        irregular_folds(deltas, orbits),
    ]
    write_source("unicode/tables.mg", CREDIT, "\n".join(parts))


if __name__ == "__main__":
    main()

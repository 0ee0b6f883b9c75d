#!/usr/bin/env python3
"""Checks that seeded random programs compute the same at -O0, at -O2 and, with --go, under Go.

A program that differs is saved as seed_N.mg in the current folder; --reduce first cuts it down.
"""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from program import program_lines, source_file
from statements import Lines

SECONDS = 600
Compilers = dict[str, list[str]]


def outcome(build: list[str], source: str) -> str:
    """What the program prints, or why it does not get to."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "random.go").write_text(source)
        for stage, command in ("build", [*build, "-o", "program", "random.go"]), ("run", ["./program"]):
            try:
                done = subprocess.run(command, cwd=folder, capture_output=True, timeout=SECONDS, check=False)
            except subprocess.TimeoutExpired:
                return f"{stage} hung"
            output = done.stderr.decode(errors="replace")
            if done.returncode != 0:
                return f"{stage} failed with {done.returncode}: {output[:2000]}"
        return output


def differing_seeds(compilers: Compilers, seeds: Sequence[int]) -> list[int]:
    source = source_file([line for seed in seeds for line in program_lines(seed)], seeds)
    outcomes = {name: outcome(build, source) for name, build in compilers.items()}
    columns = [text.splitlines() for text in outcomes.values()]
    if all([line.partition(" ")[0] for line in column] == list(map(str, seeds)) for column in columns):
        return [seed for seed, *lines in zip(seeds, *columns, strict=True) if len(set(lines)) > 1]
    if len(seeds) == 1:
        print("\n".join(f"{name}: {text.strip()}" for name, text in outcomes.items()))
        return list(seeds)
    # One program that crashes hides the rest. Find one such, and report only that.
    half = len(seeds) // 2
    return differing_seeds(compilers, seeds[:half]) or differing_seeds(compilers, seeds[half:]) or list(seeds)


def statement_end(lines: Lines, start: int) -> int:
    """One past the line on which the braces opened at `start` close."""
    depth = 0
    for at in range(start, len(lines)):
        depth += lines[at].count("{") - lines[at].count("}")
        if depth <= 0:
            return at + 1
    return len(lines)


def reduce(lines: Lines, still_wrong: Callable[[Lines], bool]) -> Lines:
    """Deletes statements for as long as the fault remains. Going backwards removes uses before declarations."""
    for shortest in 6, 1:
        for start in reversed(range(len(lines))):
            end = statement_end(lines, start)
            whole = end - start >= shortest and not lines[start].lstrip().startswith("}")
            if whole and still_wrong(lines[:start] + lines[end:]):
                lines = lines[:start] + lines[end:]
    return lines


def save(compilers: Compilers, seed: int, reduced: bool) -> None:
    def still_wrong(lines: Lines) -> bool:
        *suspects, trusted = compilers.values()
        source = source_file(lines, [seed])
        right = outcome(trusted, source)
        return right.startswith(f"{seed} ") and any(outcome(build, source) != right for build in suspects)

    lines = reduce(program_lines(seed), still_wrong) if reduced else program_lines(seed)
    Path(f"seed_{seed}.mg").write_text(source_file(lines, [seed]))
    print(f"seed {seed} differs: saved as seed_{seed}.mg", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mgo", default="build/bin/mgo", type=Path, help="default: build/bin/mgo")
    parser.add_argument("--go", action="store_true", help="compare with the go on PATH too")
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=100, help="how many programs")
    parser.add_argument("--batch", type=int, default=20, help="programs in each executable")
    parser.add_argument("--reduce", action="store_true", help="cut down each program that differs")
    options = parser.parse_args()

    compilers = {level: [str(options.mgo.absolute()), "build", level] for level in ("-O2", "-O0")}
    if options.go:
        compilers["go"] = ["go", "build"]
    seeds = range(options.first, options.first + options.count)
    failures = 0
    for at in range(0, len(seeds), options.batch):
        for seed in differing_seeds(compilers, seeds[at : at + options.batch]):
            save(compilers, seed, options.reduce)
            failures += 1
    print(f"{len(seeds)} programs, {failures} found to differ")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())

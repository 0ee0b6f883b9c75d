#!/usr/bin/env python3
"""Checks that seeded random programs compute the same under mgo as under Go.

mgo verifies what it generates, and its programs run with the collector and preemption under stress.
A program that differs is saved as seed_N.mg in the current folder; --reduce first cuts it down.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from program import program_lines, source_file
from statements import Lines

BUILD_SECONDS = 1200
RUN_SECONDS = 60
STRESS = "gcstress=1,gccheckmark=1,preemptstress=1"
Programs = dict[int, Lines]


def execute(command: list[str], folder: str, seconds: int, **settings: str) -> tuple[bool, str]:
    """Whether the command fails, and its standard error."""
    try:
        done = subprocess.run(
            command, cwd=folder, env=os.environ | settings, capture_output=True, timeout=seconds, check=False
        )
    except subprocess.TimeoutExpired:
        return True, f"{command[0]} hung"
    output = done.stderr.decode(errors="replace").strip()
    return (True, f"{command[0]} failed with {done.returncode}: {output}") if done.returncode else (False, output)


@dataclass(frozen=True)
class Compiler:
    name: str
    build: list[str]
    debug: str = ""  # GODEBUG for what it builds.

    def outcomes(self, programs: Programs, **settings: str) -> dict[int, str]:
        """What each program prints, or why it does not get to. They share an executable, but not a process."""
        if not programs:
            return {}
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "random.go").write_text(source_file(programs))
            # Go's compiler spends a good part of its time collecting garbage, unless it is told not to.
            failed, errors = execute([*self.build, "-o", "program", "random.go"], folder, BUILD_SECONDS, GOGC="400")
            if not failed:
                return {
                    seed: execute(["./program"], folder, RUN_SECONDS, SEED=str(seed), GODEBUG=self.debug, **settings)[1]
                    for seed in programs
                }
        if len(programs) == 1:
            return dict.fromkeys(programs, errors)
        items = list(programs.items())
        return self.outcomes(dict(items[::2])) | self.outcomes(dict(items[1::2]))

    def outcome(self, seed: int, lines: Lines, **settings: str) -> str:
        return self.outcomes({seed: lines}, **settings)[seed]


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


def completed(seed: int, outcome: str) -> bool:
    return outcome.startswith(f"{seed} ")


def save(seed: int, suspect: Compiler, go: Compiler, reduced: bool) -> None:
    def still_wrong(lines: Lines) -> bool:
        right = go.outcome(seed, lines)
        return completed(seed, right) and suspect.outcome(seed, lines) != right

    lines = reduce(program_lines(seed), still_wrong) if reduced else program_lines(seed)
    source = source_file({seed: lines})
    Path(f"seed_{seed}.mg").write_text(source)
    traces = [compiler.outcome(seed, lines, TRACE="1").splitlines() for compiler in (go, suspect)]
    for right, wrong in zip(*traces, strict=False):
        if right.startswith("line ") and wrong.startswith("line ") and right.split()[2] != wrong.split()[2]:
            number = int(right.split()[1])
            print(f"  they part at seed_{seed}.mg:{number}: {source.splitlines()[number - 1].strip()}", flush=True)
            break


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mgo", default="build/bin/mgo", type=Path, help="default: build/bin/mgo")
    parser.add_argument("--go", nargs="?", default="go", const="go", help="the go command; default: the one on PATH")
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=100, help="how many programs")
    parser.add_argument("--batch", type=int, default=100, help="programs in each executable")
    parser.add_argument("--spread", action="store_true", help="build even seeds only at -O2, and odd ones only at -O0")
    parser.add_argument("--reduce", action="store_true", help="cut down each program that differs")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    mgo = str(options.mgo.absolute())
    suspects = [Compiler(f"mgo {level}", [mgo, "build", "--verify", level], STRESS) for level in ("-O2", "-O0")]
    go_command = os.path.abspath(options.go) if os.sep in options.go else options.go
    go = Compiler("go", [go_command, "build", "-ldflags=-s -w", "-gcflags=-dwarf=false"])
    plain_go = replace(go, build=[*go.build, "-gcflags=-N"])

    seeds = range(options.first, options.first + options.count)
    differing = set()
    for at in range(0, len(seeds), options.batch):
        programs = {seed: program_lines(seed) for seed in seeds[at : at + options.batch]}
        right = go.outcomes(programs)
        for parity, suspect in enumerate(suspects):
            share = {seed: lines for seed, lines in programs.items() if not options.spread or seed % 2 == parity}
            for seed, outcome in suspect.outcomes(share).items():
                if completed(seed, outcome) and outcome == right[seed]:
                    continue
                print(f"seed {seed}\n  go: {right[seed]}\n  {suspect.name}: {outcome[:600]}", flush=True)
                # Go's optimiser has faults of its own.
                if completed(seed, outcome) and outcome == plain_go.outcome(seed, programs[seed]):
                    print("  Go agrees once its optimiser is off")
                elif seed not in differing:
                    differing.add(seed)
                    save(seed, suspect, go, options.reduce)
    print(f"{len(seeds)} programs, {len(differing)} found to differ")
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())

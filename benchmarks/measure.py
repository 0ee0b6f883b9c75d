"""Builds one source with Go and with mgo, and measures the two in alternation."""

import os
import re
import resource
import shutil
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from statistics import median

ROOT = Path(__file__).resolve().parents[1]
HERE = ROOT / "benchmarks"
HEADING = "| Go | mgo | Ratio |"
MGO = str(ROOT / "build/bin/mgo")
GO = "go"


@dataclass
class Run:
    seconds: float
    processor_seconds: float
    peak_mb: float
    output: str


@dataclass
class Comparison:
    go: float
    mgo: float
    ratio: float

    def cells(self, unit: str) -> str:
        go, mgo = (f"{value:,.0f}" if value >= 100 else f"{value:.3g}" for value in (self.go, self.mgo))
        return f"{go} {unit} | {mgo} {unit} | {self.ratio:.{2 if self.ratio >= 0.01 else 3}f}"


def table(heading: str) -> None:
    print(f"\n{heading}\n| --- |" + " --: |" * (heading.count("|") - 2))


def children_time() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(*command: str | Path, folder: Path | None = None) -> Run:
    """A child's peak memory starts from its parent's, so GNU time, which is small, stands between."""
    start, used = time.perf_counter(), children_time()
    done = subprocess.run(["time", "-f", "%M", *command], cwd=folder, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - start
    if done.returncode != 0:
        raise SystemExit(f"{command[0]} failed:\n{done.stderr}")
    return Run(seconds, children_time() - used, int(done.stderr.split()[-1]) / 1024, done.stdout)


def build_both(sources: list[Path], work: Path) -> tuple[Path, Path]:
    """Returns Go's executable and mgo's."""
    for source in sources:
        shutil.copy(source, work / f"{source.stem}.go")
    names = [f"{source.stem}.go" for source in sources]
    for compiler, output in (GO, "by_go"), (MGO, "by_mgo"):
        run(compiler, "build", "-o", output, *names, folder=work)
    return work / "by_go", work / "by_mgo"


def alternate(pairs: int, go: Callable[[], Run], mgo: Callable[[], Run]) -> list[tuple[Run, Run]]:
    """Each goes first in turn, so that a machine that speeds up or slows down favours neither."""
    results = []
    for pair in range(pairs):
        first, second = (mgo(), go()) if pair % 2 else (go(), mgo())
        results.append((second, first) if pair % 2 else (first, second))
    return results


def compare(pairs: list[tuple[Run, Run]], value: Callable[[Run], float]) -> Comparison:
    """The median of each side, and of the pairs' ratios."""
    values = [(value(go), value(mgo)) for go, mgo in pairs]
    return Comparison(
        median(go for go, _ in values), median(mgo for _, mgo in values), median(mgo / go for go, mgo in values)
    )


def find(pattern: str, text: str) -> re.Match[str]:
    match = re.search(pattern, text)
    if not match:
        raise SystemExit(f"no {pattern!r} in:\n{text}")
    return match


def machine() -> str:
    processor = find(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[1]
    return f"{len(os.sched_getaffinity(0))} cores of {processor}, {run(GO, 'env', 'GOVERSION').output.strip()}"

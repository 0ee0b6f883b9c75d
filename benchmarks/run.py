#!/usr/bin/env python3
"""Measures build/bin/mgo beside the `go` on the path, and prints the tables of docs/performance.md."""

import argparse
import os
import resource
import subprocess
import tempfile
import urllib.request
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median

from builds import builds, library_builds, rebuild
from debian import make_module
from measure import HEADING, HERE, MGO, ROOT, Run, alternate, build_both, compare, find, machine, run, table
from merged import merged_program
from prompt import prompt

SIZES = {"goroutines": 100_000, "timers": 100_000, "connections": 900, "heap": 30}


def run_both(source: Path, pairs: int, work: Path, *arguments: str) -> list[tuple[Run, Run]]:
    go, mgo = build_both([source], work)
    return alternate(pairs, partial(run, go, *arguments), partial(run, mgo, *arguments))


def compare_programs(
    kind: str, pairs: int, build: Callable[[Path], tuple[Path, Path]], seconds: Callable[[Run], float]
) -> None:
    ratios = []
    for source in sorted((HERE / kind).glob("*.mg")):
        by_go, by_mgo = build(source)
        runs = alternate(pairs, partial(run, by_go), partial(run, by_mgo))
        if any(go.output != mgo.output for go, mgo in runs):
            raise SystemExit(f"{source}: the outputs differ")
        time = compare(runs, seconds)
        ratios.append(time.ratio)
        peaks = " | ".join(f"{max(one.peak_mb for one in side):.0f} MB" for side in zip(*runs, strict=True))
        print(f"| {source.stem} | {time.cells('s')} | {peaks} |", flush=True)
    print(f"| **{kind}**, geometric mean | | | **{geometric_mean(ratios):.2f}** | | |")


def libraries(pairs: int, work: Path) -> None:
    def build(source: Path) -> tuple[Path, Path]:
        module = work / source.stem
        make_module(source, module)
        return build_both([], module)

    table(f"| Library {HEADING} Go's peak | mgo's peak |")
    compare_programs("real", pairs, build, lambda one: one.processor_seconds)


def programs(pairs: int, work: Path) -> None:
    table(f"| Program {HEADING} Go's peak | mgo's peak |")
    for kind in "compute", "general", "memory", "concurrency", "cliffs":
        compare_programs(kind, pairs, lambda source: build_both([source], work), lambda one: one.seconds)


def figures(pairs: int, work: Path) -> None:
    """These programs measure themselves."""

    def row(name: str, runs: list[tuple[Run, Run]]) -> None:
        pattern = r"figure: (\S+) (\S+)"
        figure = compare(runs, lambda one: float(find(pattern, one.output)[1]))
        print(f"| {name} | {figure.cells(find(pattern, runs[0][0].output)[2])} |", flush=True)

    table(f"| Figure {HEADING}")
    for source in sorted((HERE / "figures").glob("*.mg")):
        row(source.stem, run_both(source, pairs, work))
    for heap, parked in (20, 0), (200, 0), (20, 100_000):
        runs = run_both(HERE / "scaling/pauses.mg", pairs, work, str(heap), str(parked))
        row(f"Median pause: {heap} MB live, {parked:,} parked", runs)


def assembly(pairs: int, work: Path) -> None:
    def nanoseconds(name: str, one: Run) -> float:
        return float(find(rf"{name}: (\S+)", one.output)[1])

    table(f"| Go's assembly {HEADING}")
    runs = run_both(HERE / "library/assembly.mg", pairs, work)
    for line in runs[0][0].output.splitlines():
        name = line.partition(":")[0]
        print(f"| {name} | {compare(runs, partial(nanoseconds, name)).cells('ns')} |")


def tracing(pairs: int, work: Path) -> None:
    table("| Tracing | Off | On | Ratio |")
    ratios = []
    for source in sorted((HERE / "concurrency").glob("*.mg")):
        run(MGO, "build", "-o", work / "traced", source)
        off, on = partial(run, "env", work / "traced"), partial(run, "env", f"MGO_TRACE={work}/trace", work / "traced")
        time = compare(alternate(pairs, off, on), lambda one: round(one.seconds, 3))
        ratios.append(time.ratio)
        print(f"| {source.stem} | {time.cells('s')} |", flush=True)
    print(f"| Geometric mean | | | **{geometric_mean(ratios):.2f}** |")


def races(pairs: int, work: Path) -> None:
    """Nothing is checked until a second goroutine starts, so each driver is also given one."""
    table("| `-race`, over Go without it | As it is | With a second goroutine |")
    for name in "btree", "html", "pipeline", "toml":
        module = work / name
        make_module(HERE / f"real/{name}.mg", module)
        by_go, by_mgo = build_both([], module)
        cells = []
        for extra in "", "func init() { go func() {}() }":
            (module / "extra.go").write_text(f"package main\n{extra}\n")
            run(MGO, "build", "-race", "-o", by_mgo, folder=module)
            runs = alternate(pairs, partial(run, by_go), partial(run, by_mgo))
            cells.append(f"{compare(runs, lambda one: one.processor_seconds).ratio:.1f}")
        print(f"| {name} | {' | '.join(cells)} |", flush=True)


def load(server: Path) -> Run:
    with subprocess.Popen([server, "-addr", "127.0.0.1:0"], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        try:
            url = find(r"http://\S+", process.stdout.readline())[0]
            urllib.request.urlopen(f"{url}/notes", b'{"text": "buy milk", "tags": ["home"]}').close()
            report = run("wrk", "--threads=1", "--connections=1000", "--duration=5s", "--latency", f"{url}/notes/1")
        finally:
            process.kill()
    if "errors" in report.output or "Non-2xx" in report.output:
        raise SystemExit(f"{server} made errors:\n{report.output}")
    return report


def service(pairs: int, work: Path) -> None:
    def slowest_percent(one: Run) -> float:
        number, unit = find(r"99%\s+([\d.]+)(\w+)", one.output).groups()
        return float(number) * {"us": 1e-3, "ms": 1, "s": 1e3}[unit]

    table(f"| The example service {HEADING}")
    go, mgo = build_both(sorted((ROOT / "examples/service").glob("*.mg")), work)
    runs = alternate(pairs, partial(load, go), partial(load, mgo))
    rate = compare(runs, lambda one: float(find(r"Requests/sec:\s+(\S+)", one.output)[1]) / 1000)
    print(
        f"| Requests a second | {rate.cells('k')} |\n| 99th percentile | {compare(runs, slowest_percent).cells('ms')} |"
    )


def scaling(pairs: int, work: Path) -> None:
    def row(name: str, size: int, attempt: Callable[[int], Run]) -> None:
        runs = [(attempt(size), attempt(10 * size)) for _ in range(pairs)]
        time = median(large.seconds / small.seconds for small, large in runs)
        memory = median(large.peak_mb / small.peak_mb for small, large in runs)
        print(f"| {name} | {size:,} | {time:.1f} | {memory:.1f} |", flush=True)

    table("| Ten times the | From | Times the time | Times the memory |")
    for name, size in SIZES.items():
        run(MGO, "build", "-o", work / "scaled", HERE / f"scaling/{name}.mg")
        row(name, size, lambda size: run(work / "scaled", str(size)))
    row("source lines", 2000, lambda lines: rebuild(merged_program(lines), work, MGO))


def main() -> None:
    order = libraries, programs, figures, assembly, service, builds, library_builds, scaling, tracing, races, prompt
    parts = {part.__name__: part for part in order}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--runs", type=int, default=5, help="pairs of runs for each row (default 5)")
    options = parser.parse_args()
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))  # For wrk.
    print(machine())
    for name in options.only or parts:
        with tempfile.TemporaryDirectory() as work:
            os.environ["MGO_CACHE"] = f"{work}/cache"
            parts[name](options.runs, Path(work))


if __name__ == "__main__":
    main()

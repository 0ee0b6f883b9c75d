"""How soon `mgo repl` answers, and how fast its code runs."""

import subprocess
import time
from pathlib import Path
from statistics import median

from measure import MGO, run, table

FIB = "func fib(n int) int { if n < 2 { return n }; return fib(n-1) + fib(n-2) }"


def answer_times(inputs: list[str]) -> list[float]:
    """Each input must print one line. The first time includes starting."""
    times = []
    start = time.perf_counter()
    with subprocess.Popen([MGO, "repl"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as repl:
        assert repl.stdin and repl.stdout
        for line in inputs:
            print(line, file=repl.stdin, flush=True)
            if not repl.stdout.readline():
                raise SystemExit(f"no answer to {line}")
            times.append(time.perf_counter() - start)
            start = time.perf_counter()
    return times


def prompt(pairs: int, work: Path) -> None:
    def row(name: str, seconds: list[float]) -> None:
        print(f"| {name} | {median(seconds) * 1000:,.0f} ms |", flush=True)

    table("| The prompt | Time |")
    inputs = ["1", *(f"x{i} := {i}; x{i} * 2" for i in range(1000)), f"{FIB}; 0", "fib(38)"]
    sessions = [answer_times(inputs) for _ in range(pairs)]
    row("From the start to the first answer", [times[0] for times in sessions])
    row("A small input, after a thousand", [median(times[-22:-2]) for times in sessions])
    row("`fib(38)`", [times[-1] for times in sessions])

    (work / "fib.go").write_text(f"package main\n{FIB}\nfunc main() {{ println(fib(38)) }}\n")
    run(MGO, "build", "-o", "fib", "fib.go", folder=work)
    row("The same as a program", [run(work / "fib").seconds for _ in range(pairs)])

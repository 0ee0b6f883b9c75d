#!/usr/bin/env python3
"""Builds programs that are large in one way each, checks what they print, and shows what the build cost."""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

Program = tuple[str, int]  # Declarations, with a function `result() int`; and what that returns.


def repeat(count: int, line: Callable[[int], str]) -> str:
    return "\n".join(map(line, range(count))) + "\n"


def package(lines: int) -> Program:
    def function(i: int) -> str:
        return f"""type T{i} struct{{ values []int }}
            func f{i}(n int) int {{
                t := &T{i}{{}}
                for j := range n {{
                    t.values = append(t.values, j+{i})
                }}
                last = t
                return t.values[n-1]
            }}
            """

    count = lines // 10
    table = f"var last any\nvar all = []func(int) int{{\n{repeat(count, lambda i: f'f{i},')}}}\n"
    result = "func result() (sum int) { for _, f := range all { sum += f(1) }; return }"
    return repeat(count, function) + table + result, sum(range(count))


def function(statements: int) -> Program:
    """A hundred pointers stay live across every call."""
    body = repeat(100, lambda i: f"p{i} := next(new(int))")
    body += repeat(statements, lambda i: f"p{i % 100} = next(p{i % 100})")
    total = "+".join(f"*p{i}" for i in range(100))
    step = "//go:noinline\nfunc next(p *int) *int { return new(*p + 1) }\n"
    return f"{step}func result() int {{\n{body}return {total}\n}}", statements + 100


def branches(statements: int) -> Program:
    body = repeat(statements, lambda i: f"if s[{i % 7}] == 0 {{ m[{i % 50}]++; s = append(s, {i}) }}")
    return (
        f"var s = make([]int, 7)\nvar m = map[int]int{{}}\nfunc result() int {{\n{body}return len(s)\n}}",
        statements + 7,
    )


def literal(elements: int) -> Program:
    items = repeat(elements, lambda i: f'{{{i}, "s{i}"}},')
    loop = "for _, e := range table { sum += e.n }; return"
    return f"func result() (sum int) {{ table := []struct{{ n int; s string }}{{\n{items}}}; {loop} }}", sum(
        range(elements)
    )


def map_literal(elements: int) -> Program:
    items = repeat(elements, lambda i: f'"k{i}": {{{i}, 1}},')
    return (
        f'var table = map[string][]int{{\n{items}}}\nfunc result() int {{ return len(table) + table["k1"][0] }}',
        elements + 1,
    )


def switch(cases: int) -> Program:
    numbers = repeat(cases, lambda i: f'case {i * 3}: return "k{i}"')
    names = repeat(cases, lambda i: f'case "k{i}": return {i}')
    source = f"""func name(n int) string {{ switch n {{\n{numbers}}}; return "" }}
        func number(s string) int {{ switch s {{\n{names}}}; return -1 }}
        func result() (sum int) {{ for i := range {cases} {{ sum += number(name(i * 3)) }}; return }}"""
    return source, sum(range(cases))


def array(size: int) -> Program:
    source = f"""var global = [{size}]byte{{{size - 1}: 1}}
        func bump(a [{size}]byte) [{size}]byte {{ a[len(a)-1]++; return a }}
        func result() int {{
            local := bump(global)
            if local == global {{ return -1 }}
            return int(local[{size - 1}])
        }}"""
    return source, 2


def chain(terms: int) -> Program:
    text = repeat(terms, lambda i: f'"{i % 10}" +')
    return f'const text = {text}""\nvar x = 1\nfunc result() int {{ return {"x + " * terms}len(text) }}', 2 * terms


SIZES: dict[Callable[[int], Program], int] = {
    package: 100_000,
    function: 10_000,
    branches: 3_000,
    literal: 100_000,
    map_literal: 100_000,
    switch: 5_000,
    array: 100_000_000,
    chain: 40_000,
}


def check(build: list[str], name: str, program: Program) -> bool:
    source, expected = program
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "large.go").write_text(f"package main\n{source}\nfunc main() {{ println(result()) }}\n")
        compiler = subprocess.Popen([*build, "-o", "large", "large.go"], cwd=folder)
        _, status, usage = os.wait4(compiler.pid, 0)
        print(f"{name}: {usage.ru_utime + usage.ru_stime:.1f} CPU seconds, {usage.ru_maxrss // 1024} MB", flush=True)
        if status != 0:
            return False
        printed = subprocess.run(["./large"], cwd=folder, capture_output=True, text=True, check=False).stderr
    if printed != f"{expected}\n":
        print(f"{name}: printed {printed[:500]!r}, want {expected}")
    return printed == f"{expected}\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mgo", default="build/bin/mgo", type=Path, help="default: build/bin/mgo")
    parser.add_argument("--percent", type=int, default=100, help="of the full sizes")
    parser.add_argument("--only", choices=[make.__name__ for make in SIZES])
    options = parser.parse_args()
    passed = True
    for make, full in SIZES.items():
        size = full * options.percent // 100
        if options.only in (None, make.__name__):
            passed &= check([str(options.mgo.absolute()), "build"], f"{make.__name__} of {size}", make(size))
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())

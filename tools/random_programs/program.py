"""Whole random programs. A seed decides one, and many share a file to save time in the compiler."""

from pathlib import Path
from random import Random

from expressions import Expressions, Function, Variable
from go_types import declare, random_types
from statements import Lines, Statements, indented, record


def program_lines(seed: int) -> Lines:
    """The declarations of one program, whose names all start with its seed."""
    rng = Random(seed)
    prefix = f"s{seed}"
    types = random_types(rng, prefix)
    make = Expressions(rng, types)
    statements = Statements(make)
    lines = [line for t in types if t.parts for line in declare(t)]

    def call(function: Function) -> str:
        with make.scope():
            known = len(make.variables)
            calls = statements.call(function) + [record(v) for v in make.variables[known:]]
        return f"twice(func() {{ {'; '.join(calls)} }})"

    # No variable exists yet, so this function's arguments are the only references to what they point to.
    lines += statements.function(f"{prefix}wide", f"func {prefix}wide", 0, arities=range(7, 13))
    main = [f"runtime.GOMAXPROCS({rng.choice([1, 1, 2, 4])})", call(make.functions.pop())]

    # Globals are set inside the program, so that a panic there stops no other in the file.
    for number, t in enumerate(types):
        variable = Variable(f"{prefix}g{number}", t)
        lines.append(f"var {variable.name} {t.name}")
        main.append(f"{variable.name} = {make.literal(t, 0)}")
        make.variables.append(variable)
    for number in range(2):
        lines += statements.function(f"{prefix}f{number}", f"func {prefix}f{number}", rng.randint(3, 6))
    main += map(call, make.functions)
    main += [record(v) for v in make.variables]
    return [*lines, f"func {prefix}() {{", *indented(main), "}"]


def source_file(programs: dict[int, Lines]) -> str:
    prelude = Path(__file__).with_name("prelude.mg").read_text()
    declarations = [line for lines in programs.values() for line in lines]
    runs = [f'run("{seed}", s{seed})' for seed in programs]
    return "\n".join([prelude, *declarations, "func main() {", *indented(runs), "}\n"])

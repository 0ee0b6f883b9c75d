"""Whole random programs. A seed decides one, and many share a file to save time in the compiler."""

from collections.abc import Iterable
from pathlib import Path
from random import Random

from expressions import Expressions, Variable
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

    # Globals are set inside the program, so that a panic there stops no other in the file.
    main = []
    for number, t in enumerate(types):
        variable = Variable(f"{prefix}g{number}", t)
        lines.append(f"var {variable.name} {t.name}")
        main.append(f"{variable.name} = {make.literal(t, 0)}")
        make.variables.append(variable)
    for number in range(3):
        lines += statements.function(f"{prefix}f{number}", f"func {prefix}f{number}", rng.randint(3, 8))
    for function in statements.functions * 2:
        with make.scope():
            known = len(make.variables)
            calls = statements.call(function) + [record(v) for v in make.variables[known:]]
        main.append(f"try(func() {{ {'; '.join(calls)} }})")
    main += [record(v) for v in make.variables]
    return [*lines, f"func {prefix}() {{", *indented(main), "}"]


def source_file(lines: Lines, seeds: Iterable[int]) -> str:
    prelude = Path(__file__).with_name("prelude.mg").read_text()
    return "\n".join([prelude, *lines, "func main() {", *(f"\trun({seed}, s{seed})" for seed in seeds), "}\n"])

"""Random statements and functions, as lists of lines. Calls that have effects are whole statements."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

from expressions import Expressions, Variable
from go_types import BOOL, HASHER, INT, STRING, Kind, Type

Lines = list[str]


@dataclass(frozen=True)
class Function:
    name: str
    parameters: list[Type]
    results: list[Type]


@dataclass
class Frame:
    """The function being written."""

    results: list[Type]
    loops: list[str] = field(default_factory=list)  # The labels of those that enclose the statement.


def indented(lines: Lines) -> Lines:
    return ["\t" + line for line in lines]


def record(variable: Variable) -> str:
    return f"record({variable.type.hash(variable.name)})"


class Statements:
    def __init__(self, expressions: Expressions) -> None:
        self.make = expressions
        self.rng = expressions.rng
        self.functions: list[Function] = []  # Only finished ones, so nothing recurses.
        self.frame = Frame([])
        self.numbers = count()
        self.depth = 0

    def variable(self, t: Type, writable: bool = True) -> Variable:
        return Variable(f"v{next(self.numbers)}", t, writable)

    def function(self, name: str, head: str, length: int) -> Lines:
        """`head` stands before the signature: `func f`, or `f := func`."""
        parameters = [self.variable(self.make.any_type()) for _ in range(self.rng.choice([0, 1, 2, 3, 7]))]
        results = [self.variable(self.make.any_type()) for _ in range(self.rng.choice([0, 1, 1, 2, 5]))]
        outer, self.frame = self.frame, Frame([v.type for v in results])
        with self.make.scope(*parameters):
            body = [f"{v.name} = {self.make.value(v.type, 1)}" for v in results]
            body.append("if !spend() { return }")
            if self.make.chance(0.4):
                body.append("defer func() { recordPanic(recover()) }()")
            with self.make.scope(*results):
                lines = [*indented(body), *self.block(length), "\treturn"]
        self.frame = outer
        self.functions.append(Function(name, [v.type for v in parameters], [v.type for v in results]))
        signature = " ".join(f"({', '.join(f'{v.name} {v.type.name}' for v in vs)})" for vs in (parameters, results))
        return [f"{head}{signature} {{", *lines, "}"]

    def block(self, length: int, *variables: Variable) -> Lines:
        """Records each variable that it is given as it starts, and each that it declares as it ends."""
        functions = list(self.functions)
        self.depth += 1
        with self.make.scope(*variables):
            known = len(self.make.variables)
            lines = [record(v) for v in variables]
            lines += [line for _ in range(length) for line in self._statement()]
            lines += [record(v) for v in self.make.variables[known:]]
        self.depth -= 1
        self.functions = functions
        return indented(lines)

    def _body(self, *variables: Variable) -> Lines:
        return self.block(self.rng.randint(1, 3), *variables)

    def _statement(self) -> Lines:
        simple: list[Callable[[], Lines]] = [self._declare, self._assign, self._update, self.call] * 3
        simple += [self._swap, self._container, self._container, self._leave, self._observe, self._observe]
        compound: list[Callable[[], Lines]] = [self._if, self._loop, self._loop, self._switch, self._type_switch]
        compound += [self._closure, self._delayed]
        return self.rng.choice(simple + compound * max(0, 3 - self.depth))()

    def _declare(self) -> Lines:
        variable = self.variable(self.make.any_type())
        line = f"{variable.name} := {self.make.value(variable.type)}"
        self.make.variables.append(variable)
        return [line]

    def _assign(self) -> Lines:
        t = self.make.any_type()
        return [f"{self.make.place(t, 2, writable=True) or '_'} = {self.make.value(t)}"]

    def _update(self) -> Lines:
        t = self.make.any_type(Kind.INTEGER, Kind.FLOAT, Kind.COMPLEX)
        place, operator = self.make.place(t, 2, writable=True), self.make.operator(t)
        return [f"{place} {operator}= {self.make.right_operand(t, operator, 2)}"] if place else self._declare()

    def _swap(self) -> Lines:
        t = self.make.any_type()
        first, second = (self.make.place(t, 0, writable=True) for _ in range(2))
        return [f"{first}, {second} = {second}, {self.make.value(t, 2)}"] if first else self._declare()

    def _container(self) -> Lines:
        containers = [t for t in self.make.types if t.kind in (Kind.SLICE, Kind.MAP)]
        t = self.rng.choice(containers or [INT])
        place = self.make.place(t, 0, writable=True)
        if not containers or not place:
            return self._declare()
        element = self.make.value(t.element, 2)
        if t.kind is Kind.MAP:
            key = self.make.value(t.parts[0], 1)
            return [
                self.rng.choice([f"{place}[{key}] = {element}"] * 4 + [f"delete({place}, {key})", f"clear({place})"])
            ]
        grow = f"if len({place}) < 9 {{ {place} = clip(append({place}, {element})) }}"
        return [self.rng.choice([grow, grow, f"copy({place}, {self.make.value(t, 2)})"])]

    def _observe(self) -> Lines:
        t = self.make.any_type()
        return ["pause()" if self.make.chance(0.3) else f"record({t.hash(self.make.value(t))})"]

    def _invocation(self, function: Function) -> str:
        return f"{function.name}({', '.join(self.make.operand(t, 1) for t in function.parameters)})"

    def call(self, function: Function | None = None) -> Lines:
        if not self.functions:
            return self._assign()
        function = function or self.rng.choice(self.functions)
        call = self._invocation(function)
        results = [self.variable(t) for t in function.results]
        self.make.variables += results
        return [f"{', '.join(v.name for v in results)} := {call}" if results else call]

    def _leave(self) -> Lines:
        values = ", ".join(self.make.value(t, 1) for t in self.frame.results)
        exits = ["return", f"return {values}", f"panic(uint64({self.make.value(INT, 1)}))"]
        exits += [f"{keyword} {label}" for label in self.frame.loops for keyword in ("break", "continue") * 3]
        return [f"if {self.make.value(BOOL, 2)} && {self.make.value(BOOL, 1)} {{ {self.rng.choice(exits)} }}"]

    def _if(self) -> Lines:
        lines = [f"if {self.make.value(BOOL)} {{", *self._body()]
        return [*lines, "} else {", *self._body(), "}"] if self.make.chance(0.5) else [*lines, "}"]

    def _loop(self) -> Lines:
        t = self.rng.choice([INT, STRING, self.make.any_type(), self.make.any_type()])
        index, variables = self.variable(INT, writable=False), []
        if t is INT:
            i, limit = index.name, self.rng.choice([str(self.rng.randint(1, 9)), f"{self.make.value(INT, 1)} & 7"])
            header = self.rng.choice([f"{i} := range {limit}", f"{i} := {limit}; {i} >= 0; {i}--"])
        elif t is STRING:
            header = f"{index.name} := range {self.make.value(t, 1)}"
        else:
            sequence = t.kind in (Kind.ARRAY, Kind.SLICE)
            variables = [self.variable(t.element if sequence else t)]
            subject = self.make.value(t, 1)
            subject = subject if sequence else f"pairs({subject}, {self.make.value(t, 1)})"
            header = f"{index.name}, {variables[0].name} := range {subject}"
        label = f"L{next(self.numbers)}x"
        self.frame.loops.append(label)
        body = self._body(index, *variables)
        self.frame.loops.pop()
        used = any(label in line for line in body)
        return [f"{label + ': ' if used else ''}for {header} {{", *body, "}"]

    def _switch(self) -> Lines:
        lines = [f"switch {self.make.value(self.make.any_type(Kind.INTEGER), 2)} & 7 {{"]
        for number in self.rng.sample(range(8), self.rng.randint(1, 3)):
            lines += [f"case {number}:", *self.block(1), *(["\tfallthrough"] if self.make.chance(0.3) else [])]
        return [*lines, "default:", *self.block(1), "}"]

    def _type_switch(self) -> Lines:
        name = self.variable(HASHER).name
        lines = [f"switch {name} := {self.make.value(HASHER, 1)}.(type) {{"]
        for t in self.make.boxable[:2]:
            lines += [f"case {t.name}:", *self.block(1, Variable(name, t))]
        return [*lines, "}"]

    def _closure(self) -> Lines:
        name = f"c{next(self.numbers)}"
        return [*self.function(name, f"{name} := func", 3), *self.call(self.functions[-1])]

    def _delayed(self) -> Lines:
        if self.functions and self.make.chance(0.3):
            return [f"defer {self._invocation(self.rng.choice(self.functions))}"]
        outer, self.frame = self.frame, Frame([])
        body = self._body()
        self.frame = outer
        if self.make.chance(0.7):
            return ["defer func() {", *body, "}()"]
        return ["elsewhere(func() {", *body, "})"]

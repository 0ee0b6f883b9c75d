"""Random statements and functions, as lists of lines."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import count

from expressions import Expressions, Function, Variable
from go_types import BOOL, HASHER, INT, INTEGERS, STRING, Kind, Type
from lifetimes import disguised_pointer, disguised_string, journey, lent_address

Lines = list[str]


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
        self.frame = Frame([])
        self.numbers = count()
        self.depth = 0

    def variable(self, t: Type, writable: bool = True) -> Variable:
        return Variable(f"v{next(self.numbers)}", t, writable)

    def function(self, name: str, head: str, length: int, arities: Sequence[int] = (0, 1, 2, 3, 7)) -> Lines:
        """`head` stands before the signature: `func f`, or `f := func`."""
        references = [t for t in self.make.types if t.kind in (Kind.POINTER, Kind.SLICE)]
        types = self.rng.choices(self.make.types + references * 3, k=self.rng.choice(arities))
        parameters = [self.variable(t) for t in types]
        results = [self.variable(self.make.any_type()) for _ in range(self.rng.choice([0, 1, 1, 1, 2, 5]))]
        outer, self.frame = self.frame, Frame([v.type for v in results])
        with self.make.scope(*parameters):
            body = [f"{v.name} = {self.make.value(v.type, 1)}" for v in results]
            body.append("if !spend() { return }")
            if self.make.chance(0.4):
                body.append("defer func() { recordPanic(recover()) }()")
            if len(parameters) > 6:  # Some are on the stack, and must last through a collection.
                body += [self.rng.choice(["stall()", "stall()", "pause()"]), *map(record, parameters)]
            with self.make.scope(*results):
                lines = [*indented(body), *self.block(length), "\treturn"]
        self.frame = outer
        self.make.functions.append(Function(name, [v.type for v in parameters], [v.type for v in results]))
        signature = " ".join(f"({', '.join(f'{v.name} {v.type.name}' for v in vs)})" for vs in (parameters, results))
        return [f"{head}{signature} {{", *lines, "}"]

    def block(self, length: int, *variables: Variable) -> Lines:
        """Records each variable that it is given as it starts, and each that it declares as it ends."""
        functions = list(self.make.functions)
        self.depth += 1
        with self.make.scope(*variables):
            known = len(self.make.variables)
            lines = [record(v) for v in variables]
            lines += [line for _ in range(length) for line in self._statement()]
            lines += [record(v) for v in self.make.variables[known:]]
        self.depth -= 1
        self.make.functions = functions
        return indented(lines)

    def _body(self, *variables: Variable) -> Lines:
        return self.block(self.rng.randint(1, 2), *variables)

    def _statement(self) -> Lines:
        simple: list[Callable[[], Lines]] = [self._declare, self._assign, self._update, self.call] * 3
        simple += [self._swap, self._container, self._container, self._leave, self._observe, self._observe]
        simple += [self._operands] * 4 + [self._disguise] * 2 + [self._view, self._communicate, self._assign_several]
        compound: list[Callable[[], Lines]] = [self._if, self._loop, self._loop, self._switch, self._type_switch]
        compound += [self._comparing_switch, self._closure, self._delayed, self._mortal]
        self.make.begin_statement(effect_chance=self.rng.choice([0, 0.1, 0.3]))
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
        depth = self.rng.choice([0, 2])
        first, second = (self.make.place(t, depth, writable=True) for _ in range(2))
        return [f"{first}, {second} = {second}, {self.make.value(t, 2)}"] if first else self._declare()

    def _container(self) -> Lines:
        containers = [t for t in self.make.types if t.kind in (Kind.SLICE, Kind.MAP)]
        t = self.rng.choice(containers or [INT])
        place = self.make.place(t, 0, writable=True)
        if not containers or not place:
            return self._declare()
        key = self.make.value(t.parts[0], 1) if t.kind is Kind.MAP else None
        element = self.make.value(t.element, 2)
        if key and t.element.kind in (Kind.INTEGER, Kind.FLOAT) and self.make.chance(0.5):
            return [f"{place}[{key}] += {element}"]
        if key:
            return [
                self.rng.choice([f"{place}[{key}] = {element}"] * 4 + [f"delete({place}, {key})", f"clear({place})"])
            ]
        grow = f"if len({place}) < 9 {{ {place} = clip(append({place}, {element})) }}"
        return [self.rng.choice([grow, grow, f"copy({place}, {self.make.value(t, 2)})"])]

    def _observe(self) -> Lines:
        t = self.make.any_type()
        return ["pause()" if self.make.chance(0.3) else f"record({t.hash(self.make.value(t))})"]

    def _operands(self) -> Lines:
        self.make.begin_statement(effect_chance=0.4)
        operands = ", ".join(self.make.boxed(1) for _ in range(self.rng.randint(2, 4)))
        started = f"{{ c := make(chan uint64); go deliver(c, {operands}); record(<-c) }}"
        return [self.rng.choice([f"record(hashAll({operands}))"] * 4 + [f"defer recordAll({operands})", started])]

    def _assign_several(self) -> Lines:
        """Assigns the results of a call, or a value and whether it was there."""
        functions = [f for f in self.make.functions if len(f.results) > 1]
        maps = [t for t in self.make.types if t.kind is Kind.MAP]

        def places(*types: Type) -> str:
            return ", ".join(self.make.place(t, 2, writable=True) or "_" for t in types)

        if functions and self.make.chance(0.7):
            function = self.rng.choice(functions)
            return [f"{places(*function.results)} = {self.make.call(function)}"]
        t = self.rng.choice(maps or self.make.boxable)
        if maps:
            return [f"{places(t.element, BOOL)} = {self.make.value(t, 1)}[{self.make.value(t.parts[0], 1)}]"]
        return [f"{places(t, BOOL)} = {self.make.value(HASHER, 1)}.({t.name})"]

    def _view(self) -> Lines:
        """Changes a number through a pointer to one that is no larger."""
        whole = self.make.any_type(Kind.INTEGER)
        part = self.rng.choice([t for t in INTEGERS if t.size <= whole.size])
        place = self.make.place(whole, 2, writable=True)
        address = f"unsafe.Add(unsafe.Pointer(&{place}), {self.rng.randint(0, (whole.size - part.size) // 8)})"
        return [f"*(*{part.name})({address}) ^= {part.name}({self.make.value(INT, 1)})", f"record(uint64({place}))"]

    def _communicate(self) -> Lines:
        t = self.make.any_type()
        channel, place = f"c{next(self.numbers)}", self.make.place(t, 2, writable=True)
        send = f"{channel} <- {self.make.value(t, 1)}"
        receive = f"{place} = <-{channel}"
        if self.make.chance(0.5):  # The receive is not ready, but its operands are evaluated.
            send = f"select {{ case {send}: case <-after(note(3), {channel}): }}"
        if self.make.chance(0.5):
            receive = f"select {{ case {receive}: default: }}"
        return [f"{{ {channel} := make(chan {t.name}, 1); {send}; {receive} }}"]

    def _disguise(self) -> Lines:
        if self.make.chance(0.2):
            return [lent_address(self.make)]
        t, name = self.make.any_type(), f"p{next(self.numbers)}x"
        if t is STRING:
            made, value = disguised_string(self.make), name
        else:
            made, value = disguised_pointer(self.make, t), f"*{name}"
        return [f"{{ {name} := {made}; {self.rng.choice(['pause', 'stall'])}(); record({t.hash(value)}) }}"]

    def _mortal(self) -> Lines:
        name = f"m{next(self.numbers)}"
        lines = [f"{name}, {name}dead := newMortal()", journey(self.make, name), "pause()"]
        ending = [journey(self.make, name), f"{name}.use()", f"awaitDeath({name}dead)"]
        return ["{", *indented(lines), *self.block(1), *indented(ending), "}"]

    def call(self, function: Function | None = None) -> Lines:
        if not self.make.functions:
            return self._assign()
        function = function or self.rng.choice(self.make.functions)
        call = self.make.call(function)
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

    def _comparing_switch(self) -> Lines:
        """A switch with or without a tag, where the tag or a case may be an interface."""
        t = self.rng.choice([BOOL, self.rng.choice([t for t in self.make.types if t.comparable])])

        def operand() -> str:
            value = self.make.value(t, 1)
            return self.rng.choice([value, value, f"any({value})", f"opaque[any]({self.make.value(INT, 0)})"])

        lines = [f"switch {'' if t is BOOL and self.make.chance(0.8) else operand()} {{"]
        for _ in range(self.rng.randint(1, 2)):
            cases = ", ".join(operand() for _ in range(self.rng.randint(1, 2)))
            lines += [f"case {cases}:", f"\trecord({next(self.numbers)})", *self.block(self.rng.randint(0, 1))]
        return [*lines, "}"]

    def _type_switch(self) -> Lines:
        name = self.variable(HASHER).name
        lines = [f"switch {name} := {self.make.value(HASHER, 1)}.(type) {{"]
        for t in self.make.boxable[:2]:
            lines += [f"case {t.name}:", *self.block(1, Variable(name, t))]
        return [*lines, "}"]

    def _closure(self) -> Lines:
        name = f"c{next(self.numbers)}"
        return [*self.function(name, f"{name} := func", 3), *self.call(self.make.functions[-1])]

    def _delayed(self) -> Lines:
        if self.make.functions and self.make.chance(0.3):
            return [f"defer {self.make.call(self.rng.choice(self.make.functions))}"]
        outer, self.frame = self.frame, Frame([])
        body = self._body()
        self.frame = outer
        if self.make.chance(0.7):
            return ["defer func() {", *body, "}()"]
        return ["elsewhere(func() {", *body, "})"]

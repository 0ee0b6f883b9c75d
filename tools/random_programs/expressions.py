"""Random expressions. Any operand may have an effect, most often on a variable that its statement has just read.

The specification leaves the result of that open, but Go's compiler has one order, and real programs rely on it.

Only `literal` is ever constant. An operator always has one other operand, so the compiler never
has cause to refuse an overflow, a zero divisor or an index.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from random import Random

from go_types import BOOL, FLOATS, HASHER, INT, STRING, Kind, Type

STRINGS = ['""', '"a"', '"ab"', '"gopher"', '"héllo, 世界"', r'"\xff\x00z"', '"0123456789abcdefg"']
FLOAT_LITERALS = ["0.0", "1.0", "-1.0", "0.1", "2.5", "-7.75", "1e10", "16777217.0", "3e38", "1e-40"]


@dataclass(frozen=True)
class Variable:
    name: str
    type: Type
    writable: bool = True


@dataclass(frozen=True)
class Function:
    name: str
    parameters: list[Type]
    results: list[Type]


class Expressions:
    def __init__(self, rng: Random, types: list[Type]) -> None:
        self.rng = rng
        self.types = types
        self.variables: list[Variable] = []
        self.functions: list[Function] = []  # Only finished ones, so nothing recurses.
        self.mentioned: list[Variable] = []  # By the statement being written.
        self.effect_chance = 0.0
        self.in_function_value = False  # Such a function calls no other, so none can call itself.
        # What an interface may hold. These cannot hold one in turn.
        self.boxable = [t for t in types if t.has_methods and not t.holds(Kind.INTERFACE)]

    @contextmanager
    def scope(self, *variables: Variable) -> Iterator[None]:
        outer = self.variables
        self.variables = [*outer, *variables]
        yield
        self.variables = outer

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def any_type(self, *kinds: Kind) -> Type:
        return self.rng.choice([t for t in self.types if not kinds or t.kind in kinds])

    def value(self, t: Type, depth: int = 3) -> str:
        """An expression of the type, which is not constant."""
        if self.mentioned and not self.in_function_value and self.chance(self.effect_chance):
            return self._effect(t, depth)
        if depth > 0 and self.chance(0.25 if t.parts else 0.75):
            return self.rng.choice(self._forms(t, depth - 1))()
        if self.chance(0.75 if t.parts else 0.97) and (place := self.place(t, depth, writable=False)):
            return place
        made = self.literal(t, depth - 1)
        return made if t.parts else f"opaque[{t.name}]({made})"

    def begin_statement(self, effect_chance: float) -> None:
        self.mentioned, self.effect_chance = [], effect_chance

    def _effect(self, t: Type, depth: int) -> str:
        """An expression of the type that changes a variable, or else shows when it is evaluated."""
        victim = self.rng.choice(self.mentioned[-3:])
        outer, self.effect_chance = self.effect_chance, 0
        opposites = {Kind.INTEGER: f"^{victim.name}", Kind.BOOL: f"!{victim.name}"}
        new = opposites.get(victim.type.kind) or self.literal(victim.type, 0)
        result = self.value(t, min(depth, 1))
        self.effect_chance = outer
        forms = [f"after[{t.name}](note({self.rng.randrange(100)}), {result})"]
        if victim in self.variables:
            forms += [f"after[{t.name}](set(&{victim.name}, {new}), {result})"] * 3
            forms += [f"func() {t.name} {{ {victim.name} = {new}; return {result} }}()"]
            forms += [f"swap(&{victim.name}, {new})"] * 4 * (victim.type == t)
        return self.rng.choice(forms)

    def call(self, function: Function) -> str:
        # Behind `opaque` the function escapes, so it keeps the standard convention and its arguments are on the heap.
        name = f"opaque({function.name})" if len(function.parameters) > 6 and self.chance(0.7) else function.name
        arguments = [
            self.literal(t, 0) if t.parts and self.chance(0.6) else self.operand(t, 0) for t in function.parameters
        ]
        return f"{name}({', '.join(arguments)})"

    def operand(self, t: Type, depth: int) -> str:
        return self.literal(t, depth) if self.chance(0.35) else self.value(t, depth)

    def place(self, t: Type, depth: int, writable: bool) -> str | None:
        """A variable or a part of one, if any has the type. A writable one is addressable."""
        reachable = [v for v in self.variables if (v.writable or not writable) and self._reaches(v.type, t, depth)]
        if not reachable:
            return None
        variable = self.rng.choice(reachable)
        text, at = variable.name, variable.type
        if variable.writable:
            self.mentioned.append(variable)
        while at != t:
            index, part = self.rng.choice([(i, p) for i, p in enumerate(at.parts) if self._reaches(p, t, depth)])
            if variable.writable and at.kind in (Kind.STRUCT, Kind.ARRAY) and self.chance(0.1):
                text = self._by_arithmetic(text, at, index)
            elif at.kind is Kind.STRUCT:
                text = f"{text}.f{index}"
            else:
                text = f"(*{text})" if at.kind is Kind.POINTER else f"{text}[{self.index(text, depth - 1)}]"
            at = part
        return text

    def _by_arithmetic(self, whole: str, t: Type, index: int) -> str:
        """A field or an element, reached through package unsafe."""
        part, base = t.parts[index].name, f"unsafe.Pointer(&{whole})"
        if t.kind is Kind.STRUCT:
            offset = f"unsafe.Offsetof({t.name}{{}}.f{index})"
        else:
            offset = f"uintptr({self.value(INT, 0)})%{t.size}*unsafe.Sizeof(*new({part}))"
        sums = [f"unsafe.Pointer(uintptr({base}) + {offset})", f"unsafe.Pointer({offset} + uintptr({base}))"]
        return f"(*(*{part})({self.rng.choice([*sums, f'unsafe.Add({base}, {offset})'])}))"

    def _reaches(self, whole: Type, part: Type, depth: int) -> bool:
        steps = (Kind.STRUCT, Kind.POINTER, Kind.ARRAY, Kind.SLICE) if depth > 0 else (Kind.STRUCT,)
        return whole == part or (whole.kind in steps and any(self._reaches(p, part, depth) for p in whole.parts))

    def index(self, sequence: str, depth: int) -> str:
        number = self.value(self.any_type(Kind.INTEGER), min(depth, 1))
        return f"{number}&3" if self.chance(0.04) else f"within({number}, len({sequence}))"

    def integer(self, t: Type) -> int:
        edge = 1 << self.rng.randrange(t.size + 1)
        number = self.rng.choice([self.rng.randint(-2, 9), edge, edge - 1, -edge, self.rng.getrandbits(t.size)])
        lowest = -(1 << t.size - 1) if t.signed else 0
        return (number - lowest) % (1 << t.size) + lowest

    def literal(self, t: Type, depth: int) -> str:
        rng = self.rng
        match t.kind:
            case Kind.BOOL:
                return rng.choice(["true", "false"])
            case Kind.INTEGER:
                return f"{t.name}({self.integer(t)})"
            case Kind.FLOAT:
                return f"{t.name}({rng.choice(FLOAT_LITERALS)})"
            case Kind.COMPLEX:
                return f"{t.name}({rng.choice(FLOAT_LITERALS)} + {rng.choice(FLOAT_LITERALS)}i)"
            case Kind.STRING:
                return rng.choice(STRINGS)
            case Kind.INTERFACE:
                return f"hasher({self.value(rng.choice(self.boxable), depth)})"
            case Kind.POINTER:
                place = self.place(t.element, depth, writable=True) if self.chance(0.6) else None
                return f"(&{place})" if place else f"new({self.operand(t.element, depth)})"
            case Kind.FUNC:
                return self._function_value(t, depth)
            case Kind.STRUCT:
                fields = [
                    (i, part) for i, part in enumerate(t.parts) if part.parts or part is HASHER or self.chance(0.9)
                ]
                items = [f"f{i}: {self.operand(part, depth)}" for i, part in fields]
            case Kind.MAP:
                items = [f"{self.value(t.parts[0], depth)}: {self.operand(t.element, depth)}"]
            case _:
                count = t.size if t.kind is Kind.ARRAY else rng.randint(1, 3)
                items = [self.operand(t.element, depth) for _ in range(count)]
        return f"({t.name}{{{', '.join(items)}}})"

    def _function_value(self, t: Type, depth: int) -> str:
        outer, self.in_function_value = self.in_function_value, True
        parameter = Variable(f"p{len(self.variables)}", t.parts[0], writable=False)
        with self.scope(parameter):
            result = self.value(t.element, depth + 1)
        self.in_function_value = outer
        return f"{t.name}(func({parameter.name} {parameter.type.name}) {t.element.name} {{ return {result} }})"

    def _forms(self, t: Type, depth: int) -> list[Callable[[], str]]:
        """The ways to compute a value of the type from others."""

        def of(other: Type) -> str:
            return self.value(other, depth)

        def lookup(source: Type) -> Callable[[], str]:
            brackets = "[]" if source.kind is Kind.MAP else "()"
            return lambda: f"{of(source)}{brackets[0]}{of(source.parts[0])}{brackets[1]}"

        forms = [lambda: f"choose[{t.name}]({of(BOOL)}, {of(t)}, {of(t)})", lambda: f"opaque({of(t)})"]
        kinds = (Kind.MAP,) if self.in_function_value else (Kind.MAP, Kind.FUNC)
        forms += [lookup(source) for source in self.types if source.kind in kinds and source.element == t]
        if not self.in_function_value:
            forms += [partial(self.call, f) for f in self.functions if f.results == [t] and len(f.parameters) < 4]
        slices = [source for source in self.types if source.kind is Kind.SLICE and source.element == t]
        if slices:
            forms.append(lambda: f"[1]{t.name}({of(self.rng.choice(slices))})[0]")
        if t in self.boxable:
            forms.append(lambda: f"any({of(t)}).({t.name})")
        if t.kind is Kind.SLICE:
            forms.append(lambda: self.sliced(t, depth) if self.chance(0.4) else f"{of(t)}[:1]")
        if t is STRING:
            forms += [lambda: self.sliced(t, depth)] * 3
        if t.kind is Kind.BOOL:
            forms += [lambda: self._condition(depth)] * 12
        elif not t.parts and t is not HASHER:
            forms += [lambda: self._arithmetic(t, depth)] * 9 + [lambda: self._conversion(t, depth)] * 3
        return forms

    def sliced(self, t: Type, depth: int) -> str:
        """A slice expression on a string or a slice, whose bounds are seldom out of range."""
        whole, low, high = self.value(t, depth), self.value(INT, 0), self.value(INT, min(depth, 1))
        if t is STRING:
            return f'short(({whole} + "xyz")[{low}&1 : {high}&1+2])'
        return whole + self.rng.choice([f"[{low}&1:]", f"[{low}&1 : {high}&1|1]", f"[{low}&1 : 1 : {high}&1|1]"])

    def boxed(self, depth: int) -> str:
        """An argument for hashAll, which is converted to an interface, and at times first to another type."""
        t = self.rng.choice([BOOL, INT, STRING, HASHER, *self.boxable])
        value = self.value(t, depth)
        number = self.value(INT, 0)
        forms = [value]
        if t is STRING:
            forms += [f"[]byte({value})", f"string([]rune({value}))", f'int(({value} + "xy")[{number}&1])']
        if t is INT:
            forms += [value, f"len(make([]int, {value}&3, {number}&3+3))"]
        if t.kind in (Kind.STRUCT, Kind.SLICE):
            forms += [f"{value}.with({number})", f"{value}.hash"]
        if t.kind is Kind.SLICE:
            forms.append(f"clip(append({value}, {self.value(t.element, depth)}))")
        if t is STRING or t.kind is Kind.SLICE:
            forms.append(self.sliced(t, depth))
        return self.rng.choice(forms)

    def _binary(self, t: Type, operator: str, depth: int) -> str:
        left, right = self.rng.sample([self.value(t, depth), self.operand(t, depth)], 2)
        return f"({left} {operator} {right})"

    def _condition(self, depth: int) -> str:
        t = self.rng.choice([t for t in self.types if t.comparable] + [self.any_type(Kind.INTEGER)] * 4)
        if t.kind is Kind.BOOL:
            return self.rng.choice(["", "!"]) + self._binary(t, self.rng.choice(["&&", "||", "!="]), depth)
        ordered = t.kind in (Kind.INTEGER, Kind.FLOAT, Kind.STRING)
        if not ordered and self.chance(0.3):
            return f"(any({self.value(t, depth)}) == any({self.value(t, depth)}))"
        return self._binary(t, self.rng.choice(["==", "!=", "<", "<=", ">", ">="][: 6 if ordered else 2]), depth)

    def right_operand(self, t: Type, operator: str, depth: int) -> str:
        if operator in ("<<", ">>"):
            count = self.value(self.any_type(Kind.INTEGER), depth)
            return self.rng.choice([str(self.rng.randrange(t.size + 2)), f"({count} & 71)", f"uint64({count})"])
        if operator in ("/", "%") and t.kind is Kind.INTEGER and self.chance(0.95):
            return self.rng.choice([f"({self.value(t, depth)} | 1)", f"{t.name}({self.integer(t) or 7})"])
        return self.value(t, depth) if operator in ("/", "%") else self.operand(t, depth)

    def operator(self, t: Type) -> str:
        operators = ["+", "-", "*", "/", "%", "&", "|", "^", "&^", "<<", ">>"]
        return self.rng.choice(operators if t.kind is Kind.INTEGER else operators[:4])

    def _arithmetic(self, t: Type, depth: int) -> str:
        if t.kind is not Kind.COMPLEX and self.chance(0.1):
            return f"{self.rng.choice(['min', 'max'])}({self.value(t, depth)}, {self.operand(t, depth)})"
        if t is STRING:
            return f"short{self._binary(t, '+', depth)}"
        if self.chance(0.1):
            return f"({self.rng.choice('-^' if t.kind is Kind.INTEGER else '-')}{self.value(t, depth)})"
        operator = self.operator(t)
        if operator in "+-*&|^":
            return self._binary(t, operator, depth)
        return f"({self.value(t, depth)} {operator} {self.right_operand(t, operator, depth)})"

    def _conversion(self, t: Type, depth: int) -> str:
        source = self.any_type() if self.chance(0.4) else self.any_type(Kind.INTEGER, Kind.FLOAT)
        value = self.value(source, depth)
        if t is STRING:
            text = self.value(t, depth)
            return self.rng.choice([f"string(rune({source.hash(value)} >> 47))", f"short(string([]rune({text})))"])
        if source.kind is Kind.COMPLEX:
            source, value = FLOATS[1], f"{self.rng.choice(['real', 'imag'])}({value})"
        elif source.kind in (Kind.STRING, Kind.SLICE, Kind.MAP) and self.chance(0.5):
            value = f"len({value})"
        elif source.kind not in (Kind.INTEGER, Kind.FLOAT):
            value = source.hash(value)
        if t.kind is Kind.COMPLEX:
            return f"{t.name}(complex(float64({value}), {self.rng.choice(FLOAT_LITERALS)}))"
        if t.kind is Kind.INTEGER and source.kind is Kind.FLOAT:
            value = f"small(float64({value}))"
        return f"{t.name}({value})"

"""The types of a random program, with their declarations and a hash function for each."""

from dataclasses import dataclass
from enum import Enum, auto
from random import Random


class Kind(Enum):
    BOOL = auto()
    INTEGER = auto()
    FLOAT = auto()
    COMPLEX = auto()
    STRING = auto()
    ARRAY = auto()
    SLICE = auto()
    STRUCT = auto()
    POINTER = auto()
    MAP = auto()
    FUNC = auto()
    INTERFACE = auto()


@dataclass(frozen=True)
class Type:
    name: str
    kind: Kind
    size: int = 0  # A number's bits, or an array's length.
    signed: bool = False
    parts: tuple["Type", ...] = ()  # Fields; or the key or parameter, if any, and then the element or result.

    @property
    def element(self) -> "Type":
        return self.parts[-1]

    def holds(self, *kinds: Kind) -> bool:
        return self.kind in kinds or any(part.holds(*kinds) for part in self.parts)

    @property
    def comparable(self) -> bool:
        return not self.holds(Kind.SLICE, Kind.MAP, Kind.FUNC, Kind.INTERFACE)

    @property
    def has_methods(self) -> bool:
        return bool(self.parts) and self.kind is not Kind.POINTER

    def hash(self, value: str) -> str:
        """An expression of type uint64 that depends on all that can be reached from the value."""
        if self.kind is Kind.POINTER:
            return f"hash{self.name}({value})"
        return SCALAR_HASHES.get(self.kind, "({}).hash()").format(value)


SCALAR_HASHES = {
    Kind.BOOL: "hashBool({})",
    Kind.INTEGER: "uint64({})",
    Kind.FLOAT: "hashFloat(float64({}))",
    Kind.COMPLEX: "hashComplex(complex128({}))",
    Kind.STRING: "hashString({})",
}

BOOL = Type("bool", Kind.BOOL)
STRING = Type("string", Kind.STRING)
INT = Type("int", Kind.INTEGER, 64, signed=True)
HASHER = Type("hasher", Kind.INTERFACE)
INTEGERS = [
    INT,
    Type("uint", Kind.INTEGER, 64),
    Type("uintptr", Kind.INTEGER, 64),
    *(Type(f"int{bits}", Kind.INTEGER, bits, signed=True) for bits in (8, 16, 32, 64)),
    *(Type(f"uint{bits}", Kind.INTEGER, bits) for bits in (8, 16, 32, 64)),
]
FLOATS = [Type(f"float{bits}", Kind.FLOAT, bits) for bits in (32, 64)]
COMPLEXES = [Type(f"complex{bits}", Kind.COMPLEX, bits) for bits in (64, 128)]


def random_types(rng: Random, prefix: str) -> list[Type]:
    """Each type is made of earlier ones, so no value can reach itself."""
    types = [BOOL, INT, STRING, *rng.sample(INTEGERS[1:], 3), rng.choice(FLOATS), rng.choice(FLOATS + COMPLEXES)]
    kinds = [Kind.STRUCT, *rng.choices([Kind.ARRAY, Kind.SLICE, Kind.STRUCT, Kind.POINTER, Kind.MAP, Kind.FUNC], k=3)]
    kinds.insert(rng.randint(1, 4), rng.choice([Kind.POINTER, Kind.SLICE]))
    for number, kind in enumerate(kinds):
        usable = [t for t in types + types[8:] * 2 if weight(t) <= 12]
        parts = rng.choices(usable, k=rng.randint(1, 5) if kind is Kind.STRUCT else 1)
        if kind in (Kind.MAP, Kind.FUNC):
            keys = [t for t in usable if t.comparable and not t.holds(Kind.FLOAT, Kind.COMPLEX, Kind.POINTER)]
            parts.insert(0, rng.choice(keys))
        types.append(Type(f"{prefix}T{number}", kind, rng.randint(1, 4), parts=tuple(parts)))
        if number == 1:
            types.append(HASHER)
    return types


def weight(t: Type) -> int:
    """About how many scalars a literal of the type spells out."""
    repeats = {Kind.ARRAY: t.size, Kind.SLICE: 2, Kind.MAP: 2}.get(t.kind, 1)
    return repeats * sum(map(weight, t.parts)) or 1


def declare(t: Type) -> list[str]:
    element = t.element
    match t.kind:
        case Kind.STRUCT:
            fields = "; ".join(f"f{i} {part.name}" for i, part in enumerate(t.parts))
            written = f"struct{{ {fields} }}"
            body = "; ".join(f"h = mix(h, {part.hash(f'x.f{i}')})" for i, part in enumerate(t.parts))
        case Kind.ARRAY | Kind.SLICE:
            written = f"[{t.size if t.kind is Kind.ARRAY else ''}]{element.name}"
            body = f"for _, e := range x {{ h = mix(h, {element.hash('e')}) }}"
        case Kind.MAP:
            written = f"map[{t.parts[0].name}]{element.name}"
            body = f"for k, e := range x {{ h += mix({t.parts[0].hash('k')}, {element.hash('e')}) }}"
        case Kind.FUNC:
            written = f"func({t.parts[0].name}) {element.name}"
            body = "h = hashBool(x == nil)"
        case _:
            written = f"= *{element.name}"
            body = f"if x != nil {{ h = {element.hash('*x')} }}"
    head = f"(x {t.name}) hash()" if t.has_methods else f"hash{t.name}(x {t.name})"
    lines = [f"type {t.name} {written}", f"//go:noinline\nfunc {head} (h uint64) {{ {body}; return }}"]
    if t.kind in (Kind.STRUCT, Kind.SLICE):
        lines.append(f"func (x {t.name}) with(n int) int {{ return int(x.hash()) + n }}")
    return lines

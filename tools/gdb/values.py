"""Prints Go's values in gdb. `mgo build -g` puts the scripts of this folder in the executable, as one."""

from collections.abc import Iterator
from typing import Any

import gdb

LOST = "<optimized out>"


def known(*values: Any) -> bool:
    """gdb has two ways to say that part of a variable is gone, and only its text tells of both."""
    return not any(value.format_string(format="x", raw=True).startswith("<") for value in values)


class TextPrinter:
    def __init__(self, text: str) -> None:
        self.text = text

    def to_string(self) -> str:
        return self.text


class SlicePrinter:
    def __init__(self, value: Any) -> None:
        self.value = value

    def display_hint(self) -> str:
        return "array"

    def to_string(self) -> str:
        sizes = [f"{name} {self.value[name]}" for name in ("len", "cap") if known(self.value[name])]
        return f"{self.value.type} {', '.join(sizes) or LOST}"

    def children(self) -> Iterator[tuple[str, Any]]:
        if known(self.value["array"], self.value["len"]):
            for index in range(int(self.value["len"])):
                yield f"[{index}]", (self.value["array"] + index).dereference()


class StringPrinter:
    def __init__(self, value: Any) -> None:
        self.value = value

    def display_hint(self) -> str:
        return "string"

    def to_string(self) -> Any:
        length = int(self.value["len"])
        return self.value["str"].lazy_string("utf-8", length) if length > 0 else ""


def is_one_pointer(type_: Any) -> bool:
    """An interface holds such a value itself, and the address of any other."""
    type_ = type_.strip_typedefs()
    if type_.sizeof != 8:
        return False
    if type_.code == gdb.TYPE_CODE_STRUCT:
        return any(is_one_pointer(field.type) for field in type_.fields())
    if type_.code == gdb.TYPE_CODE_ARRAY:
        return is_one_pointer(type_.target())
    return bool(type_.code == gdb.TYPE_CODE_PTR)


def find_type(name: str) -> Any:
    for spelling in (name, "struct " + name):
        try:
            return gdb.lookup_type(spelling)
        except gdb.error:
            pass
    return None


class InterfacePrinter:
    def __init__(self, value: Any) -> None:
        self.value = value

    def to_string(self) -> str:
        first, data = (self.value[field] for field in self.value.type.strip_typedefs().fields())
        if int(first) == 0:
            return "nil"
        if self.value.type.strip_typedefs().fields()[0].name == "itab":
            first = (first.cast(first.type.pointer()) + 1).dereference()  # The type is an itab's second word.
        # A type's descriptor is a symbol that is named after it.
        with gdb.with_parameter("print demangle", False):  # Or the name is taken for Ada.
            symbol = gdb.execute(f"info symbol {int(first)}", to_string=True)
        name = symbol.removeprefix("type:").rpartition(" in section ")[0] if symbol.startswith("type:") else "?"
        dynamic = find_type(name)
        if dynamic is None:
            return f"({name}) at {int(data):#x}"
        held = data.cast(dynamic) if is_one_pointer(dynamic) else data.cast(dynamic.pointer()).dereference()
        return f"({name}) {held}"


class MapPrinter:
    """Goes through the tables that stdlib/runtime/map.mg describes."""

    FULL = 0x80  # In a slot's control byte.
    GROUP_SIZE = 16

    def __init__(self, value: Any) -> None:
        self.value = value
        self.map = value.dereference()["map"]

    def display_hint(self) -> str:
        return "map"

    def to_string(self) -> str:
        return f"{self.value.type} len {self.map['count']}"

    def tables(self) -> Iterator[Any]:
        only, directory = self.map["only"], self.map["directory"]
        if int(directory) == 0:
            yield only
            return
        entries = directory.cast(only.type.pointer().pointer())
        position = 0
        while position < 1 << 32:
            table = entries[position >> int(self.map["shift"])].dereference()
            yield table
            position += 1 << 32 - int(table["depth"])

    def children(self) -> Iterator[tuple[str, Any]]:
        if int(self.map["count"]) == 0:
            return
        slot_type = self.value.dereference()["slot"].type.strip_typedefs().target()
        key, elem = slot_type.strip_typedefs().fields()
        size = slot_type.sizeof if elem.type.sizeof else key.type.sizeof
        for table in self.tables():
            control = gdb.selected_inferior().read_memory(int(table["control"]), int(table["mask"]) + self.GROUP_SIZE)
            for index, byte in enumerate(bytes(control)):
                if byte & self.FULL:
                    slot = gdb.Value(int(table["slots"]) + index * size).cast(slot_type.pointer()).dereference()
                    for part in (key, elem):
                        yield part.name, slot[part].dereference() if part.name.endswith("At") else slot[part]


def load_atomic(value: Any) -> int:
    """Reads a std::atomic of an integer or a pointer, whatever its library calls the member."""
    return int.from_bytes(gdb.selected_inferior().read_memory(int(value.address), value.type.sizeof), "little")


class ChannelPrinter:
    """Shows the buffer of a runtime/chan/channel.h, oldest value first."""

    def __init__(self, value: Any) -> None:
        self.value = value
        self.channel = value.cast(gdb.lookup_type("mgo::chan::Channel").pointer()).dereference()

    def display_hint(self) -> str:
        return "array"

    def to_string(self) -> str:
        if int(self.channel["timer"]) != 0:
            return f"{self.value.type} of a timer"
        facts = [f"len {load_atomic(self.channel['count'])}", f"cap {self.channel['capacity']}"]
        facts += [f"{queue} wait" for queue in ("receivers", "senders") if load_atomic(self.channel[queue]["first_"])]
        facts += ["closed"] * load_atomic(self.channel["closed"])
        return f"{self.value.type} {', '.join(facts)}"

    def children(self) -> Iterator[tuple[str, Any]]:
        if int(self.channel["timer"]) != 0:
            return
        element = self.value.dereference()["chan"].type.strip_typedefs().target()
        for index in range(load_atomic(self.channel["count"])):
            place = (int(self.channel["head"]) + index) % int(self.channel["capacity"])
            address = self.channel["ring"] + place * element.sizeof
            yield f"[{index}]", address.cast(element.pointer()).dereference()


PRINTERS = {
    ("array", "len", "cap"): SlicePrinter,
    ("str", "len"): StringPrinter,
    ("type", "data"): InterfacePrinter,
    ("itab", "data"): InterfacePrinter,
}
# By the fields of what the value points to. Those are keywords, which no struct of the program's can have.
POINTER_PRINTERS = {("slot", "map"): MapPrinter, ("chan",): ChannelPrinter}


def find_pointer_printer(value: Any) -> Any:
    target = value.type.strip_typedefs().target().strip_typedefs()
    if target.code != gdb.TYPE_CODE_STRUCT:
        return None
    printer = POINTER_PRINTERS.get(tuple(field.name for field in target.fields()))
    if printer is None or not known(value):
        return None
    return printer(value) if int(value) != 0 else TextPrinter(f"{value.type} nil")


def find_printer(value: Any) -> Any:
    type_ = value.type.strip_typedefs()
    if type_.code == gdb.TYPE_CODE_PTR:
        return find_pointer_printer(value)
    # The compiler marks the fields of built-in types as its own, so no struct is mistaken for one.
    if type_.code != gdb.TYPE_CODE_STRUCT or not all(field.artificial for field in type_.fields()):
        return None
    printer = PRINTERS.get(tuple(field.name for field in type_.fields()))
    if printer in (StringPrinter, InterfacePrinter) and not known(*(value[field] for field in type_.fields())):
        return TextPrinter(LOST)
    return printer(value) if printer else None


gdb.current_objfile().pretty_printers.append(find_printer)

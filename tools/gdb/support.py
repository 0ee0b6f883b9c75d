"""What gdb needs to know about mgo's programs. `mgo build -g` puts this script in the executable."""

from collections.abc import Iterator
from typing import Any

import gdb

LOST = "<optimized out>"


def known(*values: Any) -> bool:
    """gdb has two ways to say that part of a variable is gone, and only its text tells of both."""
    return not any(value.format_string(format="x").startswith("<") for value in values)


class LostPrinter:
    def to_string(self) -> str:
        return LOST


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
        symbol = gdb.execute(f"info symbol {int(first)}", to_string=True)
        name = symbol.removeprefix("type:").rpartition(" in section ")[0] if symbol.startswith("type:") else "?"
        dynamic = find_type(name)
        if dynamic is None:
            return f"({name}) at {int(data):#x}"
        held = data.cast(dynamic) if is_one_pointer(dynamic) else data.cast(dynamic.pointer()).dereference()
        return f"({name}) {held}"


PRINTERS = {
    ("array", "len", "cap"): SlicePrinter,
    ("str", "len"): StringPrinter,
    ("type", "data"): InterfacePrinter,
    ("itab", "data"): InterfacePrinter,
}


def find_printer(value: Any) -> Any:
    type_ = value.type.strip_typedefs()
    # The compiler marks the fields of built-in types as its own, so no struct is mistaken for one.
    if type_.code != gdb.TYPE_CODE_STRUCT or not all(field.artificial for field in type_.fields()):
        return None
    printer = PRINTERS.get(tuple(field.name for field in type_.fields()))
    if printer in (StringPrinter, InterfacePrinter) and not known(*(value[field] for field in type_.fields())):
        return LostPrinter()
    return printer(value) if printer else None


class ProgramStart(gdb.Breakpoint):
    """A stack grows by a fault, at which gdb would stop. So this has stacks mapped whole; see mgo_whole_stacks."""

    def stop(self) -> bool:
        gdb.selected_inferior().write_memory(int(gdb.parse_and_eval("&mgo_whole_stacks")), b"\1")
        return False


def pin_goroutine(_: Any) -> None:
    """gdb steps a thread, so it would lose a goroutine that went on in another. See mgo_debugged_thread."""
    try:
        address = int(gdb.parse_and_eval("&mgo_debugged_thread"))
        gdb.selected_inferior().write_memory(address, gdb.selected_thread().ptid[1].to_bytes(4, "little"))
    except gdb.error:
        pass  # It is a core file.


gdb.current_objfile().pretty_printers.append(find_printer)
gdb.events.stop.connect(pin_goroutine)
ProgramStart("mgo_start_program", internal=True)
gdb.execute("set print demangle off")  # Or a name such as sort.Slice is taken for Ada.
gdb.execute("set print frame-arguments all")
gdb.execute("set print thread-events off")
gdb.execute(r"skip -rfunction ^runtime\.", to_string=True)

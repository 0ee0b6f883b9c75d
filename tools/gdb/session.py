"""Sets gdb up to run, stop and step one of mgo's programs."""

import shlex
from typing import Any

import gdb


class ProgramStart(gdb.Breakpoint):
    """Tells the runtime to avoid what disturbs gdb: the faults by which stacks grow, and restarted instructions."""

    def stop(self) -> bool:
        for flag in ("mgo_whole_stacks", "mgo_never_restart"):
            gdb.selected_inferior().write_memory(int(gdb.parse_and_eval("&" + flag)), b"\1")
        return False


def pin_goroutine(_: Any) -> None:
    """gdb steps a thread, so it would lose a goroutine that went on in another. See mgo_debugged_thread."""
    try:
        address = int(gdb.parse_and_eval("&mgo_debugged_thread"))
        gdb.selected_inferior().write_memory(address, gdb.selected_thread().ptid[1].to_bytes(4, "little"))
    except gdb.error:
        pass  # It is a core file.


def find_sources() -> None:
    """The library and the runtime are compiled before it is known where they will be installed."""
    words = gdb.parse_and_eval("(unsigned long *) &'runtime.sourceFolders'")
    text = words[0].cast(gdb.lookup_type("char").pointer()).string("utf-8", length=int(words[1]))
    for folder in text.splitlines():
        gdb.execute("directory " + shlex.quote(folder), to_string=True)


with gdb.with_parameter("language", "c"):
    find_sources()
gdb.events.stop.connect(pin_goroutine)
ProgramStart("mgo_start_program", internal=True)
gdb.execute("set print frame-arguments all")
gdb.execute("set print thread-events off")
gdb.execute(r"skip -rfunction ^(runtime\.|mgo_|mgo::)", to_string=True)

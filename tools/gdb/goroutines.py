"""The commands `info goroutines` and `goroutine`. gdb itself knows only threads, and so only goroutines that run.

They read the runtime's own structures through its DWARF; see runtime/sched/goroutine.h and stack/machine_stack.h.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import gdb

WORD = 8

# As runtime/x86_64/context.S pushes them: in a SwitchFrame, lowest first, and in mgo_preempt, highest first.
CALLEE_SAVED = ("rbx", "r12", "r13", "r14", "r15")
CALLER_SAVED = ("rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11")
# The functions through which a goroutine comes to wait. The place that interests the user is the one that called them.
PLUMBING = re.compile(r"runtime\.|sync[./]|time\.Sleep|syscall\.|internal/|mgo_|mgo::|\?")
LOOKING_COMMANDS = "backtrace bt where frame f info i print p output x list l whatis ptype".split()


def read_number(address: Any, size: int = WORD) -> int:
    return int.from_bytes(gdb.selected_inferior().read_memory(int(address), size), "little")


def runtime_variable(name: str) -> Any:
    return (gdb.lookup_static_symbol(name) or gdb.lookup_global_symbol(name)).value()


def in_words(enumerator: Any) -> str:
    """Turns WaitReason::kChanReceive into "chan receive"."""
    return " ".join(re.findall("[A-Z][a-z]*", str(enumerator).rpartition("::")[2])).lower()


def calls_at(pc: int) -> Iterator[tuple[str, str]]:
    """The function and the line of an instruction, and then those of each call that was inlined to put it there."""
    line = gdb.find_pc_line(pc)
    block = gdb.block_for_pc(pc)
    while block is not None and line.symtab is not None:
        if block.function is not None:
            yield block.function.name, f"{line.symtab.filename}:{line.line}"
            line = block.function  # An inlined function's symbol has the place of its call.
        block = block.superblock


def thread_frames() -> Iterator[Any]:
    frame = gdb.newest_frame()
    while frame is not None:
        yield frame
        frame = frame.older()


@contextmanager
def keeping_selection() -> Iterator[None]:
    if gdb.selected_thread() is None:
        raise gdb.GdbError("The program is not running.")
    thread, level = gdb.selected_thread(), gdb.selected_frame().level()
    try:
        yield
    finally:
        thread.switch()
        next((frame for frame in thread_frames() if frame.level() == level), gdb.newest_frame()).select()


class Goroutine:
    def __init__(self, g: Any, threads: dict[int, Any]) -> None:
        self.g = g
        self.id = int(g["id"])
        self.status = in_words(g["status"].address.cast(g["status"].type.template_argument(0).pointer()).dereference())
        self.place = in_words(g["stack"]["place_"])
        self.thread = threads.get(int(g.address)) if self.place == "running" else None

    def state(self) -> str:
        waits = self.status == "waiting" and int(self.g["waitReason"]) != 0
        state = in_words(self.g["waitReason"]) if waits else self.status.replace("waiting", "runnable")
        return f"{state} on thread {self.thread.num}" if self.thread else state

    def links(self) -> Iterator[tuple[int, int]]:
        """For a stopped goroutine: where each saved frame pointer is, and where the frame that it means is now.

        Those differ from what was saved if the stack is frozen, since the runtime adjusts them only as it thaws it.
        """
        stack = self.g["stack"]
        home = int(runtime_variable("mgo::stack::carriers")[int(stack["carrier_"])]["top"])
        top = int(stack["copy_"]) + int(stack["depth_"]) if self.place == "frozen" else home
        link = top - int(stack["depth_"]) + WORD * len(CALLEE_SAVED)
        while link < top and (frame := read_number(link) + top - home) > link:
            yield link, frame
            link = frame

    def calls(self) -> list[tuple[str, str]]:
        if self.place == "none":
            return list(calls_at(read_number(self.g["function"])))[-1:]
        if self.place == "running" and not self.thread:
            return []
        returns = [] if self.thread else [read_number(link + WORD) for link, _ in self.links()]
        # Following the frame pointers is quick. But a function that was preempted may have had no frame yet.
        if returns and (is_core() or not is_preemption(returns[0])):
            return [call for pc in returns for call in calls_at(pc - 1)]
        with self.shown():
            lines = [(frame.name() or "?", frame.find_sal()) for frame in thread_frames()]
        return [(name, f"{line.symtab.filename}:{line.line}") for name, line in lines if line.symtab is not None]

    def summary(self) -> str:
        calls = self.calls()
        own = [call for call in calls if not PLUMBING.match(call[0])]
        return " at ".join((own or calls)[0]) if calls else ""

    def registers(self) -> dict[str, int]:
        """Those of a stopped goroutine, at the call by which it stopped or the instruction where it was preempted."""
        links = self.links()
        link, frame = next(links)
        values = {name: read_number(link - WORD * index) for index, name in enumerate(reversed(CALLEE_SAVED), 1)}
        pc = read_number(link + WORD) - 1
        if is_preemption(pc + 1):
            link, frame = next(links)
            values |= {name: read_number(link - WORD * index) for index, name in enumerate(CALLER_SAVED, 2)}
            pc = read_number(link + WORD)
        return values | {"rsp": link + 2 * WORD, "rbp": frame, "rip": pc}

    @contextmanager
    def shown(self) -> Iterator[None]:
        """Makes the goroutine's frames those of the selected thread. gdb then unwinds them as it does any others."""
        if self.thread:
            self.thread.switch()
            yield
            return
        if self.place in ("none", "running"):
            raise gdb.GdbError(f"Goroutine {self.id} has no frames to show: it is about to run.")
        if is_core():
            raise gdb.GdbError(f"A core file cannot be changed to show that. `goroutine {self.id}` lists its calls.")
        registers, links = self.registers(), dict(self.links())
        saved = {name: int(gdb.newest_frame().read_register(name)) for name in registers}
        saved_links = {link: read_number(link) for link in links}
        try:
            write_state(registers, links)
            yield
        finally:
            write_state(saved, saved_links)


def is_core() -> bool:
    return bool(gdb.selected_inferior().connection.type == "core")


def is_preemption(return_address: int) -> bool:
    return return_address == int(gdb.parse_and_eval("&mgo_preempt_return"))


def write_state(registers: dict[str, int], words: dict[int, int]) -> None:
    for address, word in words.items():
        gdb.selected_inferior().write_memory(address, word.to_bytes(WORD, "little"))
    with gdb.with_parameter("language", "c"):
        for name, value in registers.items():
            gdb.newest_frame().select()
            gdb.execute(f"set ${name} = {value}")


def all_goroutines() -> Iterator[Goroutine]:
    threads = {}
    for thread in gdb.selected_inferior().threads():
        thread.switch()
        m = gdb.newest_frame().read_register("gs_base").cast(gdb.lookup_type("mgo::sched::M").pointer())
        # A thread that has only just begun still has its creator's M.
        if int(m) != 0 and read_number(m["threadId"].address, 4) == thread.ptid[1]:
            threads[int(m["state"]["g"])] = thread
    slabs = runtime_variable("mgo::sched::(anonymous namespace)::slabs")
    per_slab = int(runtime_variable("mgo::sched::(anonymous namespace)::kPerSlab"))
    for slot in range(read_number(runtime_variable("mgo::sched::(anonymous namespace)::slots").address)):
        g = slabs[slot // per_slab][slot % per_slab]
        if read_number(g["status"].address, 1) != 0 and not g["system"]:
            yield Goroutine(g, threads)


class InfoGoroutines(gdb.Command):
    """List the goroutines, with what each waits for and where. A star marks that of the selected thread."""

    def invoke(self, _: str, __: bool) -> None:
        with keeping_selection():
            selected = gdb.selected_thread()
            for goroutine in sorted(all_goroutines(), key=lambda goroutine: goroutine.id):
                star = "*" if goroutine.thread == selected else " "
                gdb.write(f"{star} {goroutine.id:<4} {goroutine.state():<20} {goroutine.summary()}\n")


class GoroutineCommand(gdb.Command):
    """Look at a goroutine, even a parked one.
    Usage: goroutine ID [COMMAND]

    Without a command, list its calls. A command such as `backtrace`, `info locals` or `print x` runs in the frame
    that `info goroutines` shows."""

    def invoke(self, argument: str, _: bool) -> None:
        number, _space, command = argument.strip().partition(" ")
        command = command.strip()
        if not number.isdecimal():
            raise gdb.GdbError("Usage: goroutine ID [COMMAND]")
        if command and re.split(r"\W", command)[0] not in LOOKING_COMMANDS:
            raise gdb.GdbError("A goroutine can only be looked at, with: " + ", ".join(LOOKING_COMMANDS))
        with keeping_selection():
            goroutine = next((goroutine for goroutine in all_goroutines() if goroutine.id == int(number)), None)
            if goroutine is None:
                raise gdb.GdbError(f"There is no goroutine {number}.")
            if not command:
                gdb.write(f"goroutine {goroutine.id} [{goroutine.state()}]:\n")
                for name, line in goroutine.calls():
                    gdb.write(f"  {name} at {line}\n")
                return
            with goroutine.shown():
                own = (frame for frame in thread_frames() if not PLUMBING.match(frame.name() or "?"))
                next(own, gdb.newest_frame()).select()
                try:
                    gdb.execute(command)
                except gdb.error as error:
                    raise gdb.GdbError(str(error)) from None


InfoGoroutines("info goroutines", gdb.COMMAND_STATUS)
GoroutineCommand("goroutine", gdb.COMMAND_STACK)

"""Checks Trace Event JSON of everything.mg, with none of the reader's code: that it is consistent, and complete."""

import json
import sys
from collections import defaultdict
from decimal import Decimal
from itertools import pairwise
from typing import Any

with open(sys.argv[1]) as file:
    events = json.load(file, parse_float=Decimal)["traceEvents"]

# They come in order of their ends.
runs = [event for event in events if event["ph"] == "X" and "goroutine" in event.get("args", {})]
by_goroutine: dict[int, list[Any]] = defaultdict(list)
by_p: dict[int, list[Any]] = defaultdict(list)
for run in runs:
    by_goroutine[run["args"]["goroutine"]].append(run)
    by_p[run["tid"]].append(run)

for lane in [*by_goroutine.values(), *by_p.values()]:
    for earlier, later in pairwise(lane):
        assert earlier["ts"] + earlier["dur"] <= later["ts"], ("these overlap", earlier, later)

for lane in by_goroutine.values():
    assert lane[0]["args"]["cause"] in ("started", "woken"), lane[0]  # A coroutine's first run is a wake-up.
    for earlier, later in pairwise(lane):
        stop, cause = earlier["args"]["stop"], later["args"]["cause"]
        if stop == "waits for a system call":
            assert cause == "back from a system call", (earlier, later)
        elif stop.startswith("waits"):
            assert cause.startswith("woken"), (earlier, later)
        else:
            assert stop.startswith(("preempted", "yielded", "stepped aside")), (earlier, later)
            assert cause == "given another turn", (earlier, later)

for run in runs:
    if run["args"]["cause"] == "woken":
        assert by_goroutine[run["args"]["by"]][0]["ts"] <= run["ts"], ("its waker had never run", run)

names = {event["name"] for event in events}
wanted = {"preemption", "hand-off", "netpoll wake-up", "marking", "sweeping", "world stopped", "system call"}
wanted |= {"Heap bytes", "Run queue of P0", "Global run queue", "main.main", "main.forget"}
assert wanted <= names, wanted - names
places = {(run["args"]["stop"], run["args"].get("at")) for run in runs}
for stop, line in [("a WaitGroup", 45), ("a sleep to end", 52), ("a system call", 69), ("its turn in iter.Pull", 100)]:
    assert (f"waits for {stop}", f"everything.mg:{line}") in places, (stop, places)

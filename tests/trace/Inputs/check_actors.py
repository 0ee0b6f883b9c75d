"""Checks that Trace Event JSON of actors.mg has all that version 2 of the format added."""

import json
import sys
from decimal import Decimal
from itertools import pairwise
from typing import Any

with open(sys.argv[1]) as file:
    events = json.load(file, parse_float=Decimal)["traceEvents"]


def named(name: str) -> list[Any]:
    found = [event for event in events if event["name"] == name]
    assert found, name
    return found


# A thread does one thing at a time, and a P has one thread at a time.
stints = [event for event in events if event["pid"] == 2 and event["ph"] == "X"]
lanes = [[stint for stint in stints if stint["tid"] == thread] for thread in {stint["tid"] for stint in stints}]
for lane in [*lanes, [stint for stint in stints if stint.get("args", {}).get("p") == 0]]:
    for earlier, later in pairwise(lane):
        assert earlier["ts"] + earlier["dur"] <= later["ts"], ("these overlap", earlier, later)

for name in ("holding a P", "spinning", "asleep", "in the netpoller", "watching the Ps", "SIGURG", "Resident bytes"):
    named(name)
assert {stint["ts"] for stint in named("in the kernel, without a P")} <= {mark["ts"] for mark in named("hand-off")}
assert sum(mark["args"]["kilobytes"] for mark in named("release")) >= 1024

runs = [event["args"] for event in events if event["ph"] == "X" and "goroutine" in event.get("args", {})]
assert [run["case"] for run in runs if "case" in run] == [2, 3]
assert {(run["held by"], run["held from"]) for run in runs if run.get("at") == "actors.mg:45" and "held by" in run} == {
    (1, "actors.mg:43")
}
assert [event["ph"] for event in named("errand") + named("choosing")] == ["b", "e", "b", "e"]
assert named("log")[0]["args"]["text"] == "news: half <b>way</b> (in errand)"
assert named("crash")[0]["args"] == {"goroutine": 1, "text": "panic: the end"}

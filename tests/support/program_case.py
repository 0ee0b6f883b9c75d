"""A test that is just a program, with what it must do written in its comments.

A case is NAME.mg, or a folder NAME/ that holds go.mod and main.mg. NAME.out is its exact standard
output (empty if absent). docs/testing.md lists the comments.
"""

import difflib
import os
import re
import select
import shlex
import signal
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

BUILD_SECONDS = 300
STRESS_GODEBUG = "gcstress=1,gccheckmark=1,preemptstress=1"
STRESS_SLOWDOWN = 10
LOAD_SLOWDOWN = 5
DIAGNOSTIC = re.compile(r"^.*?([^/\n]+\.(?:mg|go)):(\d+):\d+: error: (.*)$", re.MULTILINE)


class Failure(Exception):
    """Why a case did not pass."""


@dataclass
class Outcome:
    status: int
    stdout: str
    stderr: str
    peak_mb: float


def processor_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")  # Its own time, and its children's.


def ends_within(pid: int, seconds: float) -> bool:
    """A busy machine must fail no test. So a process gets longer, for as long as it has not had that much processor."""
    latest = time.monotonic() + seconds * LOAD_SLOWDOWN
    with open(os.pidfd_open(pid), "rb") as process:
        exits = select.select([process], [], [], seconds)[0]
        while not exits and processor_seconds(pid) < seconds and time.monotonic() < latest:
            exits = select.select([process], [], [], 1)[0]
    return bool(exits)


def execute(command: list[str], folder: Path, env: dict[str, str], seconds: float, stdin: str = os.devnull) -> Outcome:
    with open(stdin, "rb") as source, tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        child = subprocess.Popen(command, cwd=folder, env=env, stdin=source, stdout=out, stderr=err, process_group=0)
        if not ends_within(child.pid, seconds):
            os.killpg(child.pid, signal.SIGKILL)
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        stdout, stderr = (stream.read().decode(errors="backslashreplace") for stream in (out, err))
    if child.returncode == -signal.SIGKILL:
        raise Failure(f"{shlex.join(command)} ran over {seconds:g} s, or out of memory\n{stderr}")
    return Outcome(child.returncode, stdout, stderr, usage.ru_maxrss / 1024)


class ProgramCase:
    def __init__(self, path: Path) -> None:
        self.path = path
        main = path / "main.mg" if path.is_dir() else path
        header = re.split(r"^package ", main.read_text(errors="replace"), maxsplit=1, flags=re.MULTILINE)[0]
        self.comments: list[tuple[str, str]] = re.findall(r"^// ([a-z-]+): (.*?)\s*$", header, re.MULTILINE)
        self.errors = {
            (source.name, number): match[1]
            for source in (sorted(path.rglob("*.mg")) if path.is_dir() else [path])
            for number, line in enumerate(source.read_text(errors="replace").split("\n"), 1)
            if (match := re.search(r'// ERROR "(.*)"', line))
        }

    def values(self, key: str) -> list[str]:
        return [value for name, value in self.comments if name == key]

    def value(self, key: str, default: str = "") -> str:
        return next(iter(self.values(key)), default)

    def check(self, mgo: str, env: dict[str, str], flags: list[str], stress: bool) -> None:
        """Raises Failure unless the case does as its comments say."""
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            if self.errors:
                self._judge_errors(execute([mgo, "check", str(self.path)], folder, env, BUILD_SECONDS))
                return
            built = execute([mgo, "build", *flags, "-o", "program", str(self.path)], folder, env, BUILD_SECONDS)
            if built.status != 0:
                raise Failure(f"the build exited {built.status}\n{built.stderr}")
            self._judge_run(self._run(folder, env, stress), stress)

    def _run(self, folder: Path, env: dict[str, str], stress: bool) -> Outcome:
        settings = f"{self.value('env')} {self.value('stress-env') if stress else ''}"
        env = env | dict(pair.split("=", 1) for pair in shlex.split(settings))
        seconds = float(self.value("timeout", "60"))
        if stress:
            env["GODEBUG"] = f"{env.get('GODEBUG', '')},{STRESS_GODEBUG}".lstrip(",")
            seconds *= STRESS_SLOWDOWN
        stdin = str(self.path.parent / self.value("stdin")) if self.value("stdin") else os.devnull
        return execute([str(folder / "program"), *shlex.split(self.value("args"))], folder, env, seconds, stdin)

    def _judge_errors(self, checked: Outcome) -> None:
        reported: dict[tuple[str, int], str] = {}
        for file, line, message in DIAGNOSTIC.findall(checked.stderr):
            reported[file, int(line)] = reported.get((file, int(line)), "") + message + "\n"
        faults = [
            f"{file}:{line}: want {self.errors.get((file, line))!r}, got {reported.get((file, line))!r}"
            for file, line in sorted(self.errors.keys() ^ reported.keys() | self._mismatched(reported))
        ]
        if checked.status != 1:
            faults.append(f"mgo exited {checked.status}, want 1\n{checked.stderr}")
        if faults:
            raise Failure("\n".join(faults))

    def _mismatched(self, reported: dict[tuple[str, int], str]) -> set[tuple[str, int]]:
        return {at for at in self.errors.keys() & reported.keys() if not re.search(self.errors[at], reported[at])}

    def _judge_run(self, ran: Outcome, stress: bool) -> None:
        if ran.status != int(self.value("exit", "0")):
            raise Failure(f"exit status {ran.status}, want {self.value('exit', '0')}\n{ran.stderr}")
        out = self.path.with_suffix(".out")
        expected = out.read_bytes().decode(errors="backslashreplace") if out.exists() else ""
        if ran.stdout != expected:
            lines = difflib.unified_diff(expected.split("\n"), ran.stdout.split("\n"), "want", "got", lineterm="")
            raise Failure("\n".join(lines))
        rest = ran.stderr
        for pattern in self.values("stderr"):
            match = re.search(pattern, rest, re.MULTILINE)
            if not match:
                raise Failure(f"standard error lacks {pattern!r}\n{ran.stderr}")
            rest = rest[match.end() :]
        if not stress and ran.peak_mb > float(self.value("max-rss-mb", "inf")):
            raise Failure(f"peak memory {ran.peak_mb:.0f} MB, limit {self.value('max-rss-mb')}")

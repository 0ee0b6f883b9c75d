"""Tells lit what the tests are, and how each kind runs."""

import subprocess
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import lit.formats
import lit.Test
from program_case import Failure, ProgramCase

VARIANTS = ("O0", "stress")
ONE_CASE_IN = 4  # The share of the program cases that runs in each variant.


def is_script(path: Path) -> bool:
    return path.suffix == ".test" or (path.suffix == ".mg" and b"// RUN:" in path.read_bytes())


def is_module(path: Path) -> bool:
    return (path / "go.mod").exists()


class SuiteFormat(lit.formats.ShTest):
    """Files with RUN lines are lit's own kind. Any other .mg file, or module, is a ProgramCase."""

    def __init__(self, mgo: str, every_variant: bool) -> None:
        super().__init__(execute_external=True)
        self.mgo = mgo
        self.every_variant = every_variant

    def getTestsInDirectory(self, suite: Any, parts: tuple[str, ...], lit_config: Any, config: Any) -> Iterator[Any]:
        folder = Path(suite.getSourcePath(parts))
        if "Inputs" in parts or any(is_module(Path(suite.getSourcePath(parts[:n]))) for n in range(len(parts))):
            return
        if is_module(folder):
            yield lit.Test.Test(suite, parts, config)
            return
        for path in sorted(folder.iterdir()):
            if path.suffix in (".mg", ".test"):
                yield lit.Test.Test(suite, (*parts, path.name), config)

    def variants(self, case: ProgramCase) -> list[str]:
        share = zlib.crc32(case.path.name.encode()) % ONE_CASE_IN
        return [
            variant
            for index, variant in enumerate(VARIANTS)
            if self.every_variant or share == index or variant in case.value("also").split()
            if not case.errors and not (variant == "stress" and case.value("no-stress"))
        ]

    def execute(self, test: Any, lit_config: Any) -> Any:
        path = Path(test.getSourcePath())
        if is_script(path):
            return super().execute(test, lit_config)
        case = ProgramCase(path)
        # The runtime's own cases also run with its assertions on.
        checked = ["checked"] if test.path_in_suite[0] == "runtime" and not case.errors else []
        for variant in ["default", *checked, *self.variants(case)]:
            env = test.config.environment | ({"MGO_CHECKED": "1"} if variant in ("checked", "stress") else {})
            try:
                case.check(self.mgo, env, ["-O0"] if variant == "O0" else [], variant == "stress")
            except Failure as failure:
                return lit.Test.Result(lit.Test.FAIL, f"{variant}: {failure}")
        return lit.Test.Result(lit.Test.PASS)


class LibraryFormat(lit.formats.TestFormat):
    """Each package under the suite's root that has test files is one test."""

    def __init__(self, mgo: str) -> None:
        self.mgo = mgo

    def getTestsInDirectory(self, suite: Any, parts: tuple[str, ...], lit_config: Any, config: Any) -> Iterator[Any]:
        if "testdata" not in parts and any(Path(suite.getSourcePath(parts)).glob("*_test.mg")):
            yield lit.Test.Test(suite, parts, config)

    def execute(self, test: Any, lit_config: Any) -> Any:
        # -O0 applies to the test files alone, which it compiles several times faster.
        command = [self.mgo, "test", "-O0", "-timeout=5m", test.getSourcePath()]
        ran = subprocess.run(command, env=test.config.environment, capture_output=True, text=True, errors="replace")
        return lit.Test.Result(lit.Test.FAIL if ran.returncode else lit.Test.PASS, ran.stdout + ran.stderr)

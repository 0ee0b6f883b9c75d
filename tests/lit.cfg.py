"""Configures lit for every test of the project. docs/testing.md describes the kinds."""

import os
import shlex
import site
from pathlib import Path
from typing import Any

# lit supplies these two.
config: Any = globals()["config"]
lit_config: Any = globals()["lit_config"]

tests = Path(__file__).resolve().parent
site.addsitedir(str(tests / "support"))
from suite_format import SuiteFormat  # noqa: E402

root = tests.parent
build = Path(lit_config.params.get("build", root / "build")).resolve()
mgo = str(Path(lit_config.params.get("mgo", build / "bin/mgo")).absolute())

config.name = "mgo"
config.suffixes = [".mg", ".test"]
config.test_source_root = str(tests)
config.test_exec_root = str(build / "test-output")
config.test_format = SuiteFormat(mgo, every_variant=lit_config.params.get("variants") == "all")
config.substitutions += [("%mgo", shlex.quote(mgo)), ("%root", str(root)), ("%build", str(build))]
config.environment |= {name: value for name, value in os.environ.items() if name.startswith("MGO_")}
config.environment.setdefault("MGO_CACHE", str(build / "test-cache"))
config.environment["MGO_VERIFY"] = "1"
config.environment |= {"GOPROXY": "off", "GOSUMDB": "off", "GOENV": "off"}  # No test reaches the network.
config.environment["GIT_CEILING_DIRECTORIES"] = str(build)  # No program is stamped with mgo's own revision.
config.environment["PATH"] = "/usr/lib/llvm-22/bin:" + os.environ["PATH"]
config.root_folder = root
config.build_folder = build

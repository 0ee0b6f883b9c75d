"""The GoogleTest programs that the build puts in its folder unit/."""

from pathlib import Path
from typing import Any

import lit.formats

config: Any = globals()["config"]
globals()["lit_config"].load_config(config, str(Path(__file__).parent.parent / "lit.cfg.py"))

config.name = "unit"
config.test_source_root = config.test_exec_root = str(config.build_folder / "unit")
config.test_format = lit.formats.GoogleTest(".", "_test")

"""The library's own tests, which live beside its sources."""

from pathlib import Path
from typing import Any

config: Any = globals()["config"]
globals()["lit_config"].load_config(config, str(Path(__file__).parent.parent / "lit.cfg.py"))
from suite_format import LibraryFormat  # noqa: E402

config.name = "library"
config.test_source_root = str(config.root_folder / "stdlib")
config.test_exec_root = str(config.build_folder / "test-output/library")
config.test_format = LibraryFormat(config.test_format.mgo)

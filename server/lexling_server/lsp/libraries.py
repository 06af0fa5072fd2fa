"""Imports the protocol's libraries in the way that takes the least memory. Call it before any of them is imported."""

import gc
import linecache
import sys
from importlib.util import find_spec, module_from_spec

import lsprotocol


def import_sparingly() -> None:
    sys.modules.setdefault("ssl", None)  # type: ignore[arg-type]  # asyncio would load it: 5 MB, and never used
    # attrs builds each class twice: collecting the young ones as it goes saves 9 MB.
    gc.set_threshold(10_000, 10, 10)
    # It also gives each a copy of its module's names if it finds that in `sys.modules`: 5 MB, and never read.
    spec = find_spec("lsprotocol.types")
    assert spec and spec.loader
    types = module_from_spec(spec)
    spec.loader.exec_module(types)
    vars(lsprotocol)["types"] = sys.modules.setdefault(spec.name, types)
    linecache.clearcache()  # the source of the methods that it has written

"""Prints all that this interpreter's standard library needs to read, each path ending in a NUL."""

import os
import sys
from importlib import import_module

if sys.version_info < (3, 10):
    sys.exit("truce needs Python 3.10 or later")

# Extension modules link to libraries of their own, which may lie anywhere.
for folder in sys.path:
    for file in os.listdir(folder) if folder.endswith("lib-dynload") else []:
        name = file.partition(".")[0]
        if name in sys.stdlib_module_names:
            try:
                import_module(name)
            except Exception:
                continue

with open("/proc/self/maps", "rb") as maps:
    mapped = {line[line.index(b"/"):-1] for line in maps if b"/" in line}
paths = [*map(os.fsencode, sys.path), *sorted(mapped)]
sys.stdout.buffer.write(b"".join(path + b"\0" for path in paths))

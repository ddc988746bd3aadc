"""Runs a solver that defines `queens(n, time_budget, seed)`, inside the confined worker.

The user's files come as a bundle in memory, so their folder stays closed. `load` and `solve` return
(0, bytes) to the bridge, or a reason to fail and its message.
"""

import importlib
import operator
import os
import sys
from array import array
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from types import FrameType, ModuleType
from typing import Any, Callable, Mapping

ERROR, WRONG_ANSWER, RULE_VIOLATION, NOT_A_PLUGIN = 1, 2, 3, 100
Answer = tuple[int, bytes]

# What nearly every solver imports, imported before its clock starts.
for common in "bisect collections functools heapq itertools math random time".split():
    importlib.import_module(common)

sources: dict[str, bytes] = {}
forbidden: list[str] = []
solver = ModuleType("unloaded")


class Refusal(BaseException):
    """A reason to fail and its message. No `except Exception` swallows it."""


class BundleLoader(SourceFileLoader):
    def get_data(self, path: str) -> bytes:
        return sources[path]

    def path_stats(self, path: str) -> Mapping[str, Any]:
        raise OSError("a bundle has no cached bytecode")


def bundled_spec(name: str, path: str) -> ModuleSpec | None:
    return spec_from_loader(name, BundleLoader(name, path))


def is_asked_by_library(frame: FrameType | None) -> bool:
    """The standard library probes for modules that exist only on other systems."""
    while frame and frame.f_globals.get("__name__", "").startswith(("importlib", "_frozen")):
        frame = frame.f_back
    if frame is None or frame.f_code.co_filename in sources:
        return False
    return frame.f_code.co_name == "<module>" and frame.f_code.co_filename.endswith(".py")


class Gatekeeper:
    """Serves the bundle, lets the standard library through, and refuses the rest."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        for file in (f"{stem}/__init__.py", f"{stem}.py"):
            if file in sources:
                return bundled_spec(name, file)
        top = name.partition(".")[0]
        if top in sys.stdlib_module_names or top.startswith("_sysconfigdata"):
            return None
        if any(file.startswith(f"{stem}/") for file in sources):
            return ModuleSpec(name, None, is_package=True)
        if top == name and not is_asked_by_library(sys._getframe(1)):
            forbidden.append(name)
            raise Refusal(RULE_VIOLATION, "")
        raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def traceback_of(error: BaseException) -> str:
    import traceback

    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename not in sources:
        trace = trace.tb_next
    text = "".join(traceback.format_exception(type(error), error, trace))[-3500:]
    if isinstance(error, MemoryError):
        return f"{text}Out of memory: --memory raises the cap."
    if isinstance(error, OSError):
        return f"{text}A solver can start no process, and use no file outside its scratch folder."
    return text


def answer(step: Callable[[], bytes]) -> Answer:
    try:
        outcome = 0, step()
    except Refusal as refusal:
        outcome = refusal.args[0], refusal.args[1].encode(errors="replace")
    except BaseException as error:
        outcome = ERROR, traceback_of(error).encode(errors="replace")
    if forbidden:
        return RULE_VIOLATION, (
            f"imports {forbidden[0]}, which is neither in Python's standard library nor a module "
            "beside the solver").encode(errors="replace")
    return outcome


def library_folders() -> bytes:
    return b"".join(os.fsencode(folder) + b"\0" for folder in sys.path)


def load(bundle: bytes) -> Answer:
    """Imports the bundle's first file. Answers with the first line of its docstring."""
    parts = bundle.split(b"\0")
    sources.update(zip(map(os.fsdecode, parts[::2]), parts[1::2]))
    sys.meta_path.insert(0, Gatekeeper())

    def run() -> bytes:
        global solver
        path = next(iter(sources))
        sys.argv = [path]
        spec = bundled_spec(path[:-len(".py")].replace(".", "_"), path)
        assert spec and spec.loader
        solver = module_from_spec(spec)
        sys.modules.setdefault(spec.name, solver)
        spec.loader.exec_module(solver)
        if not callable(getattr(solver, "queens", None)):
            raise Refusal(NOT_A_PLUGIN, "it does not define queens(n, time_budget, seed)")
        return (solver.__doc__ or "").strip().partition("\n")[0].encode(errors="replace")

    return answer(run)


def expect(holds: bool, wanted: str, found: object) -> None:
    if not holds:
        raise Refusal(WRONG_ANSWER, f"{wanted}, not the {type(found).__name__} {found!r:.80}")


def is_pair(value: Any) -> bool:
    return isinstance(value, (tuple, list)) and len(value) == 2


def pieces_of(armies: Any) -> bytes:
    """The board as the ABI has it. Nothing is rounded or wrapped."""
    expect(is_pair(armies), "queens must return (white, black)", armies)
    pieces = array("i")
    for kind, army in enumerate(armies):
        expect(isinstance(army, (list, tuple)), "an army must be a list of (row, col)", army)
        for square in army:
            expect(is_pair(square), "a queen must be (row, col)", square)
            for number in square:
                whole = isinstance(number, int) and not isinstance(number, bool)
                expect(whole, "a coordinate must be an int", number)
                if not -2**31 <= operator.index(number) < 2**31:
                    raise Refusal(WRONG_ANSWER, "a coordinate is too large for 32 bits")
            pieces.extend((*square, kind))
    return pieces.tobytes()


def solve(n: int, time_budget: float, seed: int) -> Answer:
    return answer(lambda: pieces_of(solver.queens(n, time_budget, seed)))

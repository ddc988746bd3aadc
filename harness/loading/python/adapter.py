"""Runs a solver that defines `queens(n, time_budget, seed)`, as a confined worker.

Its arguments are the numbers of the worker's protocol, and then n, the budget and the seed, or
nothing if it is only to load the solver. The user's files come as a bundle in memory, so their
folder stays closed.
"""

import _socket
import importlib
import operator
import os
import site
import sys
from array import array
from collections.abc import Mapping, Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from types import FrameType, ModuleType, SimpleNamespace

protocol = SimpleNamespace(**{
    name: int(value) for name, value in (pair.split("=") for pair in sys.argv[1].split())})
channel = _socket.socket(_socket.AF_UNIX, _socket.SOCK_SEQPACKET, 0, protocol.channel)

# What nearly every solver imports, imported before its clock starts.
for common in "bisect collections functools heapq itertools math random time".split():
    importlib.import_module(common)

sources: dict[str, bytes] = {}
forbidden: list[str] = []


class Refusal(BaseException):
    """A reason to fail and its message. No `except Exception` swallows it."""


class BundleLoader(SourceFileLoader):
    def get_data(self, path: str) -> bytes:
        return sources[path]

    def path_stats(self, path: str) -> Mapping[str, float]:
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
            raise Refusal(protocol.rule_violation, "")
        raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def traceback_of(error: BaseException) -> str:
    import traceback

    trace = error.__traceback__
    while trace and trace.tb_frame.f_code.co_filename not in sources:
        trace = trace.tb_next
    text = "".join(traceback.format_exception(type(error), error, trace))[-3500:]
    if isinstance(error, MemoryError):
        return f"{text}Out of memory: --memory raises the cap."
    if isinstance(error, SystemExit):
        return f"{text}It called exit({error.code or 0}) before queens returned."
    if isinstance(error, OSError):
        return f"{text}A solver can start no process, and use no file outside its scratch folder."
    return text


def send(frame: int, body: bytes = b"") -> None:
    """Then waits for the harness to read the solver's clock, which times the frame closely."""
    stream = array("I", (frame, len(body))).tobytes() + body
    query = array("q", [protocol.time_query]).tobytes()
    size = protocol.packet_bytes - len(query)
    while len(stream) > size:
        channel.send(stream[:size])
        stream = stream[size:]
    channel.send(stream + query)
    channel.recv(protocol.packet_bytes)


def read_bundle() -> None:
    with open(protocol.code, "rb") as file:
        parts = file.read().split(b"\0")
    sources.update(zip(map(os.fsdecode, parts[::2]), parts[1::2]))


def load_solver() -> ModuleType:
    """Imports the bundle's first file."""
    path = next(iter(sources))
    sys.argv = [path]
    spec = bundled_spec(path[:-len(".py")].replace(".", "_"), path)
    assert spec and spec.loader
    solver = module_from_spec(spec)
    sys.modules.setdefault(spec.name, solver)
    spec.loader.exec_module(solver)
    if not callable(getattr(solver, "queens", None)):
        raise Refusal(protocol.not_a_plugin, "it does not define queens(n, time_budget, seed), "
                      "and it is not an executable script that starts with #!")
    return solver


def unexpected(wanted: str, found: object) -> Refusal:
    return Refusal(protocol.wrong_answer, f"{wanted}, not the {type(found).__name__} {found!r:.80}")


def items_of(value: object, wanted: str, count: int | None = None) -> Sequence[object]:
    if not isinstance(value, (tuple, list)) or count not in (None, len(value)):
        raise unexpected(wanted, value)
    return value


def coordinate(number: object) -> int:
    if not isinstance(number, int) or isinstance(number, bool):
        raise unexpected("a coordinate must be an int", number)
    if not -2**31 <= operator.index(number) < 2**31:
        raise Refusal(protocol.wrong_answer, "a coordinate is too large for 32 bits")
    return number


def pieces_of(armies: object, n: int) -> bytes:
    """The board as the ABI has it. Nothing is rounded or wrapped."""
    pieces = array("i")
    for kind, army in enumerate(items_of(armies, "queens must return (white, black)", 2)):
        for square in items_of(army, "an army must be a list of (row, col)"):
            row, col = items_of(square, "a queen must be (row, col)", 2)
            pieces.extend((coordinate(row), coordinate(col), kind))
    if len(pieces) > 3 * n * n:
        raise Refusal(
            protocol.wrong_answer, f"submitted {len(pieces) // 3} pieces for {n * n} squares")
    return pieces.tobytes()


def run(task: list[str]) -> None:
    solver = load_solver()
    summary = (solver.__doc__ or "").strip().partition("\n")[0][:400]
    send(protocol.loaded, b"\0" + summary.encode(errors="replace") + b"\0")
    if task:
        n = int(task[0])
        board = pieces_of(solver.queens(n, float(task[1]), int(task[2])), n)
        send(protocol.board, board)
        send(protocol.solved)


def failure_of(task: list[str]) -> tuple[int, str] | None:
    failure = None
    try:
        run(task)
    except Refusal as refusal:
        failure = refusal.args[0], refusal.args[1]
    except BaseException as error:
        failure = protocol.error, traceback_of(error)
    if forbidden:
        return protocol.rule_violation, (
            f"imports {forbidden[0]}, which is neither in Python's standard library nor a module "
            "beside the solver")
    return failure


def main() -> None:
    site.setquit()
    read_bundle()
    sys.meta_path.insert(0, Gatekeeper())
    for name in ("PYTHONHASHSEED", "PYTHONCOERCECLOCALE"):
        del os.environ[name]
    send(protocol.started, array("i", [os.getpid()]).tobytes())
    if failure := failure_of(sys.argv[2:]):
        message = failure[1].encode(errors="replace")[-protocol.longest_message:]
        send(protocol.failure, array("i", failure[:1]).tobytes() + message)
    send(protocol.finished)
    os._exit(0)  # the solver's other threads end with it


main()

"""Teaches gdb the values and locals of a Kiln program. Each `-c dbg` executable holds a copy.

locals.h has the structures that this reads, and describer.cc the process that prints for it.
"""

from __future__ import annotations

import os
import re
import resource
import signal
import struct
import subprocess
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import gdb
from gdb.FrameDecorator import FrameDecorator

VIEW_TAG = 0xFFFB
ADDRESS_BITS = 48
ATTEMPTS = 3
WORD_MASK = (1 << 64) - 1
OUT_OF_SCOPE = VIEW_TAG << ADDRESS_BITS
NAME_TABLE = "names$"
CLOSURE_PARAMETER = "%0"
GLUE_FILE = re.compile(r"(<glue>|runtime/interop/\w+\.h)$")
ENTRY_NAME = re.compile(r"\[(invoke(\d|_many)|variadic)\]$")


def read_memory(address: int, size: int) -> bytes:
    return bytes(gdb.selected_inferior().read_memory(address, size))


def running_executable() -> str:
    """Returns the file that the program started from, which a build may since have replaced."""
    inferior = gdb.selected_inferior()
    if inferior.connection is not None and inferior.connection.type == "native":
        return f"/proc/{inferior.pid}/exe"
    return gdb.current_progspace().filename or ""


def move_mappings_down() -> None:
    """Makes the next executable map its memory far from the program's, as a large stack does."""
    _, most = resource.getrlimit(resource.RLIMIT_STACK)
    resource.setrlimit(resource.RLIMIT_STACK, (most, most))


def run_describer(bits: int) -> tuple[int, str]:
    """Returns the exit status of one describing process, and its text."""
    with subprocess.Popen(
        ["kiln-describe", str(bits)],
        executable=running_executable(),
        # malloc must not use the addresses after the static data either.
        env={"GLIBC_TUNABLES": "glibc.malloc.mmap_threshold=0"},
        preexec_fn=move_mappings_down,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as describer:
        assert describer.stdin is not None and describer.stdout is not None
        while (kind := describer.stdout.read(1)) == b"?":
            address, size = map(int, describer.stdout.readline().split())
            os.write(describer.stdin.fileno(), read_memory(address, size))
        text = describer.stdout.read().decode(errors="replace")
        return describer.wait() or int(kind != b"="), text


def describe(bits: int) -> str:
    """Returns a value as Clojure data. The program is only read."""
    # The describer's own memory lies at random addresses, and may hide a page of the program's.
    for _ in range(ATTEMPTS):
        status, text = run_describer(bits)
        if status == 0:
            return text
        if status == -signal.SIGALRM:
            break
    return f"<unprintable {bits:#x}>"


def describe_view(bits: int) -> str:
    if bits == OUT_OF_SCOPE:
        return "<not in scope>"
    value, hidden, collections = struct.unpack("<3Q", read_memory(bits - OUT_OF_SCOPE, 24))
    if hidden == 0:
        return describe(value)
    if collections != int(gdb.parse_and_eval("*(unsigned long*) &GC_gc_no")):
        return "<released after its last use>"
    return describe(hidden ^ WORD_MASK)


class ValuePrinter:
    def __init__(self, value: gdb.Value) -> None:
        self._value = value

    def to_string(self) -> str:
        bits = int(self._value["bits"])
        try:
            text = describe_view(bits) if bits >> ADDRESS_BITS == VIEW_TAG else describe(bits)
        except (gdb.MemoryError, OSError):
            return f"<unprintable {bits:#x}>"
        # Under a locale such as C, gdb rejects what it cannot encode.
        charset = gdb.host_charset()
        return text.encode(charset, "backslashreplace").decode(charset)


def find_printer(value: gdb.Value) -> ValuePrinter | None:
    is_value = value.type.strip_typedefs().unqualified().tag == "kiln::Value"
    return ValuePrinter(value) if is_value and not value.is_optimized_out else None


class PrintsAs(gdb.Function):
    """Whether a Clojure value prints as the text given, for the condition of a breakpoint.
    Usage: $prints_as(LOCAL, "TEXT")"""

    def __init__(self) -> None:
        super().__init__("prints_as")

    def invoke(self, value: gdb.Value, text: gdb.Value) -> bool:
        return str(value) == str(text.string())


class Variable(NamedTuple):
    """Has the methods that a frame decorator's variables need."""

    name: str
    content: gdb.Value

    def symbol(self) -> str:
        return self.name

    def value(self) -> gdb.Value:
        return self.content


def symbols_in(frame: gdb.Frame) -> list[gdb.Symbol]:
    """Returns the parameters and variables that the frame's code sees, the innermost first."""
    try:
        block: gdb.Block | None = frame.block()
    except RuntimeError:
        return []
    symbols: list[gdb.Symbol] = []
    while block is not None:
        symbols += [symbol for symbol in block if symbol.is_argument or symbol.is_variable]
        block = block.superblock if block.function is None else None
    return symbols


def clojure_names(frame: gdb.Frame) -> dict[str, str] | None:
    """Maps a Clojure function's C++ variables to their names. Other functions give None."""
    for symbol in symbols_in(frame):
        if symbol.name == NAME_TABLE:
            rows = (row.partition(" ") for row in symbol.value(frame).string("utf-8").split("\n"))
            return {variable: name for variable, _, name in rows}
    return None


def variables_of(frame: gdb.Frame, are_arguments: bool) -> Iterator[Variable]:
    names = clojure_names(frame)
    for symbol in symbols_in(frame):
        name = symbol.name if names is None else names.get(symbol.name, CLOSURE_PARAMETER)
        if symbol.is_argument != are_arguments or name == CLOSURE_PARAMETER:
            continue
        value = symbol.value(frame)
        if names is None or find_printer(value) is None or int(value["bits"]) != OUT_OF_SCOPE:
            yield Variable(name, value)


class InfoVariables(gdb.Command):
    """Show the frame's arguments or locals, those of Clojure under their Clojure names.
    Usage: info args|locals [-q] [-t TYPEREGEXP] [NAMEREGEXP]"""

    def __init__(self, command: str, are_arguments: bool) -> None:
        super().__init__(command, gdb.COMMAND_STACK)
        self._are_arguments = are_arguments

    def invoke(self, argument: str, from_tty: bool) -> None:
        words = gdb.string_to_argv(argument)
        is_quiet, type_pattern = False, ""
        while words and words[0] in ("-q", "-t"):
            if words.pop(0) == "-q":
                is_quiet = True
            elif words:
                type_pattern = words.pop(0)
        try:
            variables = [
                variable
                for variable in variables_of(gdb.selected_frame(), self._are_arguments)
                if re.search(" ".join(words), variable.name)
                and re.search(type_pattern, str(variable.content.type))
            ]
        except (gdb.error, re.error) as error:
            raise gdb.GdbError(str(error)) from error
        for name, content in variables:
            try:
                text = str(content)
            except gdb.error as error:
                text = f"<error: {error}>"
            gdb.write(f"{name} = {text}\n")
        if not variables and not is_quiet:
            gdb.write("No arguments.\n" if self._are_arguments else "No locals.\n")


class ClojureFrame(FrameDecorator):
    def frame_args(self) -> Iterator[Variable]:
        return variables_of(self.inferior_frame(), are_arguments=True)

    def frame_locals(self) -> Iterator[Variable]:
        return variables_of(self.inferior_frame(), are_arguments=False)


def is_entry(frame: gdb.Frame) -> bool:
    """Whether the frame only passes a call on to a Clojure function."""
    return ENTRY_NAME.search(frame.name() or "") is not None


class FrameFilter:
    """Gives `backtrace` the Clojure names of locals, and leaves out the entries of functions."""

    name = "kiln"
    priority = 100
    enabled = True

    def filter(self, frames: Iterable[FrameDecorator]) -> Iterator[FrameDecorator]:
        for decorated in frames:
            frame = decorated.inferior_frame()
            if clojure_names(frame) is not None:
                yield ClojureFrame(decorated)
            elif not is_entry(frame) or frame.newer() is None:
                yield decorated


def is_glue(frame: gdb.Frame) -> bool:
    """Whether the frame only passes a call on to C++."""
    source = frame.find_sal().symtab
    return source is not None and GLUE_FILE.search(source.filename) is not None


def step_to_users_code() -> None:
    """Goes on if a `step` has ended on the way to the function that was called."""
    while gdb.selected_thread() is not None:
        frame = gdb.selected_frame()
        if not is_entry(frame) and not is_glue(frame):
            return
        gdb.execute("step")


def install(objfile: gdb.Objfile) -> None:
    objfile.pretty_printers.append(find_printer)
    objfile.frame_filters[FrameFilter.name] = FrameFilter()
    PrintsAs()
    InfoVariables("info args", are_arguments=True)
    InfoVariables("info locals", are_arguments=False)
    gdb.execute("define hookpost-step\npython step_to_users_code()\nend")
    if "KILN_KEEP_LOCALS" not in os.environ:
        gdb.execute("set environment KILN_KEEP_LOCALS 1")
    # The runtime makes a closed pipe an IOException.
    gdb.execute("handle SIGPIPE nostop noprint pass", to_string=True)


if (executable := gdb.current_objfile()) is not None:
    install(executable)

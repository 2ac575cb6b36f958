"""Turning a source file or a command into something that runs in a folder of its own."""

import os
import re
import shlex
import shutil
import sys
import tokenize
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from heuristics.judge.limits import MB, Outcome, run, stop_strays
from heuristics.judge.report import Report
from heuristics.support.browser import IN_BROWSER
from heuristics.support.messages import brief
from heuristics.support.text import decode

Given = str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

COMPILERS = {".c": "gcc", ".cpp": "g++", ".cc": "g++", ".cxx": "g++", ".c++": "g++"}
# A judge offers several standards, and a global `next` or `data` compiles only under an old one.
STANDARDS = [[], *([f"-std=gnu++{year}"] for year in (14, 20, 11, 98))]
# The judges' machines have a signed char and round every product. An Arm machine does neither.
FLAGS = ["-O2", "-DONLINE_JUDGE", "-fsigned-char", "-ffp-contract=off", "-lm", "-fmax-errors=3"]
# The warnings that nearly always mean a fault, such as a function that lacks its `return`.
SERIOUS = r"(?m)^.*\[-W(?:return-type|format=?|overflow|shift-count-overflow)\]$"
ANY_WARNING = r"(?m)^.*\[-W[\w=+-]+\]\n(?: .*\n)*"
# Linked in place of the library's freopen, which could overwrite one of the user's files.
FREOPEN = r"""
#include <stdio.h>
#include <stdlib.h>
FILE *freopen(const char *name, const char *mode, FILE *stream) {
    if (!name || stream == stderr) return stream;
    fprintf(stderr, "freopen(\"%s\", \"%s\", ...) was called.\n", name, mode);
    exit(1);
}
"""


class NotRun(Exception):
    """The program could not be started. The message says why."""

    def report(self) -> Report:
        return Report("not run", str(self))


class CompileError(NotRun):
    """The source is not a program. The message is the compiler's."""

    def report(self) -> Report:
        return Report("compile error", "Nothing was run.", errors=str(self))


class Program(NamedTuple):
    """A command that is ready to run. It is `native` if it needs no interpreter."""

    command: list[str]
    folder: Path
    native: bool
    megabytes: float
    warnings: list[str]  # the compiler's, to be shown if the program fails

    def run(self, text: str, seconds: float) -> Outcome:
        outcome = run(self.command, text, self.folder, seconds, self.megabytes)
        if outcome.fault == "crash" and outcome.errors.endswith(", ...) was called.\n"):
            advice = "Remove freopen, or put it between #ifndef ONLINE_JUDGE and #endif."
            detail = f"These judges use standard input and output. {advice}"
            return outcome._replace(fault="freopen left in", detail=detail)
        return outcome


@contextmanager
def prepared(given: Given, megabytes: float, microsoft_names: bool = False) -> Iterator[Program]:
    """The program, compiled if need be, in a temporary folder that is removed afterwards."""
    first, *rest = _words(given)
    if IN_BROWSER:
        raise NotRun("A browser cannot start a program, so install the course on your computer.")
    source = Path(first).expanduser().absolute()
    suffix = source.suffix.lower()
    # It runs in another folder, so the files that it names need their full paths.
    rest = [os.path.abspath(word) if os.path.exists(word) else word for word in rest]
    with TemporaryDirectory(prefix="heuristics-", ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        warnings: list[str] = []
        try:
            if source.is_file() and suffix in COMPILERS:
                warnings = _compile(source, folder, megabytes, microsoft_names)
                command = [str(folder / "main.exe")]
            elif source.is_file() and suffix == ".py":
                command = [sys.executable, "-B", _check_python(source, folder)]
            elif found := shutil.which(str(source)) or shutil.which(first):
                command = [os.path.abspath(found)]
            elif source.exists():
                raise ValueError(f"{first} is not a C, C++ or Python source, and cannot be run.")
            else:
                raise ValueError(f"There is no file or command called {first}.")
            with open(command[0], "rb") as file:
                native = len(command + rest) == 1 and file.read(2) != b"#!"
            yield Program(command + rest, folder, native, megabytes, warnings)
        finally:
            stop_strays(folder)


def _words(given: Given) -> list[str]:
    """A path or a command as a list. A string that names no file may be a whole command."""
    words = [given] if isinstance(given, str | os.PathLike) else given
    if not isinstance(words, Sequence) or not all(isinstance(w, str | os.PathLike) for w in words):
        raise ValueError(f"The program must be a path, or a command as a list, not {brief(given)}.")
    line = [os.fspath(word) for word in words]
    if not line or not line[0].strip():
        raise ValueError("Say which program to test.")
    if os.path.isfile(os.path.expanduser(path := " ".join(line))):  # its spaces may be unquoted
        return [path]
    is_source = Path(path).suffix.lower() in COMPILERS  # a mistyped "sort 2.cpp" is no command
    if len(line) == 1 and not is_source and shutil.which(line[0].split()[0].strip("\"'")):
        return [word.strip('"') for word in shlex.split(line[0], posix=os.name == "posix")]
    return line


def _compile(source: Path, folder: Path, megabytes: float, microsoft_names: bool) -> list[str]:
    """Make main.exe in `folder`, and return the compiler's serious warnings."""
    name = COMPILERS[source.suffix.lower()]
    if not (compiler := shutil.which(name)):
        raise ValueError(
            f"{name} is needed to compile {source.name}, and it is not on the PATH. Install it, "
            "or compile the program yourself and give the executable instead."
        )
    main, guard = (stem + (".c" if name == "gcc" else ".cpp") for stem in ("main", "guard"))
    text, _ = decode(source.read_bytes())  # we compile it as UTF-8: a GBK letter may end in "\"
    if microsoft_names:  # for 64 bits, which gcc spells differently
        text = text.replace("%I64", "%ll")
        if not re.search(r"define\s+__int64|\b__int64\s*;", text):  # the source may define it
            text = re.sub(r"\b__int64\b", "long long", text)
    (folder / main).write_bytes(text.encode())
    (folder / guard).write_text(FREOPEN)
    line = [compiler, main, guard, "-o", "main.exe", "-iquote", str(source.parent), *FLAGS]
    line += ["-Wformat", "-Wreturn-type"]
    if os.name == "nt":
        line.append(f"-Wl,--stack,{int(megabytes * MB)}")
    complaint = ""
    for standard in STANDARDS if name == "g++" else [[]]:
        outcome = run(line + standard, "", folder, seconds=60, megabytes=2048)
        messages = outcome.errors.replace(main, source.name).replace("\r", "")
        if not outcome.fault:
            return re.findall(SERIOUS, messages)[:5]
        complaint = complaint or re.sub(ANY_WARNING, "", messages) or outcome.detail
        if outcome.fault != "crash":  # the compiler itself ran into a limit
            break
    raise CompileError(complaint)


def _check_python(source: Path, folder: Path) -> str:
    """The file to run: the source, or a UTF-8 copy if Python cannot read it as it is."""
    runnable = source
    try:
        with tokenize.open(source) as file:
            text = file.read()
    except (SyntaxError, UnicodeDecodeError):
        runnable, (text, _) = folder / source.name, decode(source.read_bytes())
        runnable.write_bytes(text.encode())
    try:
        compile(text, source.name, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        raise CompileError("".join(traceback.format_exception_only(error))) from None
    return str(runnable)

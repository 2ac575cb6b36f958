"""Telling the reader's code from ours and from a library's."""

import os
import site
import sysconfig
import traceback
from functools import cache
from pathlib import Path

FOLDERS = [Path(__file__).parents[1], *map(sysconfig.get_path, ["stdlib", "purelib", "platlib"])]
# In a browser those begin with two slashes, and the standard library is in a zip file.
FOLDERS += [Path(traceback.__file__).parent, *site.getsitepackages()[-1:]]
LIBRARIES = ("<frozen ", *(f"{folder}{os.sep}" for folder in FOLDERS))


@cache
def is_readers(filename: str) -> bool:
    """Is code from this file the reader's own, and not ours, Python's or a library's?"""
    return not filename.startswith(LIBRARIES)


def describe_error(error: BaseException) -> str:
    """An exception in one sentence, with the line of the reader's code that it came from."""
    what = traceback.format_exception_only(error)[-1].strip()[:300].rstrip(".")
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if is_readers(frame.filename)]
    if not theirs:
        return f"{what}."
    code = f": `{theirs[-1].line}`" if theirs[-1].line else ""
    file = Path(theirs[-1].filename)  # a notebook's cell has a number for a name, or no file
    of = f" of {file.name}" if file.suffix == ".py" and not file.stem.isdigit() else ""
    return f"{what}, in line {theirs[-1].lineno}{of}{code}."

"""The command line: answer a contest problem, test a program for one, or copy the notebooks."""

import argparse
import io
import os
import shutil
import signal
import sys
from pathlib import Path

from heuristics import judge
from heuristics.judge.reading import MAX_CHARACTERS
from heuristics.judge.report import MAX_LINES

PACKAGE = Path(__file__).parent
# A wheel carries the notebooks inside the package; a clone keeps them beside it.
NOTEBOOKS = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"
MENU = "problems:\n" + "\n".join(f"  {p.name:10}{p.title}" for p in judge.PROBLEMS.values())


def main() -> None:
    """Print the answer, or else one line that says what is wrong, with a non-zero exit."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack a name's letters
    job = sys.argv[1].lower() if len(sys.argv) > 1 else ""
    if job in ("stress", "audit"):
        sys.exit(_test(job, sys.argv[2:]))
    parser = argparse.ArgumentParser(
        prog="heuristics",
        usage="%(prog)s NAME < input\n       %(prog)s stress NAME PROGRAM\n"
        "       %(prog)s audit NAME PROGRAM\n       %(prog)s notebooks FOLDER\n"
        "       %(prog)s worksheets CLASS.csv FOLDER",
        description="Read a contest problem's input from standard input, and print its answer.\n"
        "stress finds an input on which your program fails, and audit checks its heuristic.\n"
        "notebooks copies the course into a folder, keeping any files that are already there.\n"
        "worksheets makes a sheet and an answer key for each student in a class list.",
        epilog=f"{MENU}\n\nexamples:\n  echo 283104765 | heuristics P1379\n"
        "  heuristics stress P1379 mine.cpp\n\n`python -m heuristics` is the same command.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("name", metavar="NAME", help="a problem below, in any letter case")
    parser.add_argument("folder", metavar="FOLDER", nargs="?", help="where the notebooks go")
    try:
        if job == "worksheets":
            from heuristics.views.worksheets import command  # only now: it loads matplotlib

            return _show(command.main(sys.argv[2:]))
        arguments = parser.parse_args()
        if arguments.name.lower() == "notebooks":
            if not arguments.folder:
                sys.exit("Say where the notebooks should go: python -m heuristics notebooks FOLDER")
            _show(_copy_notebooks(arguments.folder))
        elif arguments.folder is not None:
            sys.exit(f"The input is read from standard input. Write: < {arguments.folder}")
        else:
            _show(_answer(arguments.name))
    except UnicodeDecodeError:
        sys.exit("The input is not UTF-8 text. Save it as UTF-8 or ASCII.")
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def _test(job: str, words: list[str]) -> int:
    """Run stress or audit. The status is 0 for a pass, 1 for a failure, 2 if it could not test."""
    options = vars(_test_parser(job).parse_intermixed_args(words))
    save = options.pop("save", None)
    for name in ("SIGTERM", "SIGHUP"):  # unwind, so the program is stopped
        if hasattr(signal, name):  # Windows has no SIGHUP
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    try:
        if save and os.path.lexists(save):
            raise ValueError(f"{save} exists already. Give --save the name of a new file.")
        if save and not os.path.isdir(os.path.dirname(save) or "."):
            raise ValueError(f"There is no folder {os.path.dirname(save)} to save in.")
        report = getattr(judge, job)(**options)
        _show(report)
        if save and report.input:
            with open(save, "x", encoding="utf-8", newline="") as file:
                file.write(report.input)
        elif job == "stress" and (report.input or "").count("\n") > MAX_LINES:
            _show("\nTo get the whole input, run this again with --save FILE.")
    except (ValueError, OSError) as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0 if report else 1


def _test_parser(job: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"heuristics {job}",
        description="Find a small input on which your program fails."
        if job == "stress"
        else "Check a heuristic for P1379 or P2324. The program reads boards until the input\n"
        "ends, and prints an estimate for each.",
        epilog=MENU if job == "stress" else None,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        argument_default=argparse.SUPPRESS,
    )
    add = parser.add_argument
    add("name", metavar="NAME", help="the problem")
    add("program", metavar="PROGRAM", nargs="+", help="a .cpp, .c or .py file, or a quoted command")
    if job == "stress":
        add("--seed", type=int, help="chooses the inputs (default 0)")
        add("--seconds", type=float, help="how long to keep trying (default 25)")
        add("--time-limit", type=float, metavar="SECONDS", help="CPU time for one input")
        add("--memory", type=float, metavar="MB", help="memory for one input (default 512)")
        add("--save", metavar="FILE", help="write the failing input to this new file")
    return parser


def _answer(name: str) -> str:
    name = judge.known_name(name)  # before waiting for any input
    with open(sys.stdin.fileno(), encoding="utf-8-sig", closefd=False) as file:
        return judge.solve(name, file.read(MAX_CHARACTERS + 1))


def _copy_notebooks(folder: str) -> str:
    """Copy the notebooks and solutions into `folder`, never replacing a file. Returns a report."""
    copied = kept = 0
    for original in [*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("solutions/*.ipynb")]:
        target = Path(folder).expanduser() / original.relative_to(NOTEBOOKS)
        target.parent.mkdir(parents=True, exist_ok=True)
        if target.exists():
            kept += 1
        else:
            shutil.copyfile(original, target)
            copied += 1
    return (
        f"Copied {copied} notebooks to {folder}, and left {kept} that were already there.\n"
        "Open 00_contents.ipynb there in JupyterLab."
    )


def _show(text: object) -> None:
    """Print. It is no error if the reader of a pipe, such as `head`, has had enough."""
    try:
        print(text, flush=True)
    except BrokenPipeError:
        # Python flushes once more as it exits, so give that somewhere to go.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


if __name__ == "__main__":
    main()

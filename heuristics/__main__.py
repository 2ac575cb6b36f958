"""The command line: answer a contest problem, or copy the notebooks."""

import argparse
import sys

from heuristics import judge
from heuristics.judge.reading import MAX_CHARACTERS


def main() -> None:
    """Print the answer, or else one line that says what is wrong, with a non-zero exit."""
    menu = "\n".join(f"  {name:10}{answer.__doc__}" for name, answer in judge.PROBLEMS.items())
    parser = argparse.ArgumentParser(
        prog="python -m heuristics",
        usage="%(prog)s NAME < input\n       %(prog)s notebooks FOLDER",
        description="Read a contest problem's input from standard input, and print its answer.\n"
        "Or copy the course's notebooks into a folder, keeping any that are already there.",
        epilog=f"problems:\n{menu}\n\nexample:\n  echo 283104765 | python -m heuristics P1379",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("name", metavar="NAME", help="a problem below, in any letter case")
    parser.add_argument("folder", metavar="FOLDER", nargs="?", help="where the notebooks go")
    arguments = parser.parse_args()
    try:
        if arguments.name.lower() == "notebooks":
            print(_copy(arguments.folder))
        elif arguments.folder is not None:
            sys.exit(f"The input is read from standard input. Write: < {arguments.folder}")
        else:
            print(_answer(arguments.name))
    except UnicodeDecodeError:
        sys.exit("The input is not UTF-8 text. Save it as UTF-8 or ASCII.")
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)


def _answer(name: str) -> str:
    name = judge.known_name(name)  # before waiting for any input
    with open(sys.stdin.fileno(), encoding="utf-8-sig", closefd=False) as file:
        return judge.solve(name, file.read(MAX_CHARACTERS + 1))


def _copy(folder: str | None) -> str:
    from heuristics.course import copy_notebooks

    if not folder:
        raise ValueError("Say where the notebooks should go: python -m heuristics notebooks FOLDER")
    return copy_notebooks(folder)


if __name__ == "__main__":
    main()

"""From a class list, as a spreadsheet saves it, to one PDF of sheets and one of keys."""

import csv
import io
import re
import sys
import unicodedata
from pathlib import Path
from typing import Any

from matplotlib.backends.backend_pdf import PdfPages

from heuristics.support.messages import counted
from heuristics.support.progress import track
from heuristics.views.worksheets.fonts import fonts_for
from heuristics.views.worksheets.sheet import seed_text, worksheet

MOST_STUDENTS = 5000
# Headings, in lower case and with only their letters.
ID = r"(student|sisuser|candidate|matriculation|reg|roll)?(id|idnumber|number|no)|sid|学号"
PART = r"(first|last|given|family|middle|sur|fore)names?"
NAME = rf"{PART}|(student|full)?names?|student|姓名"


def read_class(path: Path, columns: str = "") -> tuple[dict[str, str], list[str]]:
    """Each student's name by id, and the headings read. `columns` may list them, the id's first."""
    rows = _rows(path)
    wanted = [_letters(heading) for heading in columns.split(",") if heading.strip()]
    found = [_columns(row, wanted) for _, row in rows]
    # A title such as "Student" is no heading if the real ones come just after it.
    for at, (ids, names) in enumerate(found):
        alone = sum(map(bool, rows[at][1])) == 1
        if (ids or names) and not (alone and any(i or n for i, n in found[at + 1 : at + 4])):
            break
    else:
        raise ValueError(
            f'{path} needs a row of headings, such as "{columns or "id,name"}". '
            'For other headings, write --columns "ID HEADING,NAME HEADING".'
        )
    heading = rows[at][1]
    if len(ids) > 1 or not (names or wanted or alone):
        options = " or ".join(f'"{heading[i]}"' for i in ids)
        example = ",".join([heading[i] for i in ids[:1] + names] + ["NAME HEADING"] * (not names))
        doubt = f"The id may be {options}" if names else "There is no heading for the names"
        raise ValueError(f'{doubt}. Write, say, --columns "{example}".')
    students, lines = {}, dict[str, int]()
    for line, row in rows[at + 1 :]:
        if row == heading:  # two lists were joined
            continue
        cells = row + [""] * len(heading)
        name = " ".join(cells[i] for i in names if cells[i])
        number = cells[ids[0]] if ids else name
        earlier = number and lines.setdefault(seed_text(number), line)
        for fault, words in [
            (any(row[len(heading) :]), "has more cells than headings. Quote a name with a comma"),
            (names and not name, "has no name"),
            (not number, "has no id"),
            (re.search(r"\?\?|\ufffd", name), 'has lost some letters. Save it as "CSV UTF-8"'),
            (re.fullmatch(r"\d[.,]?\d*E\+\d+", number), "has a rounded id. Format the ids as text"),
            (earlier != line, f"repeats {number} from line {earlier}. Each needs its own id"),
        ]:
            if fault:
                raise ValueError(f"Line {line} of {path} {words}.")
        students[number] = name
    if not 0 < len(students) <= MOST_STUDENTS:
        raise ValueError(f"A list may have 1 to {MOST_STUDENTS} students, not {len(students)}.")
    return students, [heading[i] for i in ids + names]


def _columns(row: list[str], wanted: list[str]) -> tuple[list[int], list[int]]:
    """Where the ids and the names are, if this row holds the headings."""
    cells = list(map(_letters, row))
    if wanted:
        found = list(map(cells.index, wanted)) if set(wanted) <= set(cells) else []
        return found[:1], found[1:]
    ids, names, parts = (
        [i for i, cell in enumerate(cells) if re.fullmatch(kind, cell)] for kind in (ID, NAME, PART)
    )
    return ids, parts if len(parts) > 1 else names  # a full name beside its parts adds nothing


def _letters(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def _rows(path: Path) -> list[tuple[int, list[str]]]:
    """The rows that are not empty, with their line numbers."""
    try:
        text = unicodedata.normalize("NFC", path.read_text(encoding="utf-8-sig"))
        # The separator is the one on most lines. A comma may be part of a name, so it comes last.
        mark = max("\t;|,", key=lambda mark: sum(mark in line for line in text.splitlines()))
        reader = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True)
        rows = [(reader.line_num, [" ".join(cell.split()) for cell in row]) for row in reader]
    except (UnicodeDecodeError, csv.Error):
        raise ValueError(f'{path} is not UTF-8 text. Save it as "CSV UTF-8".') from None
    if text.count('"') % 2:  # the cell would swallow every student after it
        raise ValueError(f"{path} has a quotation mark that is never closed.")
    return [(line, row) for line, row in rows if any(row)]


def class_sheets(
    class_list: str | Path,
    folder: str | Path,
    *,
    columns: str = "",
    secret: str = "",
    **options: Any,
) -> str:
    """Write sheets.pdf and keys.pdf in `folder`. The `options` are those of `worksheet`.

    A student's seed is their id, after the `secret` and a space if there is one.
    """
    students, headings = read_class(Path(class_list).expanduser(), columns)
    for text in (*students, *students.values()):
        fonts_for(text)  # it raises now, and not after a hundred sheets
    folder = Path(folder).expanduser()
    pdfs = {folder / "sheets.pdf": io.BytesIO(), folder / "keys.pdf": io.BytesIO()}
    if taken := [path for path in pdfs if path.exists()]:
        raise ValueError(f"{taken[0]} exists already. Choose another folder.")
    made = {number: worksheet(f"{secret} {number}", **options) for number in students}
    folder.mkdir(parents=True, exist_ok=True)
    # The pages wait in memory, because half a class is worse than none.
    sheets, keys = (PdfPages(file, metadata={"CreationDate": None}) for file in pdfs.values())
    with sheets, keys:
        for done, (number, name) in enumerate(track(students.items(), "Sheets"), 1):
            sheet = made[number]
            sheet.student, sheet.name = name, "Sheet" if number == name else f"Id {number}"
            sheet.add_to(sheets)
            sheet.add_to(keys, key=True)
            if sys.stderr.isatty():  # a notebook has a bar already
                print(f"Sheet {done} of {len(students)}", end="\r", file=sys.stderr)
    for path, pdf in pdfs.items():
        with path.open("xb") as file:
            file.write(pdf.getvalue())
    return (
        f"Wrote {' and '.join(map(str, pdfs))} for {counted(len(students), 'student')}. "
        f"Columns used: {', '.join(headings)}."
    )

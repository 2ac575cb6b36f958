"""Finding the students in a class list. Where it is in doubt, it stops and asks."""

import re
from itertools import permutations
from pathlib import Path

from heuristics.support.messages import brief
from heuristics.views.worksheets.sheet import seed_text
from heuristics.views.worksheets.spreadsheet import read_rows

MOST_STUDENTS = 5000
# Headings, in lower case and with only their letters and digits.
ID = r"(student|sisuser|candidate|matric|matriculation|reg|roll)?(id|idnumber|number|no)|sid|学号"
GIVEN, FAMILY = r"(first|given|fore)names?", r"(last|family|sur)names?"
PART = rf"{GIVEN}|middlenames?|{FAMILY}"
NAME = rf"{PART}|(student|full)?names?|student|姓名"
SPOILT = "[?\ufffd]|[¡-ÿ]{4}"  # what a wrong encoding leaves of a name


def read_class(path: Path, columns: str = "") -> tuple[dict[str, str], list[str]]:
    """Each student's name by id, and lines that say how the list was read and what was left out."""
    rows, encoding = read_rows(path)
    wanted = [re.escape(_letters(heading)) for heading in columns.split(",")]
    top = max(rows, key=lambda line: _likeness(rows[line], wanted), default=0)
    heading = rows.get(top, [])
    if not _likeness(heading, wanted)[0]:
        raise ValueError(
            f'{path} needs a row of headings, such as "{columns or "id,name"}". '
            'For other headings, write --columns "ID HEADING,NAME HEADING".'
        )
    for i in _find("|".join(wanted) if any(wanted) else f"{ID}|{NAME}", heading):
        if len(_find(rf"{re.escape(_letters(heading[i]))}\d*", heading)) > 1:
            raise ValueError(f'"{heading[i]}" heads two columns. Put one list under the other.')
    body = {line: row + [""] * len(heading) for line, row in rows.items() if line > top}
    if any(wanted):
        ids, names = _find(wanted[0], heading), [i for h in wanted[1:] for i in _find(h, heading)]
    else:
        ids, names = _columns(heading, list(body.values()))
    numbered = 2 * sum(_is_number(row[i]) for row in body.values() for i in ids) >= len(body)
    width = max(i for i, cell in enumerate(heading, 1) if cell)
    students, lines = {}, dict[str, int]()
    for line, row in body.items():
        name = " ".join(row[i] for i in names if row[i])
        number = row[ids[0]] if ids else name
        has_id = re.search(r"\d|^[a-z]" if numbered else ".", number)  # or a user name
        # The headings again, where two lists were joined; or a total, or a row of maximum marks.
        if rows[line] == heading or (not has_id and re.fullmatch(r"\d.*|Points Possible|", name)):
            continue
        earlier = number and lines.setdefault(seed_text(number), line)
        for fault, words in [
            (any(row[width:]), "has more cells than headings. Quote a name with a comma"),
            (_find(NAME, [name]), "has other headings. Keep one row of them"),
            (names and not re.match(r"\D", name), "has no name. Add one, or delete the line"),
            (not has_id, "has no id. Add one, or delete the line"),
            (re.search(SPOILT, number + name), "has lost some letters. Save it as .xlsx"),
            (re.fullmatch(r"\d[.,]?\d*E\+\d+", number), "has a rounded id. Format the ids as text"),
            (earlier != line, f"repeats {number} from line {earlier}. Each needs its own id"),
        ]:
            if fault:
                raise ValueError(f"Line {line} of {path} {words}. It reads {brief(rows[line])}.")
        students[number] = name
    if not 0 < len(students) <= MOST_STUDENTS:
        raise ValueError(f"A list may have 1 to {MOST_STUDENTS} students, not {len(students)}.")
    # A wrong encoding spoils only the letters that are not English.
    example = min((name or number for number, name in students.items()), key=str.isascii)
    others = [cell for i, cell in enumerate(heading) if cell and i not in ids + names]
    left_out = sorted(rows.keys() - {top, *lines.values()})
    return students, [
        f"Read as {encoding}. Check this name: {example}.",
        f"Columns used: {', '.join(heading[i] for i in ids + names)}. Not used: {brief(others)}.",
        *(f"No sheet for line {line}: {brief(rows[line])}." for line in left_out),
    ]


def _likeness(row: list[str], wanted: list[str]) -> list[bool]:
    """Could this row be the headings, and how well? A title may have a label, such as "Name:"."""
    could = all(_find(h, row) for h in [*filter(None, wanted)] or [f"{ID}|{NAME}"])
    return [could, bool(_find(NAME, row)), bool(_find(ID, row)), ":" not in "".join(row)]


def _columns(heading: list[str], body: list[list[str]]) -> tuple[list[int], list[int]]:
    """Where the id and the parts of the name are, unless another column might be meant."""
    complete = _find(GIVEN, heading) and _find(FAMILY, heading)  # then a full name adds nothing
    names = _find(PART if complete else NAME, heading)
    ids = [i for i in _find(ID, heading) if any(row[i] for row in body)]
    # An unknown column matters if it differs from one student to the next.
    unknown = sorted(set(_find(".+", heading)) - set(_find(f"{ID}|{NAME}", heading)))
    personal = [i for i in unknown if 2 * len({row[i] for row in body} - {""}) > len(body)]
    maybe_ids = ids
    if set(ids) <= set(_find("no|number", heading)):  # which may just count the rows
        maybe_ids = ids + [i for i in personal if any(re.search(r"\d", row[i]) for row in body)]
    name_in_doubt = not complete and (
        (personal and names == _find(PART, heading))  # half a name, or none
        or set(personal) & set(_find("(?!user).*names?", heading))  # perhaps another part
        or any(row[i] and row[i] in row[j] for i, j in permutations(names, 2) for row in body)
    )
    if len(maybe_ids) > 1 or maybe_ids != ids or name_in_doubt:
        name = "NAME HEADINGS" if name_in_doubt else ",".join(heading[i] for i in names)
        firsts = [heading[i] for i in maybe_ids[:3]] + [""] * (not ids)
        choices = " or ".join(f'--columns "{first},{name}"' for first in firsts)
        raise ValueError(f"Which of {brief(heading)} hold the id and name? Write, say, {choices}.")
    return ids, names


def _find(pattern: str, row: list[str]) -> list[int]:
    return [i for i, cell in enumerate(row) if cell and re.fullmatch(pattern, _letters(cell))]


def _letters(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold()) or heading.strip()


def _is_number(text: str) -> bool:
    """Is at least half of it digits, as in "s1234" but not in the user name "asmith2"?"""
    return 2 * sum(map(str.isdigit, text)) >= len(text) > 0

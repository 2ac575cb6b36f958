"""For a function that does not fit its form: which form would, and how to wrap it."""

import inspect
import re
from contextlib import suppress

from heuristics.clinic.attempts import Program, Search
from heuristics.clinic.diagnosis import Diagnosis
from heuristics.clinic.forms import FORMS, Form

MAY_BE_THE_DATA = (
    "It has not solved even an easy problem, so the cause may be the data that it was given, and "
    "not its search."
)
# What the names of parameters usually mean. This is used only to word a message.
ROLES = {
    "problem": "prob",
    "h": "h$|heur|h_|estim",
    "start": "start|src|source|init|begin|board|puzzle|origin",
    "goal": "goal|end|stop|target|dest|dst|final",
    "graph": "graph|adj|edges",
    "maze": "maze|grid|array|matrix",
}
# Lines for a wrapper, each of which turns our data into a kind that programs often expect.
CONVERSIONS = {
    "maze": [
        'WALL, FREE = "#", "."  # as your program writes them',
        "maze = [[WALL if cell == 1 else FREE for cell in row] for row in maze]",
    ],
    "puzzle": [
        "# If your goal is always 0 to 8, turn the boards round and renumber the tiles:",
        "# board, goal = [tuple((9 - t) % 9 for t in b[::-1]) for b in (board, goal)]",
        "# If your boards are text:",
        '# board, goal = ["".join(map(str, b)) for b in (board, goal)]',
        "# After either, return the number of moves, as len(path) - 1.",
    ],
}


def role(parameter: str) -> str | None:
    return next((name for name, words in ROLES.items() if re.match(words, parameter, re.I)), None)


def _parameters(search: Search) -> list[str]:
    """The names of the parameters that must be given, or that have a known role."""
    try:
        parameters = inspect.signature(search).parameters
    except ValueError:  # some built-in functions have no signature
        return []
    return [name for name, p in parameters.items() if p.default is p.empty or role(name)]


def can_call(search: Search, form: Form) -> bool:
    """Does the function take as many arguments as the form gives?"""
    try:
        with suppress(ValueError):
            inspect.signature(search).bind(*form.parameters.split())
    except TypeError:
        return False
    return True


def list_of_forms(search: Search, asked: str) -> str:
    """The list of forms, and a wrapper that gives this function the likeliest of them."""
    parameters = _parameters(search)
    roles = {role(p) for p in parameters}
    words = " ".join(parameters).lower()
    name = asked
    if asked == "problem" and "problem" not in roles and parameters:
        puzzle = re.search("board|puzzle|state", words) or len(parameters) == 1
        name = "maze" if "maze" in roles else "puzzle" if puzzle else "graph"
    given = FORMS[name].parameters
    by_role = {role(p): p for p in given.split(", ")}
    arguments = [by_role.get(role(p), f"<its {p}>") for p in parameters]
    function = getattr(search, "__name__", "f").replace("<lambda>", "f")
    body = [*CONVERSIONS.get(name, [])] if name == asked else []
    if "graph" in by_role and "graph" not in roles:  # it must read them from global variables
        body = ["global YOUR_GRAPH, YOUR_H", "YOUR_GRAPH, YOUR_H = graph, h"]
    body.append(f"return {function}({', '.join(arguments)})")
    lines = [f'  form="{key}": f({form.parameters}), {form.about}' for key, form in FORMS.items()]
    wrapper = [f"def wrapped({given}):", *(f"    {line}" for line in body)]
    wrapper.append(f'diagnose(wrapped, form="{name}")')
    how = "Any other shape or data needs a wrapper. Change this one to suit your program:"
    return "\n".join(["The forms are:", *lines, how, *wrapper])


def fitting_form(search: Search, asked: str) -> str | None:
    """Another form in which the function solves an easy problem, if there is one."""
    others = (name for name in FORMS if name != asked and can_call(search, FORMS[name]))
    return next((name for name in others if not Program(search, FORMS[name]).probe.symptom), None)


def wrong_form(search: Search, asked: str, fits: str | None, outcome: str = "") -> Diagnosis:
    """The report on a function that cannot be called in this form, or has solved nothing in it."""
    call = f'With form="{asked}" it is called as f({FORMS[asked].parameters})'
    if fits or not outcome:
        account = f"{call}, which does not suit it." + f' Try form="{fits}".' * bool(fits)
    else:
        account = f"{call}, {FORMS[asked].about}. {outcome} {MAY_BE_THE_DATA}"
    return Diagnosis("wrong form", account=account, notes=[list_of_forms(search, fits or asked)])

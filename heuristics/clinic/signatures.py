"""For a function that does not fit its form: which form would, and how to wrap it."""

import inspect
import re
from contextlib import suppress

from heuristics.clinic.attempts import Program, Search
from heuristics.clinic.diagnosis import Diagnosis
from heuristics.clinic.forms import FORMS, Form

# What the names of parameters usually mean. This is used only to word a message.
ROLES = {
    "problem": "prob",
    "h": "h$|heur|h_|estim",
    "start": "start|src|source|init|begin|board|puzzle|origin",
    "goal": "goal|end|stop|target|dest|dst|final",
    "graph": "graph|adj|edges",
    "maze": "maze|grid|array|matrix",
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


def misnamed(search: Search, form: Form) -> bool:
    """Do the names say that the function expects other things than the form gives it?"""
    pairs = zip(
        map(role, _parameters(search)), map(role, form.parameters.split(", ")), strict=False
    )
    return any(
        theirs not in (None, ours) and {theirs, ours} != {"graph", "maze"} for theirs, ours in pairs
    )


def _list_of_forms(search: Search, asked: str) -> str:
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
    call = f"{function}({', '.join(arguments)})"
    if "graph" in by_role and "graph" not in roles:  # it must read them from global variables
        call = f"globals().update(YOUR_GRAPH=graph, YOUR_H=h) or {call}"
    lines = [f'  form="{key}": f({form.parameters}), {form.about}' for key, form in FORMS.items()]
    wrapper = f'  diagnose(lambda {given}: {call}, form="{name}")'
    return "\n".join(
        ["The forms are:", *lines, "Any other shape needs a wrapper, such as:", wrapper]
    )


def fitting_form(search: Search, asked: str) -> str | None:
    """Another form in which the function solves an easy problem, if there is one."""
    others = (name for name in FORMS if name != asked and can_call(search, FORMS[name]))
    return next((name for name in others if not Program(search, FORMS[name]).probe.symptom), None)


def wrong_form(search: Search, asked: str, fits: str | None, outcome: str = "") -> Diagnosis:
    """The report on a function that does not suit the form that was asked for."""
    call = f"f({FORMS[asked].parameters})"
    account = f'With form="{asked}" it is called as {call}, which does not suit it. {outcome}'
    account += f'Try form="{fits}".' if fits else ""
    forms = _list_of_forms(search, fits or asked)
    return Diagnosis("wrong form", account=account.strip(), notes=[forms])

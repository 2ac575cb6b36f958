"""What the player and the editors share: their scripts, and a still for readers with no kernel."""

import json
import re
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from heuristics.views.figures import Picture, pictures_wanted

STATIC = Path(__file__).parent / "static"
LIVE = {"heuristics": {"live": True}}  # tells the site that a picture stands for a live view


def script(main: Path) -> str:
    """A JavaScript file after all those that it imports, as one module: a widget loads only one."""
    imports = re.compile(r'^import [^;]+ from "(\.[^"]+\.js)";\n', re.MULTILINE)
    parts: dict[Path, str] = {}

    def gather(path: Path) -> None:
        text = path.read_text(encoding="utf-8")
        for needed in imports.findall(text):
            gather((path.parent / needed).resolve())
        parts[path] = imports.sub("", text)

    gather(main)
    return "\n".join(parts.values())


def styles(*files: Path) -> str:
    """Style sheets joined into one, after the one that every view shares."""
    return "".join(path.read_text(encoding="utf-8") for path in (STATIC / "base.css", *files))


def to_json(data: object) -> str:
    """Compact JSON with no "<" in it, so that no label can close the script that holds it."""
    return json.dumps(data, separators=(",", ":"), allow_nan=False).replace("<", r"\u003c")


class View(anywidget.AnyWidget):
    """A widget whose output also holds a picture and a summary in words."""

    # One string, because ipywidgets would walk through every item of a list before sending it.
    data = traitlets.Unicode().tag(sync=True)

    def picture(self) -> Picture:
        """The view as it stands, as a PNG with alt text."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        live, _metadata = super()._repr_mimebundle_() or ({}, {})
        if not pictures_wanted():
            return live | {"text/plain": repr(self)}, LIVE
        still, metadata = self.picture()._repr_mimebundle_()
        return live | still, metadata | LIVE

"""Sliders and menus that redraw a picture, with a fixed image for readers who have no kernel."""

import base64
from collections.abc import Callable
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets

from heuristics.support.messages import brief
from heuristics.views.figures import Picture
from heuristics.views.player.widget import LIVE, STATIC, script, styles, to_json


class Screen(anywidget.AnyWidget):
    """The picture and its words. It dims itself while the controls are ahead of it."""

    _esm = script(STATIC / "screen.js")
    _css = styles()
    data = traitlets.Unicode().tag(sync=True)


class Controls:
    """What `explore` returns. `.controls` holds the widgets by name; `.picture` is the latest."""

    def __init__(self, draw: Callable[..., Picture], controls: dict[str, Any]) -> None:
        self.draw, self.controls, self.screen = draw, controls, Screen()
        self.picture = self._redraw()
        self._show(self.picture.alt, self.picture.png)
        for name, control in controls.items():
            control.description = control.description or name.replace("_", " ")
            control.style.description_width = "initial"
            if control.has_trait("continuous_update"):
                control.continuous_update = False  # a picture is too slow to follow a drag
            control.observe(self._changed, _synced(control))
        row = widgets.HBox(list(controls.values()), layout={"flex_flow": "row wrap"})
        self.box = widgets.VBox([row, self.screen]).add_class("hs-controls")

    def _redraw(self) -> Picture:
        drawn = self.draw(**{name: control.value for name, control in self.controls.items()})
        if not isinstance(drawn, Picture):
            raise ValueError(f'draw must end with `return picture(ax, "...")`, not {brief(drawn)}.')
        return drawn

    def _changed(self, _: object) -> None:
        try:
            self.picture = self._redraw()
        except Exception as error:  # raised in a callback, it would vanish into a log
            self._show(f"⚠ {error}")
        else:
            self._show(self.picture.alt, self.picture.png)

    def _show(self, words: str, png: bytes = b"") -> None:
        drawn_for = [
            (control.model_id, key, control.get_state(key)[key])
            for control in self.controls.values()
            if (key := _synced(control)) in control.keys
        ]
        image = base64.b64encode(png).decode()
        self.screen.data = to_json({"words": words, "image": image, "drawnFor": drawn_for})

    def __repr__(self) -> str:
        return self.picture.alt

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = self.picture._repr_mimebundle_()
        return self.box._repr_mimebundle_() | data, metadata | LIVE


def _synced(control: Any) -> str:
    """The attribute that a control shares with the browser. A menu shares only its index."""
    return "index" if control.has_trait("index") else "value"


def explore(draw: Callable[..., Picture], **controls: widgets.ValueWidget) -> Controls:
    """Give each argument of `draw` an ipywidgets control, and redraw whenever one changes.

    >>> from heuristics.views import axes, picture
    >>> view = explore(lambda n: picture(axes(), f"n is {n}"), n=widgets.IntSlider(3))
    >>> view.controls["n"].value = 4
    >>> view
    n is 4
    """
    for name, control in controls.items():
        if not isinstance(control, widgets.ValueWidget):
            raise ValueError(
                f"{name} must be a control, such as IntSlider(), not {brief(control)}."
            )
    return Controls(draw, controls)

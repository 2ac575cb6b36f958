"""Sliders and menus that redraw a picture, with a fixed image for readers who have no kernel."""

from collections.abc import Callable
from html import escape
from typing import Any

import ipywidgets as widgets

from heuristics.mistakes import brief
from heuristics.views.figures import Picture


class Controls:
    """What `explore` returns. `.controls` holds the widgets by name; `.picture` is the latest."""

    def __init__(self, draw: Callable[..., Picture], controls: dict[str, Any]) -> None:
        self.draw, self.controls = draw, controls
        self.picture = self._redraw()
        self.image = widgets.Image(value=self.picture.png, layout={"max_width": "100%"})
        self.words = widgets.HTML()
        self._say(self.picture.alt)
        for name, control in controls.items():
            control.description = control.description or name.replace("_", " ")
            control.style.description_width = "initial"
            if control.has_trait("continuous_update"):
                control.continuous_update = False  # a picture is too slow to follow a drag
            control.observe(self._changed, "value")
        row = widgets.HBox(list(controls.values()), layout={"flex_flow": "row wrap"})
        self.box = widgets.VBox([row, self.image, self.words], layout={"align_items": "flex-start"})

    def _redraw(self) -> Picture:
        drawn = self.draw(**{name: control.value for name, control in self.controls.items()})
        if not isinstance(drawn, Picture):
            raise ValueError(f'draw must end with `return picture(ax, "...")`, not {brief(drawn)}.')
        return drawn

    def _changed(self, _: object) -> None:
        try:
            self.picture = self._redraw()
        except Exception as error:  # raised in a callback, it would vanish into a log
            self.image.layout.visibility = "hidden"
            self._say(f"⚠ {error}")
        else:
            self.image.value, self.image.layout.visibility = self.picture.png, "visible"
            self._say(self.picture.alt)

    def _say(self, text: str) -> None:
        style = "line-height:1.4; max-width:46em; white-space:pre-wrap"
        classes = "tex2jax_ignore mathjax_ignore"
        self.words.value = (
            f'<div role="status" class="{classes}" style="{style}">{escape(text)}</div>'
        )

    def __repr__(self) -> str:
        return self.picture.alt

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = self.picture._repr_mimebundle_()
        return self.box._repr_mimebundle_() | data, metadata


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

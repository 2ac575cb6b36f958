"""A progress bar that appears in a notebook when a job is slow, and disappears when it ends."""

import html
import sys
import time
from collections.abc import Iterable, Iterator, Sized
from typing import Any, Self, TypeVar

T = TypeVar("T")

PATIENCE = 0.7  # seconds before the bar appears
REFRESH = 0.2  # seconds between updates


class Progress:
    """Use in a `with` block and call `update` now and then. Outside a notebook it is silent.

    >>> with Progress("Counting", total=3) as bar:
    ...     bar.update(1)
    """

    def __init__(self, label: str, total: int | None = None) -> None:
        self.label, self.total = label, total
        self._due = time.monotonic() + PATIENCE
        self._output: Any = None

    def update(self, done: int) -> None:
        """Report how much is done."""
        if time.monotonic() < self._due or not _in_a_notebook():
            return
        self._due = time.monotonic() + REFRESH
        if self._output is None:
            from IPython.display import display

            # The output starts and ends empty, so a stored notebook never depends on timing.
            self._output = display({}, raw=True, display_id=True)
        amount = f'value="{done}" max="{self.total}"' if self.total else ""
        count = f"{done:,} of {self.total:,}" if self.total else f"{done:,}"
        bar = f"<progress {amount}></progress> {html.escape(self.label)}: {count}"
        self._output.update({"text/html": bar}, raw=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._output is not None:
            self._output.update({}, raw=True)


def _in_a_notebook() -> bool:
    """Is a kernel running? A script or a terminal may have imported IPython too."""
    return "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel")


def track(items: Iterable[T], label: str = "Working") -> Iterator[T]:
    """Yield the `items`, and show a progress bar.

    >>> sum(track(range(4), "Adding")), sum(track(n * n for n in range(4)))
    (6, 14)
    """
    with Progress(label, len(items) if isinstance(items, Sized) else None) as bar:
        for done, item in enumerate(items):
            bar.update(done)
            yield item

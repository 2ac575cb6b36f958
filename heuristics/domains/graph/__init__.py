"""Routes on any networkx graph: directed or not, with parallel arcs or without."""

from typing import TYPE_CHECKING

from heuristics.domains.graph.network import GraphRoute, Network, route
from heuristics.domains.graph.reading import from_arcs

if TYPE_CHECKING:
    from heuristics.domains.graph.landmarks import Landmarks

__all__ = ["GraphRoute", "Landmarks", "Network", "from_arcs", "route"]


def __getattr__(name: str) -> type:
    """Load `Landmarks` on first use, because it needs NumPy, which is slow to import."""
    if name != "Landmarks":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from heuristics.domains.graph.landmarks import Landmarks

    return Landmarks


def __dir__() -> list[str]:
    return [*globals(), "Landmarks"]

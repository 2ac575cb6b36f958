"""Diagrams for 6. Designing a lower bound."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from heuristics.domains.knights import Knights, jump_counts, jumps
from heuristics.support.messages import counted
from heuristics.views.figures import Axes, axes
from heuristics.views.style import EXPANDED, FRONTIER, GREY, INK, PALETTE, TILE, styled

Pairs = Sequence[tuple[int, int]]  # each knight's square, and the home that it goes to


@styled
def matchings(problem: Knights, match: Callable[[int, int], Pairs]) -> Axes:
    """For each colour, the routes that `match(army, homes)` chooses, and all that it could have."""
    panels = axes(2, 2, size=(6, 6.6), width_ratios=[5, 3])
    for side, (name, colour) in enumerate([("black", INK), ("white", "white")]):
        army, homes = problem.start[side], problem.goal[side]
        pairs, (board, table) = match(army, homes), panels[2 * side : 2 * side + 2]
        _draw_routes(board, army, homes, pairs, colour)
        board.set_title(f"the misplaced {name} knights")
        _draw_costs(table, pairs)
    return panels[0]


@styled
def staying_home(problem: Knights, z: int, x: int, y: int) -> Axes:
    """Two ways to fill the black home y with a knight on z: by way of the one on x, or directly."""
    panels, homes = axes(2, size=(6.6, 3.2)), problem.goal[0]
    ways = {"x moves on": [(z, x), (x, y)], "x stays": [(z, y)]}
    for ax, (name, pairs) in zip(panels, ways.items(), strict=True):
        _draw_routes(ax, homes ^ 1 << y ^ 1 << z, homes, pairs, INK, {z: "z", x: "x", y: "y"})
        ax.set_title(f"{name}: {_total(pairs)}")
    return panels[0]


def _total(pairs: Pairs) -> str:
    return counted(sum(jump_counts(home)[square] for square, home in pairs), "jump")


def _draw_routes(
    ax: Axes, army: int, homes: int, pairs: Pairs, colour: str, names: dict[int, str] | None = None
) -> None:
    """Homes are grey, or blue if they are free. Each route is drawn jump by jump."""
    from matplotlib.patches import Rectangle
    from matplotlib.patheffects import withStroke

    names = names or {square: str(square) for pair in pairs for square in pair}
    for square in range(25):
        row, col = divmod(square, 5)
        fill = "white" if not homes >> square & 1 else TILE if army >> square & 1 else EXPANDED
        ax.add_patch(Rectangle((col - 0.5, row - 0.5), 1, 1, fc=fill, ec=GREY, lw=0.5))
        if square in names:
            name = ax.text(col - 0.45, row - 0.45, names[square], va="top", fontsize=9, zorder=5)
            name.set_path_effects([withStroke(linewidth=3, foreground=fill)])
        if square in names and army >> square & 1:
            knight = ax.text(col + 0.1, row + 0.1, "♞", ha="center", va="center", fontsize=21)
            knight.set(color=colour, path_effects=[withStroke(linewidth=1.2, foreground=INK)])
    for i, (square, home) in enumerate(pairs):
        route, left = [square], jump_counts(home)
        while route[-1] != home:
            route.append(min(jumps(route[-1]), key=left.__getitem__))
        arrow = {"arrowstyle": "-|>", "color": PALETTE[i % len(PALETTE)], "lw": 2}
        for here, to in pairwise(route):
            gaps = {
                "shrinkA": 10 * (here == square),
                "shrinkB": 8 * (army >> to & 1 and to in names),
            }
            ax.annotate("", (to % 5, to // 5), (here % 5, here // 5), arrowprops=arrow | gaps)
    ax.set(xlim=(-0.55, 4.55), ylim=(4.55, -0.55), aspect="equal")
    ax.set_axis_off()


def _draw_costs(ax: Axes, pairs: Pairs) -> None:
    """The jumps from each knight to each free home, with the chosen ones marked."""
    from matplotlib.patches import Rectangle

    strays, free = [square for square, _ in pairs], sorted(home for _, home in pairs)
    for row, square in enumerate(strays):
        for col, home in enumerate(free):
            fill = FRONTIER if (square, home) in pairs else "white"
            ax.add_patch(Rectangle((col - 0.5, row - 0.5), 1, 1, fc=fill, ec=GREY, lw=0.5))
            ax.text(col, row, str(jump_counts(square)[home]), ha="center", va="center")
    size = max(len(pairs), 1)
    ax.set(xlim=(-0.52, size - 0.48), ylim=(size - 0.48, -0.52), aspect="equal")
    ax.set_xticks(range(len(free)), map(str, free))
    ax.set_yticks(range(len(strays)), map(str, strays))
    ax.set(xlabel="to the free home", ylabel="from the square", title=_total(pairs))
    ax.spines[:].set_visible(False)

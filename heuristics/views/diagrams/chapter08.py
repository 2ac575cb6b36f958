"""Diagrams for 8. IDA*."""

from cmath import rect
from math import pi

from heuristics.domains.blocks import Book, Move, broken_gaps, paste
from heuristics.views.figures import Axes, Picture, axes, picture
from heuristics.views.plots import plot_lines
from heuristics.views.style import EXPANDED, FAULT, FRONTIER, GREY, INK, PALETTE, TILE, styled

Arrows = dict[int, int]


@styled
def draw_move(book: Book, move: Move) -> Picture:
    """A book between its covers before and after a move, with its breakpoints marked."""
    (i, j, k), n, ax = move, len(book), axes(size=(7, 2.1))
    fill = dict.fromkeys(book, TILE) | dict.fromkeys(book[i:j], FRONTIER)
    fill |= dict.fromkeys(book[j:k], EXPANDED)
    rows = [("before", book, move), ("after", paste(book, move), (i, i + k - j, k))]
    words = []
    for y, (name, row, touched) in enumerate(rows):
        for x, number in enumerate((0, *row, n + 1)):
            ax.bar(x, 0.45, 0.72, y - 0.225, color=fill.get(number, "white"), edgecolor=GREY)
            ax.text(x, y, str(number), ha="center", va="center", fontsize=12)
        broken = [gap + 0.5 for gap in broken_gaps(row)]
        ax.vlines(broken, y - 0.28, y + 0.28, FAULT, linewidth=3)
        ax.plot([gap + 0.5 for gap in touched], [y - 0.42] * 3, "v", color=INK)
        words.append(f"{name}: {len(broken)} breakpoints")
        ax.text(n + 1.7, y, words[-1], va="center")
    ax.set(xlim=(-0.5, n + 5), ylim=(1.4, -0.6))
    ax.set_axis_off()
    return picture(ax, f"Swapping {book[i:j]} and {book[j:k]} in {book}; {', '.join(words)}.")


@styled
def draw_exchanges(book: Book, move: Move) -> Picture:
    """A move as two exchanges of arrowheads, each of which joins two cycles or splits one."""
    covered = (0, *book, len(book) + 1)
    x, y, z = (covered[gap] for gap in move)
    stages = [{covered[gap]: covered[gap + 1] - 1 for gap in range(len(book) + 1)}]
    for p, q in (x, y), (y, z):
        stages.append(stages[-1] | {p: stages[-1][q], q: stages[-1][p]})
    cycles = [_cycles(arrows) for arrows in stages]
    # In the order of the longest cycles, the arrows do not cross.
    order = [number for cycle in min(cycles, key=len) for number in cycle]
    panels, titles = axes(3, size=(8.4, 3)), []
    for stage, (ax, tails) in enumerate(zip(panels, [(), (x, y), (y, z)], strict=True)):
        _draw_ring(ax, order, stages[stage], cycles[stage], tails)
        lengths = [len(cycle) for cycle in cycles[stage]]
        what = "a split" if len(lengths) > len(cycles[stage - 1]) else "a join"
        step = f"exchange at {tails[0]} and {tails[1]}: {what}" if tails else "before the move"
        odd = sum(length % 2 for length in lengths)
        titles.append(f"{step}\narrows: {' + '.join(map(str, lengths))}; odd cycles: {odd}")
        ax.set_title(titles[-1], fontsize=10)
    return picture(panels, "\n".join(title.replace("\n", "; ") for title in titles))


@styled
def draw_growth(**families: dict[str, dict[int, int]]) -> Picture:
    """For each of two or more families of problems, each search's expansions against the size."""
    panels, words = axes(len(families), size=(9, 3.4)), []
    for ax, (family, lines) in zip(panels, families.items(), strict=True):
        plot_lines(lines, f"size of the {family}", "states expanded", log=True, ax=ax)
        size = max(max(line) for line in lines.values())
        counts = ", ".join(f"{search} {line[size]:,}" for search, line in lines.items())
        ax.set_title(f"at size {size}: {counts}")
        words.append(f"The {family} of size {size}: {counts}.")
    return picture(panels, " ".join(words))


def _cycles(arrows: Arrows) -> list[list[int]]:
    found: list[list[int]] = []
    for first in sorted(arrows):
        if not any(first in cycle for cycle in found):
            found.append([first])
            while (head := arrows[found[-1][-1]]) != first:
                found[-1].append(head)
    return found


def _draw_ring(
    ax: Axes, order: list[int], arrows: Arrows, cycles: list[list[int]], tails: tuple[int, ...]
) -> None:
    from matplotlib.patches import Circle

    at = {x: rect(1, pi / 2 - 2 * pi * place / len(order)) for place, x in enumerate(order)}
    for number, cycle in enumerate(cycles):
        for x in cycle:
            p, q = at[x], at[arrows[x]]
            look = {"color": PALETTE[number % len(PALETTE)], "lw": 3.5 if x in tails else 1.3}
            box = {"boxstyle": "circle", "fc": FRONTIER if x in tails else TILE, "ec": GREY}
            ax.text(p.real, p.imag, str(x), ha="center", va="center", bbox=box, zorder=4)
            if p == q:
                ax.add_patch(Circle((1.22 * p.real, 1.22 * p.imag), 0.16, fill=False, **look))
            else:
                look |= {"arrowstyle": "-|>", "shrinkA": 9, "shrinkB": 10}
                look["connectionstyle"] = "arc3,rad=-0.15"  # so that a pair does not overlap
                ax.annotate("", (q.real, q.imag), (p.real, p.imag), arrowprops=look)
    ax.set(xlim=(-1.45, 1.45), ylim=(-1.45, 1.45), aspect="equal")
    ax.set_axis_off()

"""The player, which steps through recorded searches."""

from heuristics.views.player.player import Player, play

__all__ = ["Player", "play"]

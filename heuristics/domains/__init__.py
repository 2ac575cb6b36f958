"""Puzzles and maps. Each has a module or a folder, which also holds its heuristics."""

"""The algorithms. They know no domain. Start reading at `best_first.py`."""

"""The algorithms. They work on any problem. Start reading at `best_first.py`."""

"""Running a reader's function under guard, for `record`, `compare` and `diagnose`."""

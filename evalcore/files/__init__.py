"""Behind `read_table`: bytes to `records`, then `headers`, a `sheet` and its `columns`."""

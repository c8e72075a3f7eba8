"""The page "Check your predictions". All but `form` runs in the reader's browser.

What the file holds: `names` are hints, `columns`, `tables` and `evidence` are values, and `asking`
puts a question wherever those leave a doubt. `reading` settles, in turn, the `upload`; the `truth`
or the `marks`; the `models` and their `kinds`; the `rows`, `stacks` and `missing` answers; and the
models' `labels` and `scores`.

What the page says: `program` writes and runs the Python that the reader is shown, with one
`threshold` for each model, and gives the `results`. `account`, `answer`, `details`, `failures` and
`write_up` put those into words, a `picture`, `markup` and `copies`. `page` joins them, and
`calls` is what check.js calls.
"""

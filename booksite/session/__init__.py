"""The Python behind Run, in the reader's browser.

A cell gives what it would give if the page were run from its top in a new Python. `running` keeps
to that rule, `memory` tells when earlier work can be used again, `looks` is the one exception, and
`output` sends what a cell shows to the page.
"""

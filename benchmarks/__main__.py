import platform
import sys
from importlib.metadata import version

from . import jupyter, metrics, package, verdicts, web

PARTS = {
    "metrics": metrics.table,
    "splits": package.splits,
    "reports": package.reports,
    "verdicts": verdicts.table,
    "start": package.start,
    "opening": web.opening,
    "web": web.labs,
    "python": web.python,
    "check": web.check,
    "jupyter": jupyter.labs,
    "drag": jupyter.drag,
}

libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "scikit-learn"))
print(f"Python {platform.python_version()}, {libraries}")
for part in sys.argv[1:] or PARTS:
    print(f"\n{PARTS[part].__doc__}\n")
    for row in PARTS[part]():
        print("|", " | ".join(row), "|", flush=True)

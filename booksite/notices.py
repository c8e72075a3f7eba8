"""What a teacher should hear of at a build, but which must not stop it as a warning would."""

import sys
from logging import LogRecord, getLogger
from pathlib import Path

from sphinx.util.logging import get_node_location


def notice(place: str, text: str) -> None:
    print(f"Notice: {place}: {text}", file=sys.stderr, flush=True)


def excuse_broken_links() -> None:
    """Rewording a heading changes its anchor. Links to the old one still open its page."""
    getLogger("sphinx.myst_parser.sphinx_ext.myst_refs").addFilter(_as_notice)


def _as_notice(record: LogRecord) -> bool:
    if getattr(record, "subtype", "") != "xref_missing":
        return True
    page = Path(get_node_location(vars(record)["location"]) or "").stem
    notice(page, f"a link is broken: {record.getMessage().removesuffix(' [myst.xref_missing]')}")
    return False

"""Build the book into `_build/html`, which is replaced only if the whole build succeeds."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from sphinx.errors import ConfigError

from .contents import ROOT, Book
from .edition import jupyter_book


def build(source: Path, site: Path) -> bool:
    site.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=site.parent) as folder:
        if not jupyter_book(source, scratch := Path(folder)):
            return False
        if site.exists():
            site.rename(scratch / "last")
        (scratch / "_build/html").rename(site)
    return True


if __name__ == "__main__":
    site = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "_build/html"
    try:
        print(f"Building the book ({', '.join(Book().editions)})…", flush=True)
    except ConfigError as error:
        sys.exit(str(error))
    if not build(ROOT, site):
        sys.exit(f"The build failed. {site} is as it was.")
    print(f"The book is in {site}.")

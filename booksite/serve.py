"""Serve the built book, compressed and with the right types on any system."""

import sys
from argparse import ArgumentParser
from logging import ERROR, getLogger
from pathlib import Path
from typing import Any

from waitress import create_server
from whitenoise import WhiteNoise, compress

SITE = Path(__file__).parent.parent / "_build/html"


def _not_found(environ: Any, start_response: Any) -> list[bytes]:
    start_response("404 Not Found", [("Content-Type", "text/plain")])
    return [b"No such page."]


def server(site: Path, host: str, port: int) -> Any:
    compress.main([str(site), "--quiet", "--no-brotli"])
    files = WhiteNoise(
        _not_found,
        root=site,
        index_file=True,
        autorefresh=True,  # so that a rebuild shows
        max_age=0,  # the browser asks whether its copy is current, and downloads nothing if it is
        mimetypes={".ipynb": "application/json"},
    )
    getLogger("waitress.queue").setLevel(ERROR)  # a whole class arriving at once is no news
    return create_server(files, host=host, port=port)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets a class connect")
    parser.add_argument("--port", default=8000, type=int)
    parser.add_argument("--site", default=SITE, type=Path, help="the built book")
    options = parser.parse_args()
    if not options.site.exists():
        sys.exit("There is no book to serve yet. Run `make book` first.")
    try:
        running = server(options.site, options.host, options.port)
    except (OSError, ValueError) as error:
        sys.exit(
            f"Cannot serve at {options.host}:{options.port}: {error}\n"
            f"If the port is in use, choose another, as in `make serve PORT={options.port + 1}`."
        )
    print(f"The book is at http://localhost:{options.port}. Ctrl+C stops it.", flush=True)
    running.run()

"""Serve the built book, compressed and with the right types on any system."""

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
        mimetypes={".py": "text/plain", ".ipynb": "application/json"},
    )
    getLogger("waitress.queue").setLevel(ERROR)  # a whole class arriving at once is no news
    return create_server(files, host=host, port=port)


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets a class connect")
    parser.add_argument("--port", default=8000, type=int)
    options = parser.parse_args()
    running = server(SITE, options.host, options.port)
    print(f"The book is at http://localhost:{options.port}. Ctrl+C stops it.", flush=True)
    running.run()

"""Build the book into `_build/html`, which is replaced only if the whole build succeeds."""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parent.parent
JUPYTER_BOOK = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()"]


def build(source: Path, site: Path) -> bool:
    site.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=site.parent) as scratch:
        options = ["--warningiserror", "--keep-going", "--quiet", "--path-output", scratch]
        if subprocess.run(
            [*JUPYTER_BOOK, "build", str(source), *options], stdout=subprocess.DEVNULL
        ).returncode:
            return False
        if site.exists():
            site.rename(Path(scratch, "last"))
        shutil.move(Path(scratch, "_build/html"), site)
    return True


if __name__ == "__main__":
    site = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "_build/html"
    print("Building the book…", flush=True)
    if not build(ROOT, site):
        sys.exit(f"The build failed. {site} is as it was.")
    print(f"The book is in {site}.")

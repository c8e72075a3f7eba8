"""Build the book into `_build/html`, which is replaced only if the whole build succeeds."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parent.parent
JUPYTER_BOOK = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()"]


def _edition(source: Path, scratch: Path, language: str) -> Path | None:
    options = [
        "--warningiserror",
        "--keep-going",
        "--quiet",
        "--path-output",
        str(scratch / language),
    ]
    environment = os.environ | {"EVALCORE_LANGUAGE": language}
    command = [*JUPYTER_BOOK, "build", str(source), *options]
    failed = subprocess.run(command, env=environment, stdout=subprocess.DEVNULL).returncode
    return None if failed else scratch / language / "_build/html"


def build(source: Path, site: Path) -> bool:
    site.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=site.parent) as folder:
        scratch = Path(folder)
        if not (english := _edition(source, scratch, "en")) or not (
            chinese := _edition(source, scratch, "zh")
        ):
            return False
        shutil.rmtree(chinese / "_static/runtime")  # it uses the English edition's
        chinese.rename(english / "zh")
        if site.exists():
            site.rename(scratch / "last")
        english.rename(site)
    return True


if __name__ == "__main__":
    site = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "_build/html"
    print("Building the book…", flush=True)
    if not build(ROOT, site):
        sys.exit(f"The build failed. {site} is as it was.")
    print(f"The book is in {site}.")

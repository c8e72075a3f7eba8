"""Put Python, the editor and the typefaces into the site."""

import json
import shutil
import subprocess
import sys
import tomllib
from hashlib import sha256
from importlib.metadata import distribution
from math import ceil
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from hatchling.builders.wheel import WheelBuilder
from sphinx.util.logging import getLogger

PACKAGE = Path(__file__).with_name("package.json")
VERSIONS = json.loads(PACKAGE.read_text(encoding="utf-8"))["dependencies"]
NUMPY = "numpy==2.6.0 --platform pyemscripten_2026_0_wasm32 --python-version 3.14"
PYODIDE_FILES = ["*.mjs", "*.wasm", "python_stdlib.zip", "pyodide-lock.json"]
EDITOR_FILES = ["*.js", "layout.css", "**/python.js", "extensions/commands/index.js"]
NEWEST = "wheel.txt"  # holds the wheel's name, for a downloaded notebook of any age to read
NAMED_IN_DOWNLOADS = "2.0.0"  # that release's downloads ask for its wheel, so one keeps the name
TYPEFACES = {  # by their names in book.css: a package, and its file
    "Book Text": ("@fontsource-variable/figtree", "figtree-latin-wght-normal.woff2"),
    "Book Display": ("@fontsource/fraunces", "fraunces-latin-600-normal.woff2"),
}
CDN_MEGABYTES = 20
CDN = {
    "pyodide": f"https://cdn.jsdelivr.net/pyodide/v{VERSIONS['pyodide']}/full/",
    "editor": f"https://cdn.jsdelivr.net/npm/prism-code-editor@{VERSIONS['prism-code-editor']}/dist/",
    "numpy": None,  # Pyodide's CDN has its own build
}


def megabytes(folder: Path) -> int:
    """What a first Run downloads, if the server compresses nothing."""
    files = (path for path in folder.rglob("*") if "editor" not in path.parts)
    size = sum(path.stat().st_size for path in files if f"-{NAMED_IN_DOWNLOADS}-" not in path.name)
    return ceil(size / 1e6) if (folder / "pyodide").exists() else CDN_MEGABYTES


def assemble(root: Path, target: Path) -> dict[str, str | None]:
    """Fill `target`. Gives each part's address: relative to `target`, or on a CDN."""
    shutil.rmtree(target, ignore_errors=True)
    wheel = _wheel(root, target)
    (target / NEWEST).write_text(wheel.name, encoding="ascii")
    _wheel(root, target, version=NAMED_IN_DOWNLOADS)
    ours = {"evalcore": _versioned(wheel)}
    ours["decoder"] = _python_files_of("charset-normalizer", target)
    ours |= {name: _for_one_kind_of_page(name, target) for name in ("own_file", "session")}
    npm = shutil.which("npm")
    if npm is None:
        getLogger(__name__).info("npm not found: Edit and Run will load from a public CDN.")
        return CDN | ours
    cache = _downloads(npm, root / "_build")
    _copy(cache / "node_modules/pyodide", PYODIDE_FILES, target / "pyodide")
    _copy(cache / "node_modules/prism-code-editor/dist", EDITOR_FILES, target / "editor")
    _copy(cache / "node_modules/prism-code-editor", ["LICENSE*"], target / "editor")
    notice = PACKAGE.with_name("NOTICE.txt").read_text(encoding="utf-8")
    (target / "NOTICE.txt").write_text(notice.format_map(VERSIONS), encoding="utf-8")
    numpy = Path(shutil.copy(next(cache.glob("numpy-*.whl")), target))
    return {"pyodide": "pyodide/", "editor": "editor/", "numpy": numpy.name, **ours}


def typefaces(root: Path, static: Path) -> dict[str, str]:
    """Copy each, with its licence, and give its place in `static`. Without npm there are none."""
    if (npm := shutil.which("npm")) is None:
        return {}
    places = {}
    for family, (package, file) in TYPEFACES.items():
        folder = f"fonts/{Path(package).name}-{VERSIONS[package]}"
        source = _downloads(npm, root / "_build") / "node_modules" / package
        _copy(source, [f"files/{file}", "LICENSE"], static / folder)
        places[family] = f"{folder}/files/{file}"
    return places


def _versioned(path: Path) -> str:
    return f"{path.name}?v={sha256(path.read_bytes()).hexdigest()[:12]}"


def _for_one_kind_of_page(name: str, target: Path) -> str:
    """One of this package's folders, which runs in the browser."""
    with ZipFile(archive := target / f"{name}.zip", "w") as files:
        for path in sorted(PACKAGE.with_name(name).glob("*.*")):
            entry = ZipInfo(f"booksite/{name}/{path.name}")  # undated, so that it caches
            files.writestr(entry, path.read_bytes(), ZIP_DEFLATED)
    return _versioned(archive)


def _wheel(root: Path, target: Path, **project: str) -> Path:
    config = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))
    config["project"] |= project
    builder = WheelBuilder(str(root), config=config)
    return Path(next(builder.build(directory=str(target), versions=["standard"])))


def _python_files_of(name: str, target: Path) -> str:
    """An installed package, with its licence but without its optional compiled parts."""
    package = distribution(name)
    archive = f"{name}-{package.version}.zip"
    with ZipFile(target / archive, "w", ZIP_DEFLATED) as files:
        for file in package.files or []:
            if file.suffix == ".py" or file.name == "LICENSE":
                files.write(file.locate(), file)
    return archive


def _downloads(npm: str, build: Path) -> Path:
    """The pinned packages, fetched once for each set of pins."""
    cache = build / "downloads" / sha256(PACKAGE.read_bytes() + NUMPY.encode()).hexdigest()[:12]
    if not any(cache.glob("numpy-*.whl")):
        cache.mkdir(parents=True, exist_ok=True)
        shutil.copy(PACKAGE, cache)
        quiet = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
        subprocess.run([npm, "install", *quiet], cwd=cache, check=True)
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
        subprocess.run([*pip, "--only-binary=:all:", *NUMPY.split()], cwd=cache, check=True)
    return cache


def _copy(source: Path, patterns: list[str], target: Path) -> None:
    for path in (path for pattern in patterns for path in source.glob(pattern)):
        copy = target / path.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy)

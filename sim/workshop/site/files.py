"""The site's files: the page, Pyodide, the Python that it runs, and what is drawn beforehand."""

import base64
import hashlib
import io
import json
import pickle
import shutil
import zipfile
from importlib.metadata import distribution
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image, ImageDraw

from cribboard_sim import sources
from cribboard_sim.boards import boardfile
from cribboard_sim.errors import InputError
from cribboard_sim.install.archive import zipped
from cribboard_sim.web import document, looks
from workshop.site import notices
from workshop.site.host import BUILDS

_HERE = Path(__file__).parent
_SIMULATOR = Path(sources.__file__).parent
PACKAGES = _HERE / "node_modules"
# Some hosts do not know that .mjs is JavaScript, and a browser would then refuse it.
_FROM_NPM = {
    "pyodide/pyodide.js": "pyodide/pyodide.mjs",
    "pyodide/pyodide.asm.js": "pyodide/pyodide.asm.mjs",
    "pyodide/pyodide.asm.wasm": "pyodide/pyodide.asm.wasm",
    "pyodide/python_stdlib.zip": "python_stdlib.zip",  # precompile.mjs writes this one.
    "idb-keyval.js": "idb-keyval/dist/index.js",
}
# Of each distribution, the files that the site runs.
_LIBRARIES = {
    **dict.fromkeys(sources.LIBRARIES.values(), ("*.py",)),
    "adafruit-blinka": (
        "adafruit_blinka/__init__.py",
        "adafruit_blinka/importing.py",
        "busio.py",
        "digitalio.py",
        "microcontroller_imports.json",
        "micropython/__init__.py",
        "neopixel_write.py",
    ),
    "adafruit-blinka-displayio": ("ter-u12n.bdf*",),
    "adafruit-circuitpython-pixelbuf": ("*.py",),
    "adafruit-platformdetect": ("*.py",),
    "hjson": ("*.py",),
}
_NEVER_IN_A_BROWSER = ("advice", "exact", "formats", "install")  # packages of the simulator
_ZIPS = "install"  # These are no part of a release, so they are fetched only when asked for.
_ICON_SIZES = (192, 512)
_FELT = "#1d3a2c"
_HEAD = f"""<meta name="theme-color" content="{_FELT}">
  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="icon-{_ICON_SIZES[0]}.png">"""


def write(folder: Path) -> None:
    """Replace an earlier site, but never a folder that holds anything else."""
    if folder.exists() and any(folder.iterdir()) and not (folder / "release.js").exists():
        raise InputError(f"{folder} is not a site that this made: move it away")
    files = as_a_release(for_every_visitor())
    files |= {f"{_ZIPS}/cribboard-{name}.zip": zipped(name) for name in boardfile.shipped()}
    if folder.exists():
        shutil.rmtree(folder)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def size_mb(folder: Path) -> float:
    """Return what every visitor downloads."""
    paths = [path for path in folder.rglob("*") if path.is_file() and path.parent.name != _ZIPS]
    return sum(path.stat().st_size for path in paths) / 1e6


def for_every_visitor() -> dict[str, bytes]:
    # The site's own link.js comes second, and so takes the place of the one with a socket.
    own = [*document.FOLDER.glob("[!.]*"), *_HERE.glob("browser/[!.]*")]
    files = {path.name: path.read_bytes() for path in own}
    files |= {name: (PACKAGES / source).read_bytes() for name, source in _FROM_NPM.items()}
    # Pyodide lists hundreds of packages that the site does not have.
    lock = json.loads((PACKAGES / "pyodide/pyodide-lock.json").read_bytes())
    files["pyodide/pyodide-lock.json"] = json.dumps(lock | {"packages": {}}).encode()
    foot = files.pop("foot.html").decode()
    files["index.html"] = document.html("in this browser", _HEAD, foot).encode()
    files["notices.txt"] = notices.text(PACKAGES, _LIBRARIES).encode()
    builds = {}
    for board in map(boardfile.load, boardfile.shipped()):
        description = looks.describe(board)
        builds[board.name] = board, description
        for view, face in description["faces"].items():
            face["wood"] = f"wood/{board.name}/{view}.webp"
            files[face["wood"]] = _encoded(looks.draw_wood(board, view), "WEBP")
    files["python.zip"] = _archive(pickle.dumps(builds))
    return files | _for_a_home_screen()


def as_a_release(files: dict[str, bytes]) -> dict[str, bytes]:
    """A browser takes up a new release when the service worker's own text changes."""
    sizes = {name: len(files[name]) for name in sorted(files)}
    listing = f"export const SIZES = {json.dumps(sizes, indent=2)};\n"
    files = files | {"release.js": listing.encode()}
    digests = {name: _digest(files[name]) for name in sorted(files)}
    identity = hashlib.sha256(json.dumps(digests).encode()).hexdigest()[:16]
    del digests["offline.js"]  # The browser keeps this one itself.
    release = f"const RELEASE = {json.dumps({'id': identity, 'files': digests})};\n"
    return files | {"offline.js": release.encode() + files["offline.js"]}


def _digest(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()


def _archive(builds: bytes) -> bytes:
    """The packages are laid out as pip would install them."""
    paths = {name.removeprefix("lib/"): path for name, path in sources.firmware_files().items()}
    workshop = [*_HERE.glob("*.py"), _HERE.parent / "__init__.py"]
    for path in [*_SIMULATOR.rglob("*.py"), *_SIMULATOR.rglob("*.tsv"), *workshop]:
        if path.parent.name not in _NEVER_IN_A_BROWSER:
            paths[path.relative_to(_SIMULATOR.parent).as_posix()] = path
    for name, path in sources.program_files().items():
        if "/" not in name:
            paths[f"cribboard_sim/bundled/{name}"] = path
    for library, patterns in _LIBRARIES.items():
        for file in distribution(library).files or ():
            wanted = any(file.match(pattern) for pattern in (*patterns, "METADATA", "LICENSE*"))
            if wanted and "tests" not in file.parts:
                paths[file.as_posix()] = Path(str(file.locate()))
    contents = {name: path.read_bytes() for name, path in paths.items()}
    contents[f"workshop/site/{BUILDS.name}"] = builds
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packing:
        for name in sorted(contents):  # An entry made like this has no date to change the release.
            packing.writestr(zipfile.ZipInfo(name), contents[name], zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def _for_a_home_screen() -> dict[str, bytes]:
    icons = {f"icon-{size}.png": size for size in _ICON_SIZES}
    manifest = {
        "name": "cribboard",
        "start_url": "index.html",
        "display": "standalone",
        "background_color": _FELT,
        "theme_color": _FELT,
        "icons": [
            {"src": name, "sizes": f"{size}x{size}", "type": "image/png"}
            for name, size in icons.items()
        ],
    }
    files = {name: _encoded(_icon(size), "PNG") for name, size in icons.items()}
    return files | {"manifest.json": json.dumps(manifest, indent=2).encode()}


def _icon(size: int) -> Image.Image:
    """Draw the page's own icon, which is a square with circles on it."""
    square, *circles = ElementTree.parse(document.FOLDER / "icon.svg").getroot()
    image = Image.new("RGB", (4 * size, 4 * size), square.attrib["fill"])
    scale = image.width / float(square.attrib["width"])
    for circle in circles:
        x, y, radius = (scale * float(circle.attrib[key]) for key in ("cx", "cy", "r"))
        box = (x - radius, y - radius, x + radius, y + radius)
        ImageDraw.Draw(image).ellipse(box, circle.get("fill", "black"))
    return image.reduce(4)


def _encoded(image: Image.Image, file_format: str) -> bytes:
    file = io.BytesIO()
    image.save(file, file_format, quality=65)
    return file.getvalue()

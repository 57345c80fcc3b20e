"""Drawings of symbols from the libraries in package.json, which are installed outside the checkout on first use."""

import json
import shutil
import subprocess
from pathlib import Path

from platformdirs import user_cache_path

from recognition.coa.reading.marks import SIGNS

HERE = Path(__file__).parent
FOLDER = user_cache_path("sketchsite") / "coa-geometry"


def is_installed():
    return (FOLDER / "node_modules").is_dir() and shutil.which("node") is not None


def install():
    FOLDER.mkdir(parents=True, exist_ok=True)
    shutil.copy(HERE / "package.json", FOLDER)
    subprocess.run(["npm", "install", "--ignore-scripts", "--silent"], cwd=FOLDER, check=True)


def request(entry, modifiers, bend=0.0, stretch=1.0):
    """What geometry.mjs needs to draw a symbol: its code, and the text fields that a code cannot hold."""
    return {
        "sidc": entry.sidc(modifiers),
        "reinforced": SIGNS.get(modifiers.strength),
        "post": entry.words[0].value if entry.setting("STAFF") and entry.words else None,
        "name": modifiers.designation,
        "bend": bend,
        "stretch": stretch,
    }


def draw(requests):
    shutil.copy(HERE / "geometry.mjs", FOLDER)
    command = ["node", FOLDER / "geometry.mjs"]
    return json.loads(
        subprocess.run(command, input=json.dumps(requests), stdout=subprocess.PIPE, check=True, text=True).stdout
    )

"""Packs a build from conda-forge with all that it loads, to run from any folder: make_archive.py BUILD OUT.tar.xz.

The C library and the graphics driver are left to the system.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

PREFIX = Path(os.environ["CONDA_PREFIX"])
PLUGINS = ["platforms/libqxcb.so", "platforms/libqoffscreen.so", "xcbglintegrations/libqxcb-glx-integration.so",
           "imageformats/libqjpeg.so", "imageformats/libqsvg.so", "iconengines/libqsvgicon.so",
           "platforminputcontexts/libcomposeplatforminputcontextplugin.so",
           "platforminputcontexts/libibusplatforminputcontextplugin.so", "platformthemes/libqxdgdesktopportal.so"]
QML_MODULES = ["QML", "QtQml", "QtQml/Models", "QtQml/WorkerScript", "QtQuick", "QtQuick3D"]
# conda-forge has no Inter, and has the geoid only among 800 MB of other grids.
FROM_DEBIAN = {"fonts": ["/usr/share/fonts/opentype/inter/Inter-*.otf", "/usr/share/fonts/truetype/dejavu/DejaVuSans*"],
               "proj": ["/usr/share/proj/egm96_15.gtx"]}
FONT_SETTINGS = """<?xml version="1.0"?>
<fontconfig>
  <dir prefix="relative">fonts</dir>
  <dir>/usr/share/fonts</dir>
  <dir prefix="xdg">fonts</dir>
  <cachedir prefix="xdg">Defilade/fonts</cachedir>
  <alias><family>sans-serif</family><prefer><family>Inter</family></prefer></alias>
  <alias><family>monospace</family><prefer><family>DejaVu Sans Mono</family></prefer></alias>
  <match target="pattern"><edit name="hintstyle" mode="append"><const>hintslight</const></edit></match>
</fontconfig>
"""


def libraries_of(programs: list[Path]) -> set[Path]:
    listed = subprocess.run(["ldd", *programs], check=True, capture_output=True, text=True).stdout
    found = {Path(os.path.normpath(path)) for path in re.findall(r"=> (/.*) \(0x", listed)}
    foreign = {path.name for path in found if PREFIX not in path.parents}
    if "not found" in listed or any(not re.match(r"lib(c|m|dl|rt|pthread|resolv|util)\.so", name) for name in foreign):
        sys.exit(f"The build loads more of the system than its C library: {', '.join(sorted(foreign))}")
    return {path for path in found if PREFIX in path.parents}


def copy_into(folder: Path, file: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(file, folder)


def copy_licences(files: set[Path], folder: Path) -> None:
    """Of each package that a file came from, with where its source is."""
    names = {str(file.relative_to(PREFIX)) for file in files}
    lines = ["These are conda-forge's builds. Each one's recipe, at github.com/conda-forge, names its source.\n"]
    for record in sorted((PREFIX / "conda-meta").glob("*.json")):
        package = json.loads(record.read_text())
        if names.intersection(package["files"]):
            lines.append(f"{record.stem}: {package.get('license')}")
            texts = Path(package["extracted_package_dir"]) / "info/licenses"
            if texts.is_dir():
                shutil.copytree(texts, folder / package["name"])
    for name in "fonts-inter", "fonts-dejavu-core", "proj-data":
        copy_into(folder / name, Path("/usr/share/doc") / name / "copyright")
    (folder / "README").write_text("\n".join(lines) + "\n")


def lay_out(build: Path, top: Path) -> None:
    subprocess.run(["cmake", "--install", build, "--prefix", top, "--component", "Runtime", "--strip"], check=True,
                   stdout=subprocess.DEVNULL)
    shutil.rmtree(top / "lib/python3")
    files = {PREFIX / "lib/qt6/plugins" / plugin for plugin in PLUGINS}
    for module in QML_MODULES:
        files |= {file for file in (PREFIX / "lib/qt6/qml" / module).iterdir() if file.is_file()}
    files |= set((PREFIX / "lib/gdalplugins").iterdir())
    programs = [build / "bin/defilade", build / "bin/defilade-cli"]
    files |= libraries_of(programs + [file for file in files if file.suffix == ".so"])
    for file in files:
        copy_into(top / file.parent.relative_to(PREFIX), file)
    subprocess.run(["strip", "--strip-debug", top / "lib/libstdc++.so.6", top / "lib/libgcc_s.so.1"], check=True)
    for program in programs:
        subprocess.run(["patchelf", "--force-rpath", "--set-rpath", "$ORIGIN/../lib", top / "bin" / program.name],
                       check=True)
    (top / "bin/qt.conf").write_text("[Paths]\nPrefix = ..\nPlugins = lib/qt6/plugins\nQmlImports = lib/qt6/qml\n")

    bundled = top / "share/defilade/bundled"
    for name, folder in {"gdal": "share/gdal", "xkb": "share/X11/xkb"}.items():
        shutil.copytree(PREFIX / folder, bundled / name)
    for name in "proj.db", "proj.ini":
        copy_into(bundled / "proj", PREFIX / "share/proj" / name)
    for name, patterns in FROM_DEBIAN.items():
        for pattern in map(Path, patterns):
            for file in list(pattern.parent.glob(pattern.name)) or [pattern]:
                copy_into(bundled / name, file)
    (bundled / "fonts.conf").write_text(FONT_SETTINGS)
    copy_licences(files, top / "share/doc/defilade/bundled")


def main() -> None:
    build, archive = (Path(word).resolve() for word in sys.argv[1:3])
    with tempfile.TemporaryDirectory() as scratch:
        lay_out(build, Path(scratch) / "defilade")
        subprocess.run(["tar", "--create", "--file", archive, "--use-compress-program=xz -T0 -3", "--owner=0",
                        "--group=0", "--directory", scratch, "defilade"], check=True)


if __name__ == "__main__":
    main()

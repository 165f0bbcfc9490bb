"""What pip calls to build the module. Run by itself, it packs one that has been built: wheel_maker.py BUILD OUT.

The module links the system's GDAL and other libraries, so its wheel is for that system alone. This needs nothing from
an index, and so works on a network that has none.
"""

import base64
import hashlib
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def found_in(file: str, pattern: str) -> str:
    return str(re.findall(pattern, (ROOT / file).read_text())[0])


def metadata(version: str) -> str:
    keys = {"Summary": 'description = "(.*)"', "Requires-Python": 'requires-python = "(.*)"',
            "License": 'text = "(.*)"', "Requires-Dist": r'dependencies = \["(.*)"\]'}
    lines = [f"{key}: {found_in('pyproject.toml', pattern)}\n" for key, pattern in keys.items()]
    return f"Metadata-Version: 2.1\nName: defilade\nVersion: {version}\n" + "".join(lines)


def record_of(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def pack(build: Path, folder: Path) -> str:
    version = found_in("CMakeLists.txt", r"project\(Defilade VERSION (\S+)")
    python = f"cp{sys.version_info.major}{sys.version_info.minor}"
    tag = f"{python}-{python}-{sysconfig.get_platform().replace('-', '_')}"
    about = f"defilade-{version}.dist-info"
    files = {f"defilade/{file.name}": file.read_bytes() for file in sorted((build / "python/defilade").iterdir())
             if file.is_file()}
    files[f"{about}/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    files[f"{about}/METADATA"] = metadata(version).encode()
    files[f"{about}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: defilade\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    files[f"{about}/RECORD"] = ("".join(record_of(*file) for file in files.items()) + f"{about}/RECORD,,\n").encode()
    name = f"defilade-{version}-{tag}.whl"
    with zipfile.ZipFile(folder / name, "w") as wheel:
        for path, content in files.items():
            entry = zipfile.ZipInfo(path)
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return name


def build_wheel(wheel_directory: str, config_settings: object = None, metadata_directory: str | None = None) -> str:
    with tempfile.TemporaryDirectory() as build:
        try:
            subprocess.run(["cmake", "-S", str(ROOT), "-B", build, "-G", "Ninja", "-DDEFILADE_EDITOR=OFF",
                            "-DDEFILADE_TESTS=OFF", f"-DPython_EXECUTABLE={sys.executable}"], check=True)
        except (FileNotFoundError, subprocess.CalledProcessError):
            sys.exit("Defilade needs a compiler, CMake, GDAL and other libraries. To install them, run this in a "
                     "checkout: ./dev setup")
        subprocess.run(["cmake", "--build", build, "--target", "python_module", "--parallel", str(os.cpu_count())],
                       check=True)
        return pack(Path(build), Path(wheel_directory))


if __name__ == "__main__":
    print(Path(sys.argv[2]) / pack(Path(sys.argv[1]), Path(sys.argv[2])))

"""Runs clang-tidy on each unit of a build folder, passing over those that were clean and have not changed since."""

import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Boost 1.74 casts out-of-range values to enumerations, and GCC knows warnings that Clang does not. GCC 12's
# std::stable_sort calls a deprecated function; the compiler still reports any that our own code calls.
TIDY = ["clang-tidy-19", "--quiet", f"--config-file={ROOT / '.clang-tidy'}",
        f"--header-filter=^{ROOT}/(app|core|python|tests|ui)/",
        "--extra-arg=-Wno-enum-constexpr-conversion", "--extra-arg=-Wno-unknown-warning-option",
        "--extra-arg=-Wno-deprecated-declarations"]


def fingerprint(entry: dict[str, str]) -> str:
    """Covers the checks, the flags, and every line that the unit includes, comments too."""
    words = shlex.split(entry["command"])
    output = words.index("-o")
    text = subprocess.run(words[:output] + words[output + 2:] + ["-E", "-C", "-dD"], cwd=entry["directory"],
                          capture_output=True, check=False).stdout
    return hashlib.sha256(repr(TIDY + words).encode() + (ROOT / ".clang-tidy").read_bytes() + text).hexdigest()


def is_clean(build: Path, entry: dict[str, str]) -> bool:
    stamp = build / "clean" / fingerprint(entry)
    if stamp.exists():
        return True
    result = subprocess.run(TIDY + ["-p", str(build), entry["file"]], capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout + result.stderr, flush=True)
        return False
    stamp.touch()
    return True


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    (build / "clean").mkdir(exist_ok=True)
    entries = [entry for entry in json.loads((build / "compile_commands.json").read_text())
               if "_resources_" not in entry["command"]]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        clean = list(pool.map(lambda entry: is_clean(build, entry), entries))
    print(f"clang-tidy: {sum(clean)} of {len(clean)} units are clean.")
    return 0 if clean and all(clean) else 1


if __name__ == "__main__":
    sys.exit(main())

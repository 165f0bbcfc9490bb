import os
import subprocess
import sys

import pytest
from support import BUILD, ROOT


def output_of(*words, folder):
    bare = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return subprocess.run(words, cwd=folder, env=bare, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my work")
    wheel = output_of(sys.executable, ROOT / "python/wheel_maker.py", BUILD, folder, folder=folder).strip()
    output_of(sys.executable, "-m", "venv", "--system-site-packages", "env", folder=folder)
    output_of("env/bin/python", "-m", "pip", "install", "--no-index", "--force-reinstall", "--no-deps", wheel,
              folder=folder)
    return folder / "env/bin/python"


@pytest.mark.parametrize("example, says", [
    ("two_futures", "covert: arrived"), ("own_mind", "walker lies low until the patrol has gone."), ("sweep", "90.0")])
def test_an_example_runs_from_the_wheel(python, tmp_path, example, says):
    assert says in output_of(python, ROOT / f"examples/python/{example}.py", ROOT / "maps", folder=tmp_path)


def test_it_loads_no_qt_and_has_its_types(python, tmp_path):
    loaded = output_of(python, "-c", "import defilade; print(open('/proc/self/maps').read())", folder=tmp_path)
    assert "libgdal" in loaded and "libQt" not in loaded
    assert len(list(python.parent.parent.glob("lib/*/site-packages/defilade/*.pyi"))) > 0

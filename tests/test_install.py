"""The launcher, and the versions that it installs."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]


def test_the_constraints_pin_every_library_within_its_bounds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = (ROOT / "constraints.txt").read_text().splitlines()
    pins = [Requirement(line) for line in lines if line[0] != "#"]
    groups = project["dependencies"], *project["optional-dependencies"].values()
    for wanted in (Requirement(line) for group in groups for line in group):
        name = canonicalize_name(wanted.name)
        versions = [str(pin.specifier)[2:] for pin in pins if pin.name == name]
        assert any(wanted.specifier.filter(versions)), f"Run scripts/pin, for {wanted}"


@pytest.mark.skipif(sys.platform == "win32", reason="scripts/wine tries run.cmd")
@pytest.mark.parametrize(
    ("pretence", "words"),
    [
        ("sys.maxsize = 2**31 - 1", "install the 64-bit Raspberry Pi OS"),
        ("sys.version_info = (3, 9, 6)", "needs Python 3.11 or newer"),
        (
            "sys.version_info, sys.platform = (3, 14), 'darwin'; platform.machine = lambda: 'x86_64'",  # noqa: E501
            "on an Intel Mac at most 3.13",
        ),
    ],
)
def test_a_python_without_wheels_gets_a_sentence_before_any_install(tmp_path, pretence, words):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (tmp_path / "sitecustomize.py").write_text(f"import platform, subprocess, sys; {pretence}")
    done = subprocess.run(
        [sys.executable, tmp_path / "scripts/launch.py"],
        env=os.environ | {"PYTHONPATH": str(tmp_path), "PATH": ""},
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr.count("\n"), words in done.stderr) == (1, 1, True)
    assert not (tmp_path / ".venv").exists()

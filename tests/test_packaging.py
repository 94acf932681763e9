"""The package needs nothing but Python, however it is installed."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from .helpers import ROOT, python

USE_EVERYTHING = """
import importlib, pathlib, sys, reference_sgb
root = pathlib.Path(reference_sgb.__file__).parent
for path in root.rglob("*.py"):
    parts = path.relative_to(root.parent).with_suffix("").parts
    if not {"canvas", "plots", "report"} & set(parts):
        importlib.import_module(".".join(parts).removesuffix(".__init__"))
X, y = reference_sgb.load_diabetes()
model = reference_sgb.GradientBoostingRegressor(n_estimators=2).fit(X, y)
print(reference_sgb.audit(model, X, y).ok, "numpy" in sys.modules)
"""


@pytest.mark.parametrize("flags", [["-S"], []])
def test_only_the_standard_library_is_imported(flags):
    assert python(*flags, "-c", USE_EVERYTHING).stdout == "True False\n"


def test_a_report_without_matplotlib_says_so_before_reading_anything(tmp_path):
    result = python(
        "-S",
        "-m",
        "reference_sgb",
        "fit",
        "absent.csv",
        "--target",
        "y",
        "--report",
        tmp_path / "r.html",
    )
    assert (result.returncode, "[plot]" in result.stderr) == (2, True)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout(source, tmp_path):
    copy, target = tmp_path / "copy", tmp_path / "installed"
    shutil.copytree(
        ROOT / "reference_sgb", copy / "reference_sgb", ignore=shutil.ignore_patterns("__pycache__")
    )
    for name in "pyproject.toml", "README.md", "LICENSE":
        shutil.copy(ROOT / name, copy)
    if source == "wheel":
        python("-m", "build", "--wheel", copy, check=True)
        [requirement] = (copy / "dist").glob("*.whl")
    else:
        if not shutil.which("git"):
            pytest.skip("needs git")
        for step in (
            ["init"],
            ["add", "."],
            ["-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-m", "test"],
        ):
            subprocess.run(["git", *step], cwd=copy, check=True, capture_output=True)
        requirement = f"git+{copy.as_uri()}"
    python("-m", "pip", "install", "--target", target, requirement, check=True)
    assert (target / "reference_sgb" / "py.typed").exists()
    command = ["tutorials", "--json"] if source == "wheel" else ["explain", "--json"]
    script = [sys.executable, "-S", target / "bin" / "reference-sgb", *command]
    result = subprocess.run(
        script,
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(target)},
        capture_output=True,
        check=True,
    )
    assert json.loads(result.stdout)

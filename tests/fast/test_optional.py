"""The package works, with the same results, if this folder is deleted."""

import shutil
import subprocess
import sys
from pathlib import Path

import reference_sgb

PROGRAM = """
import sys
from reference_sgb import GradientBoostingRegressor, load_diabetes
X, y = load_diabetes()
print(GradientBoostingRegressor(n_estimators=3).fit(X, y).predict(X))
print(sorted({"reference_sgb.fast.search", "reference_sgb.fast.prediction"} & set(sys.modules)))
"""


def test_deleting_the_folder_changes_no_prediction(tmp_path):
    package = Path(reference_sgb.__file__).parent
    shutil.copytree(package, tmp_path / package.name, ignore=shutil.ignore_patterns("fast"))
    (whole, used), (cut, unused) = (
        subprocess.check_output([sys.executable, "-S", "-c", PROGRAM], cwd=folder).splitlines()
        for folder in (package.parent, tmp_path)
    )
    assert whole == cut
    assert used.count(b"fast") == 2 and unused == b"[]"

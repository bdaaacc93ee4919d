"""Check that the wheel, installed in a new environment, works in an empty folder."""

import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

ROOT = Path(__file__).resolve().parents[1]
FEW = ["-p", "n_resamples", "9"]  # this checks the packaging; `make book` checks the science


def check(folder: Path) -> None:
    def run(*command: str | Path) -> None:
        subprocess.run(command, cwd=folder / "empty", check=True)

    (folder / "empty").mkdir()
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, ROOT)
    (wheel,) = folder.glob("*.whl")
    packed = {Path(name).name for name in ZipFile(wheel).namelist() if "/notebooks/" in name}
    if missing := {file.name for file in ROOT.glob("notebooks/*.yml")} - packed:
        sys.exit(f"The wheel lacks the wording in {', '.join(missing)}")
    venv.create(folder / "venv", with_pip=True)
    scripts = Path(sysconfig.get_path("scripts", "venv", {"base": folder / "venv"}))
    install = [scripts / "python", "-m", "pip", "install", "-qc", ROOT / "constraints.txt"]
    tnull = scripts / "tnull"

    # Without the book's extra, as on Colab.
    run(*install, wheel)
    run(tnull, "describe", "rfc")
    run(tnull, "randomize", "rfc", "--samples", "1", "--out", "samples")

    run(*install, f"{wheel}[book]")
    run(tnull, "course", "--out", "course")
    run(tnull, "build", "trend", *FEW)
    nodes = ROOT / "data" / "rfc" / "nodes.csv.gz"
    run(tnull, "report", "samples/sample_001.csv", "--nodes", nodes, "--out", "report", *FEW)
    for page in ["_build/html/notebooks/degree_correlations.html", "report/html/index.html"]:
        if 'id="claim-' not in (folder / "empty" / page).read_text(encoding="utf-8"):
            sys.exit(f"{page} shows no verdict")


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        check(Path(name).resolve())
    print("The wheel works.")

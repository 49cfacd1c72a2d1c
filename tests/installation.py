"""Install as a stranger would. `make test-install` runs this; it downloads the dependencies."""

import os
import subprocess
import sys
import zipfile

import pytest


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_the_demo_runs_in_a_fresh_environment(route, tmp_path, pytestconfig):
    root = pytestconfig.rootpath
    package = f"git+{root.as_uri()}"
    if route == "wheel":
        subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", root], check=True)
        (package,) = tmp_path.glob("*.whl")
        held = set(zipfile.ZipFile(package).namelist())
        assert {
            "compete/py.typed",
            "compete/render/templates/report.html",
            "submissions/settings.json",
        } <= held
    subprocess.run([sys.executable, "-m", "venv", "fresh"], check=True)
    scripts = tmp_path / "fresh" / ("Scripts" if os.name == "nt" else "bin")
    pinned = ["--constraint", root / "constraints.txt"]
    subprocess.run([scripts / "pip", "install", "-q", "--no-compile", *pinned, package], check=True)

    (tmp_path / "submissions").mkdir()
    (tmp_path / "submissions" / "mine.csv").write_text("ID,Pred\n")
    spartan = {"PATH": os.defpath, "LC_ALL": "C", "HOME": str(tmp_path / "absent")}
    for command in ([scripts / "compete"], [scripts / "python", "-m", "compete"]):
        ran = subprocess.run([*command, "demo"], env=spartan, capture_output=True, text=True)
        assert ran.returncode == 0, ran.stderr
        assert "Official Brier score" in ran.stdout
    assert (tmp_path / "compete-demo" / "report.html").stat().st_size > 50_000
    assert not (tmp_path / "absent").exists()

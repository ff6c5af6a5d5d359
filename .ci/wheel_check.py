"""Builds the wheel, installs it read-only, and runs it away from the checkout: `make wheel-check`.

Dependencies come from the environment that runs this script.
"""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
REFERENCE = "A. Ng and B. Li. Parsing with rules. Journal of Parsing, 12(3):45-67, 1999.\n"


def build(folder: Path) -> Path:
    """From a copy, since setuptools would pack whatever an earlier build left in `build/`."""
    source = folder / "source"
    shutil.copytree(
        ROOT / "sgspen", source / "sgspen", ignore=shutil.ignore_patterns("__py*", ".*")
    )
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    subprocess.run(pip("wheel", "--no-deps", "--wheel-dir", folder, source), check=True)
    return next(folder.glob("*.whl"))


def pip(*arguments: str | Path) -> list[str | Path]:
    return [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments]


def install(wheel: Path, folder: Path) -> Path:
    """Returns the installed package's folder."""
    venv.create(folder, symlinks=True)
    subprocess.run(pip("--python", folder, "install", "--no-deps", wheel), check=True)
    (packages,) = folder.glob("lib/*/site-packages")
    # Python reads no .pth file in a folder that is added so, and that hides the editable sgspen.
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return packages / "sgspen"


def files(package: Path) -> set[Path]:
    paths = (path.relative_to(package) for path in package.rglob("*") if path.is_file())
    return {p for p in paths if not any(part.startswith((".", "__pycache__")) for part in p.parts)}


def check(folder: Path) -> None:
    package = install(build(folder), folder / "venv")
    if missing := files(ROOT / "sgspen") - files(package):
        sys.exit(f"the wheel lacks {', '.join(sorted(map(str, missing)))}")
    # Permissions don't bind root, but a file in its place keeps anyone from a cache folder.
    for cache in list(package.rglob("__pycache__")):
        shutil.rmtree(cache)
        cache.touch()
    environment = {
        k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "NUMBA_CACHE_DIR")
    }
    environment |= {"WANDB_MODE": "offline", "XDG_CACHE_HOME": str(package / "__pycache__")}
    environment.pop("SGSPEN_CACHE", None)

    def sgspen(*arguments: str | Path, **variables: str) -> subprocess.CompletedProcess[str]:
        done = subprocess.run(
            [folder / "venv/bin/sgspen", *arguments],
            input=REFERENCE,
            capture_output=True,
            text=True,
            cwd=folder,
            env=environment | variables,
        )
        if done.returncode:
            sys.exit(f"sgspen {arguments[0]} failed:\n{done.stderr}")
        return done

    # A user's cache folder is enough to compile only once.
    first, second = (
        sgspen("parse", "--format=jsonl", XDG_CACHE_HOME=str(folder / "cache")) for _ in range(2)
    )
    assert json.loads(first.stdout)["spans"][0]["label"] == "author"
    assert "compiling" in first.stderr
    assert (second.stdout, second.stderr) == (first.stdout, "")

    # All works with no such folder too.
    sgspen("init", "task")
    sgspen("fit", "--config=task/config.yaml", "--trainer.max_steps=5")
    (model,) = folder.glob("**/runs/*/model")
    assert json.loads(sgspen("parse", "--format=jsonl", "--model", model).stdout)["spans"]
    print("The wheel's parse, init and fit work")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        check(Path(scratch))

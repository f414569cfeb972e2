"""Says which dependencies have no wheel for a system. It fails if that is one that we support."""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from packaging import tags
from packaging.markers import Marker
from packaging.utils import parse_wheel_filename

PROJECT = Path(__file__).parents[1] / "pyproject.toml"
EXTRAS = ("cluster", "pdf", "render", "warc")
PYTHONS = [(3, 11), (3, 12), (3, 13), (3, 14)]
NEXT_PYTHON = (3, 15)


def glibc(machine):
    """Version 2.28, as on RHEL 8."""
    older = ("manylinux1", "manylinux2010", "manylinux2014")
    return [f"{name}_{machine}" for name in (*older, *(f"manylinux_2_{n}" for n in range(5, 29)))]


SUPPORTED = {
    "Linux x86-64": ("linux", glibc("x86_64")),
    "Linux ARM": ("linux", glibc("aarch64")),
    "macOS 14, Apple silicon": ("darwin", list(tags.mac_platforms((14, 0), "arm64"))),
    "Windows x86-64": ("win32", ["win_amd64"]),
}
OTHERS = {
    "macOS 14, Intel": ("darwin", list(tags.mac_platforms((14, 0), "x86_64"))),
    "Windows ARM": ("win32", ["win_arm64"]),
    "Alpine Linux x86-64": ("linux", ["musllinux_1_1_x86_64", "musllinux_1_2_x86_64"]),
}


def resolve():
    """The newest version of each package that any system needs, with all its wheels."""
    with tempfile.TemporaryDirectory() as folder:
        lock = Path(folder, "pylock.toml")
        command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--universal"]
        command += [f"--extra={name}" for name in EXTRAS]
        subprocess.run([*command, "--system-certs", "--output-file", lock, PROJECT], check=True)
        return tomllib.loads(lock.read_text(encoding="utf-8"))["packages"]


def without_wheel(packages, python, system, platforms):
    usable = {
        *tags.cpython_tags(python, ["cp{}{}".format(*python)], platforms),
        *tags.compatible_tags(python, None, platforms),
    }
    environment = {"sys_platform": system, "python_full_version": "{}.{}.0".format(*python)}
    for package in packages:
        is_needed = "marker" not in package or Marker(package["marker"]).evaluate(environment)
        names = [wheel["url"].rpartition("/")[2] for wheel in package.get("wheels", ())]
        if is_needed and all(usable.isdisjoint(parse_wheel_filename(name)[3]) for name in names):
            yield package["name"]


def main():
    packages, has_gap = resolve(), False
    for name, (system, platforms) in (SUPPORTED | OTHERS).items():
        for python in (*PYTHONS, NEXT_PYTHON):
            missing = ", ".join(without_wheel(packages, python, system, platforms))
            has_gap |= bool(missing) and name in SUPPORTED and python in PYTHONS
            verdict = f"no wheel of {missing}" if missing else "all there"
            print(f"{name}, Python {python[0]}.{python[1]}: {verdict}")
    return has_gap


if __name__ == "__main__":
    sys.exit(main())

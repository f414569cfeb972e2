"""The scheduler's simulations on all their seeds, of which `make test` runs a quarter."""

import os
import subprocess
import sys


def main():
    tests = [sys.executable, "-m", "pytest", "--quiet", "--numprocesses", "auto", "tests/schedule"]
    subprocess.run(tests, env=os.environ | {"SITEWALK_ALL_SEEDS": "1"}, check=True)

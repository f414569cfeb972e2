"""`python -m bench.fuzz [SECONDS] [TARGET...]`: each target for that long, or all of them."""

import pkgutil
import subprocess
import sys
from importlib import import_module

import atheris

import bench.fuzz


def all_targets():
    names = [each.name for each in pkgutil.iter_modules(bench.fuzz.__path__)]
    modules = [import_module(f"bench.fuzz.{name}") for name in names if name != "__main__"]
    return {target.__name__: target for module in modules for target in module.TARGETS}


def main(seconds="60", *names):
    if len(names) == 1:
        with atheris.instrument_imports(include=["sitewalk"]):
            target = all_targets()[names[0]]
        atheris.Setup([sys.argv[0], f"-max_total_time={seconds}", "-timeout=10", "-seed=1"], target)
        atheris.Fuzz()
    # libFuzzer ends its process, so each target gets one of its own.
    for name in names or all_targets():
        subprocess.run([sys.executable, "-m", "bench.fuzz", seconds, name], check=True)


main(*sys.argv[1:])

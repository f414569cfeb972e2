"""Fetches the real sites and the peers into `.bench/`. It is the only step that needs a network."""

import shutil
import subprocess
import sys

from bench.harness import SCRIPTS, SITES, WORK
from bench.replay import PYWB, PYWB_VERSION
from bench.single_page import building
from bench.tracing import SDISTS, sdist

PROGRAMS = {
    "nginx": "nginx-light",
    "wget": "wget",
    "wget2": "wget2",
    "npm": "npm",
    "ip": "iproute2",
}
SPIDER_RS = ["@spider-rs/spider-rs@0.0.157", "@spider-rs/spider-rs-linux-x64-gnu@0.0.157"]


APPLICATIONS = [
    *("dokuwiki", "mediawiki", "wordpress", "wordpress-theme-twentytwentyone", "mariadb-server"),
    *("php-cli", "php-gd", "php-intl", "php-mbstring", "php-mysql", "php-sqlite3", "php-xml"),
]


def _is_installed(package):
    status = subprocess.run(
        ["dpkg-query", "-W", "-f=${db:Status-Status}", package], capture_output=True
    )
    return status.stdout == b"installed"


def _unpack(package, folder):
    subprocess.run(["apt-get", "download", package], cwd=WORK, check=True)
    (archive,) = WORK.glob(f"{package}_*.deb")
    subprocess.run(["dpkg-deb", "-x", archive, folder], check=True)
    archive.unlink()


def main():
    if missing := [package for name, package in PROGRAMS.items() if not shutil.which(name)]:
        sys.exit(f"The benchmarks need Debian and: apt-get install {' '.join(missing)}")
    if {"apps", "extract", "text", "mirror", "replay"} & set(sys.argv[1:] or ["apps"]) and not all(
        map(_is_installed, APPLICATIONS)
    ):
        install = f"apt-get install --no-install-recommends {' '.join(APPLICATIONS)}"
        sys.exit(f"`apps`, `extract`, `text`, `mirror` and `replay` need: {install}")
    WORK.mkdir(exist_ok=True)
    for site in SITES.values():
        if not site.folder.exists():
            _unpack(site.package, WORK / "sites")
    for name in ("jquery", "underscore"):
        if not (SCRIPTS / "usr/share/javascript" / name).exists():
            _unpack(f"libjs-{name}", SCRIPTS)
    for name, version in SDISTS.items():
        if not (folder := sdist(name)).exists():
            download = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
            download += ["--no-binary", name, "--dest", folder.parent, f"{name}=={version}"]
            subprocess.run(download, check=True)
            subprocess.run(["tar", "-xf", f"{folder}.tar.gz"], cwd=folder.parent, check=True)
    if "replay" in (sys.argv[1:] or ["replay"]) and not (PYWB / "bin/wayback").exists():
        # It pins old libraries, so it gets an environment of its own.
        subprocess.run([sys.executable, "-m", "venv", PYWB], check=True)
        install = [PYWB / "bin/pip", "install", "--quiet", f"pywb=={PYWB_VERSION}"]
        subprocess.run(install, check=True)
    if "single_page" in (sys.argv[1:] or ["single_page"]):
        building.build()
    if not (WORK / "node_modules/@spider-rs").exists():
        subprocess.run(["npm", "install", "--silent", "--prefix", WORK, *SPIDER_RS], check=True)


if __name__ == "__main__":
    main()

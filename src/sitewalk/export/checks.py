"""Refuses an export that cannot be written, before any crawl."""

from pathlib import Path

from sitewalk.errors import InputError, missing_extra
from sitewalk.files.outputs import check_output_folder, check_outputs
from sitewalk.settings import EXPORTS

_FOLDER_EXPORTS = ("html", "markdown", "llms-txt", "mirror")


def check_export(kind: str, path: Path, *, has_selectors: bool = False) -> None:
    if kind not in EXPORTS:
        raise InputError(f"The kinds of export are {', '.join(EXPORTS)}; not {kind!r}.")
    if has_selectors and kind not in ("markdown", "llms-txt"):
        raise InputError(f"--keep and --drop are for markdown and llms-txt, not for {kind}.")
    if kind not in _FOLDER_EXPORTS:
        check_outputs(path)
    elif path.is_file():
        raise InputError(f"--to {kind} writes a folder, and {path} is a file.")
    else:
        check_output_folder(path)
    if kind == "llms-txt" and path.suffix.lower() == ".txt" and not path.is_dir():
        raise InputError(
            "--to llms-txt writes llms.txt and llms-full.txt. Give -o their folder, such as `.`."
        )
    if kind == "llms-txt" and path.is_dir():  # or one is replaced before the other is refused
        check_outputs(path / "llms.txt", path / "llms-full.txt")
    if kind == "mirror":
        from sitewalk.export.mirror.folder import Folder

        Folder(path).check_entry()
    if kind == "warc":
        _require_warcio()


def _require_warcio() -> None:
    try:
        import warcio  # noqa: F401
    except ImportError:
        raise missing_extra("--to warc", "warc") from None

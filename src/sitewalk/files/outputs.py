"""The one place where an output is opened. It appears whole or not at all, and costs no file."""

import io
import os
import re
import stat
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TextIO

from sitewalk.errors import InputError
from sitewalk.files.inputs import is_input
from sitewalk.files.paths import StrPath
from sitewalk.store.header import is_crawl_file

_DESCRIPTOR = re.compile(r"/(?:dev|proc/self)/fd/([0-9]+)")
_SIDE_FILE = re.compile(r"(.+)-(?:wal|shm|lock|journal)")
_PAUSES = (0.05, 0.2, 0.75)  # seconds


def check_outputs(*paths: StrPath | None) -> None:
    """Refuse, before any work is done, what `open_output` would refuse after it."""
    files = [Path(path) for path in paths if path]
    for file in files:
        _check_replaceable(file)
        _check_place(file)
    check_distinct(*files)


def check_crawl_output(path: StrPath) -> None:
    """As `check_outputs`, for the one output that may be a crawl file already."""
    file = Path(path)
    if is_stream(file):
        raise InputError(f"A crawl needs a file of its own, and {file} is a pipe or a device.")
    _check_not_in_use(file)
    _check_place(file)


def check_output_folder(path: StrPath) -> None:
    """The folder need not exist yet."""
    folder = Path(path)
    if folder.parts[:1] in (("http:",), ("https:",)):
        raise InputError(f"Cannot write in {folder}: it is a URL, and not a folder.")
    nearest = next(each for each in (folder, *folder.absolute().parents) if os.path.lexists(each))
    if not nearest.is_dir():
        raise InputError(f"Cannot write in {folder}: {nearest} is a file, and not a folder.")
    _try_writing_in(nearest, f"in {folder}")


def check_distinct(*paths: StrPath | None) -> None:
    seen = set()
    for file in (Path(path) for path in paths if path and not is_stream(path)):
        if file.resolve() in seen:
            raise InputError(f"One output would write over another: both are {file}.")
        seen.add(file.resolve())


def is_stream(path: StrPath) -> bool:
    """A pipe, a device or an open descriptor, which is written into and never replaced."""
    file = Path(path)
    is_special = file.exists() and not (file.is_file() or file.is_dir())
    return is_special or _descriptor(file) is not None


def is_terminal(path: StrPath) -> bool:
    if not Path(path).is_char_device():
        return False
    with Path(path).open("wb", buffering=0) as device:
        return device.isatty()


@contextmanager
def open_output(path: StrPath) -> Iterator[BinaryIO]:
    file = Path(path)
    _check_replaceable(file)
    descriptor = _descriptor(file)
    if descriptor == 1 and hasattr(sys.stdout, "buffer"):
        sys.stdout.flush()
        yield sys.stdout.buffer
        sys.stdout.flush()
    elif descriptor is not None:
        with open(descriptor, "wb", closefd=False) as stream:
            yield stream
    elif is_stream(file):
        with file.open("wb") as stream:
            yield stream
    else:
        with draft_for(file) as draft, draft.open("wb") as stream:
            yield stream


@contextmanager
def open_text_output(path: StrPath) -> Iterator[TextIO]:
    with open_output(path) as stream:
        text = io.TextIOWrapper(stream, encoding="utf-8", errors="replace", newline="")
        try:
            yield text
        finally:
            text.detach()  # it flushes, and leaves the closing to `open_output`


def write_bytes(path: StrPath, content: bytes) -> None:
    with open_output(path) as stream:
        stream.write(content)


def write_lines(path: StrPath, lines: Iterable[str]) -> None:
    with open_text_output(path) as stream:
        stream.writelines(f"{line}\n" for line in lines)


@contextmanager
def draft_for(path: Path) -> Iterator[Path]:
    """An empty file, which takes the place, mode and owner of `path` if the block succeeds."""
    _check_permitted(path)
    target = path.resolve()
    draft = _draft_in(target.parent)
    old = target.stat() if target.exists() else None
    try:
        draft.touch(0o600 if old else 0o666)  # what is private stays so meanwhile
        yield draft
        if old:
            if sys.platform != "win32":
                with suppress(OSError):  # only root may give a file away
                    os.chown(draft, old.st_uid, old.st_gid)
            draft.chmod(stat.S_IMODE(old.st_mode))
        _put_in_place(draft, target)
    except OSError as error:
        if error.filename == str(draft):
            error.filename = str(path)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()


def _draft_in(folder: Path) -> Path:
    return folder / f".{os.urandom(6).hex()}.draft"


def _put_in_place(draft: Path, target: Path) -> None:
    """Windows replaces no open file, and a virus scanner opens each new one for a moment."""
    for pause in _PAUSES if sys.platform == "win32" else ():
        with suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(pause)
    try:
        draft.replace(target)
    except PermissionError:
        if sys.platform != "win32":
            raise
        raise _open_elsewhere(target) from None


def _check_closed(file: Path) -> None:
    """On Windows, Excel lets nobody else write a file that it shows."""
    if sys.platform == "win32" and file.is_file():
        try:
            file.open("ab").close()
        except PermissionError:
            raise _open_elsewhere(file) from None


def _open_elsewhere(file: Path) -> InputError:
    return InputError(
        f"Cannot write {file}: another program has it open, or you may not change it. "
        "Close it there, or choose another name."
    )


def _check_replaceable(file: Path) -> None:
    if is_crawl_file(file):
        raise InputError(f"Will not write over {file}: it holds a crawl. Choose another name.")
    _check_not_in_use(file)


def _check_not_in_use(file: Path) -> None:
    if (side_file := _SIDE_FILE.fullmatch(str(file))) and is_crawl_file(Path(side_file[1])):
        raise InputError(f"Will not write over {file}: {side_file[1]} needs that name.")
    if file.is_file() and is_input(file):
        raise InputError(f"Will not write over {file}: it is being read. Choose another name.")


def _check_place(file: Path) -> None:
    _check_permitted(file)
    _check_closed(file)
    if not is_stream(file):
        _try_writing_in(file.resolve().parent, str(file))


def _check_permitted(file: Path) -> None:
    if file.is_dir():
        raise InputError(f"{file} is a folder. Give the name of a file.")
    if not file.parent.is_dir():
        raise InputError(f"Cannot write {file}: there is no folder {file.parent}.")
    try:
        file.stat()  # `exists` may hide that a name is too long, or not allowed
    except FileNotFoundError:
        return
    except OSError as error:
        raise InputError(f"Cannot write {file}: {error.strerror}.") from None
    if _descriptor(file) is None and not os.access(file, os.W_OK):
        raise InputError(f"Cannot write {file}: it is read-only.")


def _try_writing_in(folder: Path, output: str) -> None:
    """Not with `tempfile`, which on Windows keeps trying in a folder that is closed to us."""
    draft = _draft_in(folder)
    try:
        draft.touch()
        draft.unlink()
    except OSError as error:
        raise InputError(f"Cannot write {output}: {error.strerror}.") from None


def _descriptor(file: Path) -> int | None:
    """The open descriptor that `file` names, as `/dev/stdout` does even when that is a file."""
    if not file.exists():
        return None
    if numbered := _DESCRIPTOR.fullmatch(file.as_posix()):
        return int(numbered[1])
    for descriptor in (1, 2) if file.is_symlink() else ():
        with suppress(OSError):
            if os.path.samestat(file.stat(), os.fstat(descriptor)):
                return descriptor
    return None

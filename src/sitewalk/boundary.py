"""The edge of the public API, where whatever goes wrong becomes a `SitewalkError`.

Such an error is still of its first class too, so a program's `except FileNotFoundError` holds.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial, wraps
from typing import Any, TypeVar, cast

from sitewalk.arguments import wrong_argument
from sitewalk.errors import CrawlFileError, InputError, SitewalkError, os_message
from sitewalk.records import Rows
from sitewalk.store.header import DatabaseError

_Public = TypeVar("_Public", bound=Callable[..., Any])
_Callback = TypeVar("_Callback", bound=Callable[..., None] | None)
_FROM_CALLBACK = "_sitewalk_callback"


def raises_only_ours(public: _Public) -> _Public:
    """For a function, or for each public method and property of a class."""
    if not isinstance(public, type):
        return cast("_Public", _guarded(public))
    for name, member in list(vars(public).items()):
        if isinstance(member, property) and member.fget:
            setattr(public, name, property(_guarded(member.fget)))
        elif isinstance(member, classmethod):
            setattr(public, name, classmethod(_guarded(member.__func__)))
        elif callable(member) and (name in ("__init__", "__iter__") or name[0] != "_"):
            setattr(public, name, _guarded(member))
    return public


def with_its_own_errors(callback: _Callback) -> _Callback:
    """What a program's callback raises reaches the program as it is."""

    def call(*arguments: Any) -> None:
        try:
            cast("Callable[..., None]", callback)(*arguments)
        except Exception as error:
            vars(error)[_FROM_CALLBACK] = True
            raise

    return cast("_Callback", call) if callable(callback) else callback


class _Rereadable:
    """Each further reading asks again, so that no row is held."""

    def __init__(self, first: Iterable[Any], ask_again: Callable[[], Iterable[Any]]) -> None:
        self._unread = [iter(first)]
        self._ask_again = ask_again

    def __iter__(self) -> Iterator[Any]:
        return self._unread.pop() if self._unread else iter(self._ask_again())

    def __next__(self) -> Any:
        return next(self._unread[0] if self._unread else iter(()))


def _guarded(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def guarded(*arguments: Any, **keywords: Any) -> Any:
        call = partial(function, *arguments, **keywords)
        with _translating(call):
            result = call()
        if isinstance(result, Rows) and not isinstance(result.records, list):
            ask_again = partial(guarded, *arguments, **keywords)
            return Rows(result.columns, _Rereadable(_each(result.records, call), ask_again))
        return _each(result, call) if isinstance(result, Iterator) else result

    return guarded


def _each(records: Iterable[Any], call: "partial[Any]") -> Iterator[Any]:
    with _translating(call):
        yield from records


@contextmanager
def _translating(call: "partial[Any]") -> Iterator[None]:
    try:
        yield
    except Exception as error:
        is_foreign = not isinstance(error, SitewalkError) and _FROM_CALLBACK not in vars(error)
        if is_foreign and (ours := _translated(error, call)):
            raise ours from error
        raise


def _translated(error: Exception, call: "partial[Any]") -> Exception | None:
    """None for what it cannot explain, which is a fault of ours."""
    if isinstance(error, DatabaseError):
        return _also(CrawlFileError, error, f"The crawl file cannot be used: {error}")
    if isinstance(error, OSError):
        ours = _also(InputError if error.filename else SitewalkError, error, os_message(error))
        for name in ("errno", "strerror", "filename"):
            setattr(ours, name, getattr(error, name))
        return ours
    complaint = wrong_argument(call)
    return _also(InputError, error, complaint) if complaint else None


def _also(ours: type[SitewalkError], error: Exception, message: str) -> Exception:
    """An error of both classes."""
    if isinstance(error, ValueError):  # as every InputError is
        return InputError(message)
    members = {
        "__init__": BaseException.__init__,
        "__str__": BaseException.__str__,
        "__reduce__": lambda _: (ours, (message,)),
    }
    both: type[Exception] = type(ours.__name__, (type(error), ours), members)
    return both(message)

"""Exceptions are for a job that cannot be done. What became of one URL is a value instead."""

from sitewalk.text import without_passwords


class SitewalkError(Exception):
    """The job could not be done. The message names the cause and, if there is one, the remedy."""

    def __init__(self, *arguments: object) -> None:
        # A message may quote a file's name, and the user may have given a URL there.
        super().__init__(*(without_passwords(a) if isinstance(a, str) else a for a in arguments))


class InputError(SitewalkError, ValueError):
    """A URL, option, query or file that the user gave cannot be used."""


class CrawlFileError(SitewalkError):
    """A crawl file cannot be read or written."""


class CrawlError(SitewalkError):
    """A crawl could not start or go on, or no start URL gave a page."""


def missing_extra(feature: str, extra: str) -> SitewalkError:
    return SitewalkError(
        f"{feature} needs the [{extra}] extra. "
        f'In sitewalk\'s source folder, run: python -m pip install ".[{extra}]"'
    )


def os_message(error: OSError) -> str:
    if error.filename:
        return f"{without_passwords(str(error.filename))}: {error.strerror}."
    return f"{error.strerror or error}."

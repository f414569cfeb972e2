"""The manners record: what each run asked of each host, made from the stored requests."""

from sitewalk.report.manners.record import Manners, manners

__all__ = ["Manners", "manners"]

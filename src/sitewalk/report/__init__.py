"""The report: one HTML file that holds its data, its styles and its viewer."""

from sitewalk.report.writing import Criteria, write_edges_report, write_report

__all__ = ["Criteria", "write_edges_report", "write_report"]

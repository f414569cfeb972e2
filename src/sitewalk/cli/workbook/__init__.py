"""Records as an Excel workbook. It is imported only when one is asked for."""

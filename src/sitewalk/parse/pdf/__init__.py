"""The text of PDFs. Only `document.py` needs PDFium, and only a worker process imports it."""

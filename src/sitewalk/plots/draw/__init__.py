"""Draws a planned chart. Only this package imports matplotlib at its top."""

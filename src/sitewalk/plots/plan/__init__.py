"""Decides what a chart of some records shows. Nothing here draws."""

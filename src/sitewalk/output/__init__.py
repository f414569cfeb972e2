"""Turns records into text, pictures and files."""

"""Frozen values that every layer shares: URLs, settings, outcomes, records and errors."""

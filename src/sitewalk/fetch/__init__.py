"""The one HTTP transport, and the worker that turns a permit into an outcome."""

"""The scheduler: what to request and when. It does no I/O, and time is an argument."""

"""The `sitewalk` command. Each command imports what it needs only when it runs."""

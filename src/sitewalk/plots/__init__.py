"""Pictures of link counts and of tables."""

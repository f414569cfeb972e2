"""Pure decisions, each with its reason: robots.txt, scope, pace and traps."""

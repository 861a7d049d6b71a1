"""Real processes, terminals and networks, for the tests and the measuring scripts."""

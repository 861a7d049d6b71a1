"""All that one host holds: the people, their tables, the league and a tournament. No sockets."""

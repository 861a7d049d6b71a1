"""One table: its seats, its bots and its match. It knows no socket."""

"""One table: its match, its bots and what each of its people is sent. It knows no socket."""

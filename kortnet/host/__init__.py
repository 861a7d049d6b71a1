"""The table's side: accepting guests, putting their commands in order, and running the match."""

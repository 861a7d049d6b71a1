"""Messages, framing and diffs: bytes in, values out, and no sockets."""

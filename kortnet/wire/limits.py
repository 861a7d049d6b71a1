"""The protocol's version, and the limits that both sides must know."""

VERSION = 1
OLDEST_VERSION = 1  # that this program still speaks

MAX_CLIENT_FRAME = 2048
MAX_HOST_FRAME = 65_535
MAX_PARCEL = 2000
MAX_DEPTH = 12
MAX_ITEMS = 512  # in one array or map
MAX_CHAT = 400
MAX_CHAT_LINES, MAX_CHAT_BYTES = 100, 16_000  # of its history
MAX_PEOPLE = 64
MAX_IN_FLIGHT = 32  # commands that a client has sent and not had answered

PING_SECONDS = 1.0
SILENCE_SECONDS = 4.5

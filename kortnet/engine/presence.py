"""Who is here: one value for someone's presence and one for their intent, and all their changes.

    here ── link lost ──→ dropped ── patience ──→ away ─── long ──→ gone
     │ └─── table resumed ──→ expected ── patience ──→ unseen ── long ──┘
     └───── leaves or is removed ──→ left

Joining leads back to `here` from anywhere. `elsewhere` is no person, but their name on a seat that
they have left for another table. A change that a value does not list leaves it as it is.

Dealing, drawing, stand-ins, leading and credit read these two values, and keep no copy of them.
"""

from typing import Literal

Presence = Literal["here", "dropped", "away", "expected", "unseen", "gone", "left", "elsewhere"]
# A visitor watches a full table without queueing for it, but plays wherever there is a seat.
Intent = Literal["play", "break", "visit", "watch"]

LinkChange = Literal["join", "lose", "leave", "pardon", "patience", "long", "resume", "takeover"]
Wish = Literal["sit", "watch", "break", "back", "visit", "find a seat"]

PATIENCE_SECONDS = 30
LONG_SECONDS = 300  # more than a phone in a pocket: they may have gone to bed

PRESENCE: dict[Presence, dict[LinkChange, Presence]] = {
    "here": {"lose": "dropped", "leave": "left", "resume": "expected", "takeover": "dropped"},
    "dropped": {"join": "here", "leave": "left", "patience": "away", "resume": "expected"},
    "away": {"join": "here", "leave": "left", "long": "gone", "resume": "expected"},
    "expected": {"join": "here", "leave": "left", "patience": "unseen"},
    "unseen": {"join": "here", "leave": "left", "long": "gone"},
    "gone": {"join": "here", "leave": "left"},
    "left": {"join": "here", "pardon": "away"},
    "elsewhere": {},
}
INTENT: dict[Intent, dict[Wish, Intent]] = {
    "play": {"watch": "watch", "break": "break", "visit": "visit"},
    "break": {"sit": "play", "watch": "watch", "back": "play"},
    "visit": {"sit": "play", "watch": "watch", "find a seat": "play"},
    "watch": {"sit": "play", "break": "break"},
}

DEALT_IN: tuple[Presence, ...] = ("here", "dropped", "away")
KEEPS_THE_LEAD: tuple[Presence, ...] = ("here", "dropped", "expected")
HAS_GONE_HOME: tuple[Presence, ...] = ("gone", "left")

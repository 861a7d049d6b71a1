"""Small random changes to bytes and to decoded values."""

from random import Random
from typing import Any

ODD_VALUES: list[Any] = [
    *(None, True, False, 0, 1, 3, 9, -1, 10**6, 2**63 - 1, 1.5, 1e308, "", "7h", "8s", "Ada"),
    *("games", "vandatta", "playing", "round_over", "match_over", "lobby", "signs", "{0}\x1b"),
    *([], {}, [0], [9], [[]], ["7h"] * 5, [None] * 4, "x" * 900),
]


def mutated_bytes(data: bytes, chance: Random) -> bytes:
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(data) + 1)
        filler = chance.choice([b"", chance.randbytes(1), b"\xdc\xff\xff" * 50, b"\x91" * 1500])
        data = data[:at] + filler + data[at + chance.randrange(3) :]
    return data


def mutated_value(value: Any, chance: Random) -> Any:
    """One part changed or removed, at any depth."""
    if not (isinstance(value, list | dict) and value) or chance.random() < 0.1:
        return chance.choice(ODD_VALUES)
    copy: Any = value.copy()
    key = chance.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    if chance.random() < 0.1:
        del copy[key]
    else:
        copy[key] = mutated_value(copy[key], chance)
    return copy

"""Beside their own frames, peers that draw a screen are given what everyone sees, ready made."""

from kortnet.wire.diff import patched
from support.party import party


def test_what_everyone_is_sent_leads_from_the_last_public_view_to_this_one():
    top, [ada, _] = party("vandatta", 2)
    television, seen = top.join("TV", watch=True), []
    ada.do("start")
    television.send = lambda frames, public: seen.append((frames, public))
    ada.do("lock", ada.board.safe_move())
    (_, before), (frames, after) = seen
    assert (after.source, after.serial) == (before.source, before.serial + 1)
    assert (after.frames, after.board) == (frames, top.table.board)
    assert patched(before.table | before.board, after.update.set) == after.table | after.board
    assert after.update.ev == ada.events[-1:]

"""Nobody hears of a change before the disk has it, and each hears everything in its order."""

import pytest

from kortnet.engine.actions import Lock, Look
from kortnet.engine.game import Arrival
from kortnet.engine.news import Unmerged
from kortnet.engine.refusals import Refusal
from kortnet.room.gate import Gate
from kortnet.store import archive
from kortnet.store.access import Access
from kortnet.store.recorder import Recorder
from kortnet.wire.messages import Answer, Command
from support.party import at_table, finish, party


class Listener:
    def __init__(self):
        self.heard = []

    def send(self, frames, public=None):
        self.heard.append((frames, public) if public else frames)


@pytest.fixture
def recorder(disk):
    made = Recorder(archive.matches_folder(), Access("identity", None, None, 4000, solo=False))
    yield made
    made.close()


def test_frames_wait_for_their_record_and_for_those_before_them():
    synced, ada, bo = 1, Listener(), Listener()
    gate = Gate(lambda: synced)
    gate.send(1, ada, b"a", public="first")
    assert not gate.is_holding
    for record, frames in ((2, b"b"), (3, b"c"), (0, b"d")):
        gate.send(record, ada, frames, public="later" if record == 2 else None)
    gate.send(0, bo, b"e")
    gate.release()
    assert (ada.heard, bo.heard, gate.is_holding) == ([(b"a", "first")], [b"e"], True)
    synced = 2
    gate.release()
    assert ada.heard[1:] == [(b"b", "later")]
    synced = 3
    gate.release()
    gate.send(3, ada, b"f")
    assert (ada.heard[2:], gate.is_holding) == ([b"c", b"d", b"f"], False)


def test_what_is_sealed_goes_first_and_never_waits():
    gate, ada = Gate(lambda: 0), Listener()
    gate.send(0, ada, b"a", b"sealed ")
    gate.send(1, ada, b"", b"alone")
    assert not gate.is_holding
    gate.send(1, ada, b"b", b"ahead")
    assert ada.heard == [b"sealed a", b"alone", b"ahead"]


def test_an_answer_that_is_not_known_yet_keeps_its_place_until_its_peer_is_gone():
    gate, ada, bo = Gate(lambda: 0), Listener(), Listener()
    letter = gate.reserve(ada)
    gate.reserve(bo)
    gate.send(0, ada, b"after")
    gate.release()
    gate.forget(bo)
    gate.send(0, bo, b"anew")
    assert (ada.heard, bo.heard) == ([], [b"anew"])
    letter.frames = b"answer"
    gate.release()
    assert (ada.heard, gate.is_holding) == ([b"answer", b"after"], False)


def test_an_unreadable_command_is_answered_in_its_turn(recorder):
    top, [ada, _] = party("vandatta", 2, recorder=recorder)
    top.room.turn_down(ada, 7)
    assert ada.answer == Answer(7, Refusal("unreadable"))
    top.room.on_holding = lambda: None
    top.room.submit(ada, Command(8, Lock()), Arrival(0, 0))
    top.room.turn_down(ada, 9)
    assert (ada.answer.n, ada.table.locked) == (7, False)
    top.sync()
    assert (ada.answer.n, ada.table.locked) == (9, True)


def test_someone_whose_link_is_lost_is_sent_nothing_that_was_held(recorder):
    top, [ada, bo] = party("vandatta", 2, recorder=recorder)
    top.room.on_holding = lambda: None
    top.room.submit(ada, Command(1, Lock()), Arrival(0, 0))
    bo.vanish()
    top.sync()
    assert (ada.table.locked, bo.table.locked) == (True, False)


def test_a_race_goes_on_ahead_of_the_disk_without_another_tables_unsaved_result(recorder):
    top, guests = party("games", 8, recorder=recorder, rules={"target": 0})
    guests[0].do("split 2", "start")
    racer, finisher = at_table(guests, 1)[0], at_table(guests, 2)[0]
    top.room.on_holding = lambda: None
    finish(top, 2)
    racer.do(f"grab {racer.board.table[0]}")
    assert (len(racer.board.hand), racer.table.results, finisher.table.results) == (5, [], [])
    assert [one.phase for one in racer.table.tables] == ["playing", "playing"]
    top.sync()
    assert len(racer.table.results) == len(finisher.table.results) == 1


def test_news_for_one_person_reaches_nobody_else():
    top, guests = party("vandatta", 2)
    top.room.tell_one(top.room.state.person("P1").key, Unmerged("Asa"))
    assert [guest.named("unmerged") for guest in guests] == [[], [Unmerged("Asa")]]


def test_someone_who_is_back_learns_which_commands_took_effect():
    top, _ = party("vandatta", 0)
    ada = top.join("Ada", session="one")
    ada.do(Lock(), Look(), "say hello")
    assert ada.ask("start") is not None
    assert top.join("Ada", session="one", again=True).welcome.applied == [1, 3]
    assert (ada.closed, top.join("Ada", session="another").welcome.applied) == (True, [])

"""The replay and the coach, in a round that the table was resumed in or moved in."""

import pytest

from kortnet.present.saved_replay import Replay
from kortnet.room import salvage
from kortnet.room.match_files import tidy
from kortnet.room.saved import read_match
from kortnet.store import archive
from kortnet.store.access import Access
from kortnet.store.recorder import Recorder
from kortnet.store.table_copy import TableCopy
from kortnet.text.words import Words
from support.party import replay_steps
from support.tabletop import Tabletop

ACCESS = Access("family", None, None, 4000, False)
BEGINS_LATE = "The replay begins where the table came here, after the deal."


def new_recorder():
    return Recorder(archive.matches_folder(), ACCESS)


def opened_again(top, names, *, moved=False):
    """The guests' programs have been started anew as well."""
    path = archive.saved_matches(archive.matches_folder())[0]
    if moved:
        path = salvage.write_inherited(TableCopy.unpacked(top.room.replication.packed_copy()))
    saved, again, recorder = read_match(path), Tabletop(), new_recorder()
    again.resume(saved, recorder=recorder)
    guests = [again.join(name) for name in names]
    screen = guests[0].presenter()
    screen.changed(guests[0].events, whole=True)
    return guests, screen, recorder


def steps(guest):
    return [[event["name"] for event in step.events] for step in replay_steps(guest)]


@pytest.mark.parametrize("moved", [False, True])
def test_they_have_the_whole_round_or_say_where_they_begin(moved):
    first = new_recorder()
    top, (ada, _bo) = Tabletop.playing("vandatta", 2, recorder=first)
    state = top.state
    state.hands, state.pile, state.suit = [["2h", "2c"], ["4h", "6d", "9d"]], ["7h"], "h"
    top.table.match.game._tell(ada.named("dealt")[0])  # as if that had been the deal
    ada.do("look", "play 2h")
    first.close()
    (ada, bo), screen, recorder = opened_again(top, ["Ada", "Bo"], moved=moved)
    assert "6d" not in repr(ada.named("recap"))
    bo.do("play 4h")
    ada.do("end")
    recorder.close()
    tidy(archive.matches_folder())

    [said] = screen.viewer.game.review()
    assert ("coach begins where the table came" if moved else "Better was 2♥ and 2♣") in said
    assert steps(ada) == [["dealt"], ["played"], ["played"], ["match_over"]][2 * moved :]
    ada.do("replay start")
    shown = screen.screen()
    assert ("the deal" in [offer.label for offer in shown.offers]) is not moved
    assert (BEGINS_LATE in shown.round.story[0]) is moved
    assert (BEGINS_LATE in Replay(recorder.paths[1]).screen(Words()).round.story[0]) is moved


def test_the_round_is_whole_although_the_journal_was_begun_anew_in_it(monkeypatch):
    first = new_recorder()
    top, guests = Tabletop.playing("games", 4, recorder=first)
    with monkeypatch.context() as short:
        short.setattr("kortnet.store.recorder.MAX_JOURNAL", 0)
        guests[0].do(f"grab {top.state.table[0]}")
        guests[0].do(f"discard {top.state.hands[0][0]}")
    first.close()
    tidy(archive.matches_folder())
    guests, _, recorder = opened_again(top, [guest.name for guest in guests])
    guests[0].do("end")
    recorder.close()
    assert [names[0] for names in steps(guests[0])][:3] == ["dealt", "took", "laid"]


def test_a_signal_from_before_a_resume_stays_within_its_team():
    first = new_recorder()
    top, guests = Tabletop.playing("games", 4, recorder=first, rules={"signals": "private"})
    guests[1].do("signal")
    first.close()
    guests, _, recorder = opened_again(top, [guest.name for guest in guests])
    guests[0].do("end")
    recorder.close()
    assert [["signal"] in steps(guest) for guest in guests] == [False, True, False, True]

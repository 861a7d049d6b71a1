"""A host that was cut off has played on, and so has the real table. A match has one history."""

import json
from itertools import permutations
from types import SimpleNamespace

import pytest
import trio
from msgspec.structs import replace

from kortnet.cli import main
from kortnet.cli.resuming import was_finished_elsewhere
from kortnet.client.joining import Ticket
from kortnet.client.result_sync import SyncClient
from kortnet.league.book import open_book
from kortnet.league.corrections import results_in
from kortnet.league.entries import filed
from kortnet.league.journals import keep_results
from kortnet.net.address import Address
from kortnet.net.certificate import new_identity
from kortnet.net.pipe import LinkLost
from kortnet.room.match_files import tidy
from kortnet.room.saved import read_match
from kortnet.room.saved_results import caught_up
from kortnet.server.plan import Plan
from kortnet.server.server import Server
from kortnet.store import archive
from kortnet.store.access import Access
from kortnet.store.copies import keep_copy, packed_copy, saved_copies
from kortnet.store.journal import Record, encode_line
from kortnet.store.recorder import Recorder
from support.party import finish, party
from support.results import keep, on_laptop, result, standings
from support.tabletop import Tabletop
from support.world import LOOPBACK


def printed(capsys, *line):
    assert main([*map(str, line), "--lang", "en"]) == 0
    return capsys.readouterr().out


def listed(capsys):
    lines = map(json.loads, printed(capsys, "matches", "--json").splitlines())
    return [(line["result"], line["winners"]) for line in lines if line["round"]]


def counting():
    with open_book() as book:
        return results_in(book, None)


def evening(*commands):
    """A first match is finished with standbys. In the second, Ada is cut off and plays on."""
    recorder = Recorder(archive.matches_folder(), Access(new_identity(), None, None, 0, False))
    top = Tabletop("vandatta", size=3, hosted=True, recorder=recorder, rules={"target": 0})
    ada = top.join("Ada", owner=True)
    guests = [top.join(name, address=f"10.0.0.{at}") for at, name in enumerate(["Bo", "Cy"], 2)]
    top.make_standbys(guests)
    ada.do("end", "start")
    for guest in guests:
        guest.vanish()
    ada.do(*commands)
    recorder.close()
    tidy(archive.matches_folder())
    return top.room.state


def real_result(room):
    return replace(result(1, "Bo", "Cy", "Ada"), match=room.tables[0].match_id, number=2, term=1)


def test_every_laptop_counts_the_later_terms_result_in_whatever_order_they_came(tmp_path, capsys):
    branch = result(1, "Ada", "Bo")
    real = replace(result(2, "Bo", "Ada"), match=branch.match, term=1)
    by_a_release = replace(real, term=0)
    for number, entries in enumerate(permutations([branch, real, by_a_release])):
        with on_laptop(tmp_path / str(number)):
            for entry in entries:
                keep(entry)
                table = standings(capsys)
            assert [(one["name"], one["played"], one["won"]) for one in table] == [
                ("Bo", 1, 1),
                ("Ada", 1, 0),
            ]
    assert not {"term", "undone"} & json.loads(filed(branch).body).keys()


def test_a_result_carries_the_term_of_its_table():
    top, (ada, _bo) = Tabletop.playing("vandatta", 2)
    top.room.replication.host.term = 3
    top.room.refresh()
    ada.do("end")
    assert ada.table.results[0].term == 3


async def give_way():
    path = archive.latest_unfinished(archive.matches_folder(), solo=False)
    server = Server(Plan(resume=str(path), bind="127.0.0.1", port=0))
    async with server.running():
        server._give_way(Address("10.0.0.2", 4000))


def test_giving_way_undoes_all_that_was_finished_on_the_branch(capsys):
    room = evening("end", "start", "end")
    keep_results(room.results)
    assert [one for one, _ in listed(capsys)] == ["finished"] * 3
    trio.run(give_way)
    assert counting() == room.results[:1]
    assert listed(capsys)[:2] == [("moved", [])] * 2
    assert listed(capsys)[2][0] == "finished"
    told = printed(capsys, "replay").splitlines()
    assert any("this is not how it ended" in line for line in told)
    assert "match_over" not in [
        event["name"]
        for line in printed(capsys, "replay", "--json").splitlines()
        for event in json.loads(line)["events"]
    ]


def test_so_does_learning_at_a_resume_that_the_table_went_on(world, capsys):
    room = evening("end")
    keep_results(room.results)
    lobby = archive.saved_tables(archive.matches_folder())[0]
    content, elsewhere = lobby.read_bytes(), world.folder / lobby.name
    elsewhere.write_bytes(content + encode_line(Record([["room", "term", 1]], idle=True)))
    real = world.process("host", "--headless", *LOOPBACK, "--resume", elsewhere, account="Bo")
    port = int(real.read_until(r"join \S+:(\d+)")[1])
    access = replace(read_match(lobby).access, port=port)
    laptops = [["room", "laptops", {"Bo": "127.0.0.1"}]]
    lobby.write_bytes(content + encode_line(Record(laptops, access=access, idle=True)))
    assert "has moved" in printed(capsys, "host", "--headless", "--resume")
    assert (counting(), listed(capsys)[0]) == (room.results[:1], ("moved", []))


def test_what_the_real_table_has_too_counts_although_the_old_host_has_undone_it():
    top, (ada, _bo) = Tabletop.playing("vandatta", 2)
    ada.do("end")
    [ended] = ada.table.results
    keep(ended, replace(ended, undone=True))
    assert counting() == []
    top.room.replication.host.term = 1
    top.room.refresh()
    client = SyncClient(Ticket("Ada", None))
    client.see(ada.mirror, SimpleNamespace(hello=SimpleNamespace(term=0)))
    trio.run(client._keep_results)
    assert counting() == [replace(ended, term=1)]


def test_the_real_result_shows_up_a_finished_branch_and_a_guests_copy_of_it(tmp_path, capsys):
    room = evening("end")
    real, branch = real_result(room), room.results[-1]
    packed = packed_copy(archive.saved_matches(archive.matches_folder())[0])
    keep_copy(branch.match, branch.at, packed)
    assert not saved_copies()
    keep_copy(real.match, real.at, packed)
    assert saved_copies(), "the journal of a branch is no reason to do without the real copy"
    keep(real)
    assert sorted(one for one, _ in listed(capsys)) == ["finished", "moved", "moved"]


@pytest.mark.parametrize(("term", "shown"), [(0, "moved"), (2, "unfinished")])
def test_a_match_that_was_finished_elsewhere_is_not_unfinished(term, shown, capsys):
    keep(real_result(evening()))
    with archive.saved_tables(archive.matches_folder())[0].open("ab") as file:
        file.write(encode_line(Record([["room", "term", term], ["room", "laptops", {}]])))
    assert listed(capsys)[0] == (shown, [])
    if shown == "moved":
        assert main(["host", "--headless", "--resume", "--lang", "en"]) == 1
        assert capsys.readouterr().err.startswith("That match or tournament was finished")


def test_a_journal_that_is_one_move_behind_the_results_is_resumed_and_the_result_stands():
    recorder = Recorder(archive.matches_folder(), Access(new_identity(), None, None, 0, False))
    top, guests = party("vandatta", 4, recorder=recorder)
    guests[0].do("split 2", "tournament 1", "start")
    [journal] = archive.saved_tables(archive.matches_folder())
    before = journal.read_bytes()
    finish(top, 1)
    recorder.close()
    keep(*top.room.state.results)
    journal.write_bytes(before)

    saved = read_match(journal)
    assert not was_finished_elsewhere(saved)
    standings = guests[0].table.tournament.standings
    top.resume(caught_up(saved))
    ada, *_ = [top.join(guest.name) for guest in guests]
    assert [one.phase for one in ada.table.tables] == ["lobby", "playing"]
    assert ada.table.tournament.standings == standings
    finish(top, 2)
    ada.do("start")
    assert ada.table.tournament.final


def test_a_copy_that_fails_holds_up_no_later_one():
    client, asked = SyncClient(Ticket("Bo", None)), []
    client._uncopied = [result(day, "Ada", "Bo") for day in (1, 2)]

    def broken(*, match):
        asked.append(match)
        raise LinkLost

    client._sync = broken
    trio.run(client._fetch_copies)
    assert asked == [one.match for one in client._uncopied] != []

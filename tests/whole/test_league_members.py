"""A league, and its name, go only between laptops that belong to it."""

import pytest

from kortnet.league import exchange
from kortnet.league.entries import ID_SIZE, Strike
from rig.processes import wait_until
from support.autoplay import play_vandatta
from support.results import NOON, keep, on_laptop, result
from support.world import LOOPBACK, address_of, hand_over

QUICK = ("--game", "vandatta", "--pace", 0, "--rule", "target=1")
LUNCH, FAMILY = result(2, "Bo", "Cy", league="Lunch"), result(1, "Bo", "Mum", league="Family")


@pytest.fixture
def laptops(world):
    class Laptops:
        def give(self, name, *entries):
            with on_laptop(world.folder / name):
                keep(*entries)

        def count(self, name, league):
            with on_laptop(world.folder / name):
                return len(exchange.inventory(league)) // ID_SIZE

        def wait(self, name, league, count):
            wait_until(lambda: self.count(name, league) >= count)

        def host(self, name, *flags):
            return world.player("host", *LOOPBACK, *QUICK, "--name", name, *flags, account=name)

    (made := Laptops()).give("Bo", LUNCH, FAMILY)
    return made


def leave(*players):
    for player in players:
        player.end_input()
        assert player.finish()[0] == 0


def asked(player, league):
    player.until(lambda state: state.get("share") == league)


def test_a_stranger_learns_no_name_gets_no_result_and_strikes_none(world, laptops):
    laptops.give("Eve", Strike(NOON, "Family", FAMILY.match))
    eve = laptops.host("Eve", "--bots", 1)
    bo = world.join(address_of(eve), "Bo")
    for league in ("Lunch", "Family"):
        assert "suggested_league" not in eve.do(f"league {league}")
        asked(bo, league)
    eve.do("remove Hugin")
    eve.do("start")
    play_vandatta([eve, bo])  # which must not get into his league, or she would know an id of it
    leave(bo, eve)
    assert [laptops.count("Bo", league) for league in ("Lunch", "Family", "")] == [1, 1, 1]
    assert [laptops.count("Eve", league) for league in ("Lunch", "Family")] == [0, 2]


def test_a_table_that_a_stranger_leads_or_hands_over_gets_none_of_its_hosts_leagues(world, laptops):
    eve = laptops.host("Eve", "--league", "Family")
    bo = world.join(address_of(eve), "Bo")
    hand_over(eve, "Bo")
    bo.event("moved")
    asked(bo, "Family")
    bo.do("lead Eve")
    eve.until(lambda state: state["leader"] == "Eve")
    eve.do("league Lunch")
    asked(bo, "Lunch")
    assert eve.ask("record Cy")["code"] == "unknown_person"
    assert eve.ask(f"strike {LUNCH.match}")["code"] == "league_withheld"
    eve.do("start")
    play_vandatta([eve, bo])
    leave(eve, bo)
    assert [laptops.count("Eve", league) for league in ("Lunch", "Family")] == [0, 0]
    assert laptops.count("Bo", "Lunch") == 1


def test_colleagues_meet_no_question_and_a_newcomer_belongs_once_they_have_played(world, laptops):
    laptops.give("Cy", LUNCH, result(3, "Cy", "Di", league="Lunch"))
    bo = laptops.host("Bo", "--league", "Lunch")
    cy, eve = (world.join(address_of(bo), name, "--watch") for name in ("Cy", "Eve"))
    dag = world.join(address_of(bo), "Dag")
    laptops.wait("Bo", "Lunch", 2)
    assert ("share" in cy.look(), laptops.count("Dag", "Lunch")) == (False, 0)
    eve.do("share")  # her own word is not enough, nor is watching a match
    bo.do("start")
    play_vandatta([bo, dag])
    for name in ("Cy", "Dag"):
        laptops.wait(name, "Lunch", 3)
    asked(bo, "Lunch")
    assert laptops.count("Eve", "Lunch") == 0
    assert "share" not in bo.do("share")
    laptops.wait("Eve", "Lunch", 3)
    assert laptops.count("Eve", "Family") == 0


@pytest.mark.parametrize("flags", [(), ("--league", "lunch")])
def test_a_colleague_with_a_new_laptop_is_given_the_league_on_one_word(world, laptops, flags):
    cy = laptops.host("Cy")
    bo = world.join(address_of(cy), "Bo", *flags)
    if not flags:
        assert cy.ask("share")["code"] == "nothing_to_share"
        bo.do("share")
    league = cy.until(lambda state: "suggested_league" in state)["suggested_league"]
    cy.do(f"league {league}")
    laptops.wait("Cy", "Lunch", 1)
    assert laptops.count("Cy", "Family") == 0

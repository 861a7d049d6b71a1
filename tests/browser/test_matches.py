"""Whole matches by touch, beside terminals that say what the phone should be showing."""

from playwright.sync_api import expect

from support.autoplay import vandatta_command
from support.touch import card, control, expect_cards, tap_card

TIME_TO_SEE_MS = 200  # the page does not take a card that has only just been laid


def test_a_phone_plays_a_match_of_vandatta_against_a_terminal(world, new_phone):
    # Among many bots, someone goes out after a few turns each.
    table = ("--game", "vandatta", "--players", 6, "--bots", 4, "--pace", 0)
    host = world.headless(*table, "--rule", "rounds=1")
    bo, phone = world.join(host.address, "Bo"), new_phone()
    page = phone.join(host.port, "Ada")
    players = bo.until(lambda state: state["phase"] == "playing")["players"]
    ada = [one["name"] for one in players].index("Ada")

    while (state := bo.look())["phase"] == "playing":
        if state["turn"] == state["seat"]:
            bo.do(vandatta_command(state))
            continue
        if state["turn"] != ada:
            bo.until(lambda now, before=state: now != before)
            continue
        expect(card(page, "pile", state["top"])).to_be_visible()
        held = page.locator("[data-zone=hand] [data-card]")
        expect(held).to_have_count(state["players"][ada]["cards"])
        verb, *rest = vandatta_command(state | {"hand": phone.cards("hand")}).split()
        if verb == "draw":
            control(page, "draw").tap()
        else:
            lay(page, *rest)
        bo.until(lambda now, before=state: now != before)

    assert state["phase"] == "match_over"
    expect(control(page, "scores")).to_be_visible()
    assert ada in [event["seat"] for event in bo.events if event["name"] == "played"]


def lay(page, name, suit=None):
    tap_card(page, "hand", name)
    control(page, "play").tap()
    if suit:
        page.locator("dialog [data-do=play]").first.tap()


class GamesByTouch:
    """A phone that takes the same commands as a terminal. `witness` sees that they took effect."""

    def __init__(self, phone, witness):
        self._phone, self._page, self._witness = phone, phone.page, witness

    def look(self):
        state = self._witness.look()
        expect_cards(self._page, "table", [name for name in state["table"] if name])
        return state | {"hand": self._phone.cards("hand")}

    def do(self, command):
        before = self.look()
        match command.split():
            case "grab", name:
                self._page.wait_for_timeout(TIME_TO_SEE_MS)
                tap_card(self._page, "table", name)
                expect(card(self._page, "hand", name)).to_be_visible()
            case "discard", name:
                tap_card(self._page, "hand", name)
            case _:
                control(self._page, command).tap()
        self._witness.until(lambda state: state != before)


def collect_four(collector, players):
    """Everyone helps, so one round is enough."""
    rank = collector.look()["hand"][0][:-1]

    def of_rank(names, *, wanted=True):
        return [name for name in names if (name[:-1] == rank) == wanted]

    while spare := of_rank(collector.look()["hand"], wanted=False):
        table = collector.look()["table"]
        holders = [one for one in players if one is not collector and of_rank(one.look()["hand"])]
        if of_rank(table):
            collector.do(f"grab {of_rank(table)[0]}")
            collector.do(f"discard {spare[0]}")
        elif holders:
            holders[0].do(f"grab {table[0]}")
            holders[0].do(f"discard {of_rank(holders[0].look()['hand'])[0]}")
        else:
            for player in players:
                player.do("pass")


def test_a_phone_wins_a_match_of_games_with_three_terminals(world, new_phone):
    rules = ("--rule", "target=1", "--rule", "quiet_sweep=0", "--rule", "hold_limit=0")
    host = world.headless("--game", "games", "--players", 4, "--pace", 0, *rules)
    phone = new_phone()
    page = phone.join(host.port, "Ada")
    bo, cy, di = (world.join(host.address, name) for name in ("Bo", "Cy", "Di"))
    ada = GamesByTouch(phone, witness=bo)
    players = [ada, bo, cy, di]

    bo.until(lambda state: state["phase"] == "playing" and state["grip"])
    collect_four(ada, players)
    control(page, "signal").tap()
    assert cy.event("signal")["seat"] == 0
    cy.do("games")
    assert (bo.look()["phase"], bo.state["winners"]) == ("match_over", [0, 2])
    expect(control(page, "start")).to_be_visible()

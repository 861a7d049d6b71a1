"""Several tables, between real processes."""

from support.autoplay import play_vandatta, vandatta_command
from support.world import LOOPBACK, address_of, hand_over

VANDATTA = ("--game", "vandatta", "--pace", 0, "--rule", "target=1")


def by_table(players):
    """Those who have a seat, in its order."""
    tables = {}
    for player in sorted(players, key=lambda one: one.look()["seat"] or 0):
        if player.state["seat"] is not None:
            tables.setdefault(player.state["table_number"], []).append(player)
    return [*tables.values()]


def kept(player):
    state = player.look()
    return [
        state.get(key) for key in ("table_number", "seat", "hand", "top", "tables", "tournament")
    ]


def test_a_tournament_outlasts_a_handover_a_takeover_and_a_resume(world):
    ada = world.player("host", *LOOPBACK, *VANDATTA, "--name", "Ada", account="Ada")
    bo, cy, di = (world.join(address_of(ada), name) for name in ("Bo", "Cy", "Di"))
    for command in ("split 2", "tournament 1", "start"):
        ada.do(command)
    first, second = by_table([ada, bo, cy, di])
    play_vandatta(first)
    second[0].do(vandatta_command(second[0].look()))
    before = [*map(kept, (ada, bo, cy, di))]
    hand_over(ada, "Bo")
    for player in (ada, bo, cy, di):
        player.event("moved")
    assert [*map(kept, (ada, bo, cy, di))] == before

    for guest in (ada, cy, di) * 4:  # each roster is acknowledged before its reader's next command
        guest.look()
    bo.kill_with_children()
    [host] = {player.event("moved")["who"] for player in (ada, cy, di)}
    bo = world.join(address_of(ada), "Bo")
    players = {"Ada": ada, "Bo": bo, "Cy": cy, "Di": di}
    assert [kept(one)[:2] for one in players.values()] == [one[:2] for one in before]

    for player in players.values():
        player.kill_with_children()
    players = {host: world.player("host", "--resume", account=host)}
    for name in {"Ada", "Bo", "Cy", "Di"} - {host}:
        players[name] = world.join(address_of(players[host]), name)
    for table in by_table(players.values()):
        play_vandatta(table)
    players[players[host].look()["leader"]].do("start")
    [final] = by_table(players.values())
    state = play_vandatta(final)
    assert (state["tournament"]["over"], state["queue"], len(state["tables"])) == (True, [], 1)
    assert state["tournament"]["standings"][0]["name"] in [one["name"] for one in state["players"]]


def test_a_host_that_died_between_sittings_does_not_reopen_what_the_others_finished(world):
    ada = world.player("host", *LOOPBACK, *VANDATTA, "--name", "Ada", account="Ada")
    guests = {name: world.join(address_of(ada), name) for name in ("Bo", "Cy")}
    for command in ("tournament 1", "start"):
        ada.do(command)
    play_vandatta(*by_table([ada, *guests.values()]))
    for guest in [*guests.values()] * 4:
        guest.look()
    ada.kill_with_children()
    [host] = {guest.event("moved")["who"] for guest in guests.values()}
    guests[host].do("bench Ada")
    guests[host].do("start")
    podium = play_vandatta(*by_table(guests.values()))["tournament"]
    guests[host].do("quit")
    for guest in guests.values():
        guest.finish()

    ada = world.player("host", "--resume", account="Ada")
    assert ada.ask("start")["code"] == "in_doubt"
    for name in sorted(guests, key=lambda name: name == host):  # the table moves when he comes
        world.join(address_of(ada), name)
    state = ada.until(lambda state: state["host"] == host and "doubt" not in state)
    assert state["tournament"] == podium

"""The line interface, in real processes."""

import pytest

RULES = ("--rule", "quiet_sweep=0", "--rule", "hold_limit=0")


@pytest.mark.parametrize(("even_ping", "pending"), [("on", ["pending"]), ("off", [])])
def test_a_grab_is_pending_under_even_ping_and_gets_one_answer(world, even_ping, pending):
    flags = ("--game", "games", "--players", 4, "--pace", 0, "--rule", f"even_ping={even_ping}")
    host = world.headless(*flags, *RULES)
    ada, *_others = [world.join(host.address, name) for name in ("Ada", "Bo", "Cy", "Di")]
    card = ada.until(lambda state: state["grip"])["table"][0]
    ada.type(f"grab {card}")
    ada.type("ping")
    lines = [ada.read()]
    while lines[-1]["type"] != "info":
        lines.append(ada.read())
    told = [line for line in lines if line["type"] not in ("state", "event")]
    assert [line["type"] for line in told] == [*pending, "ok", "info"]
    if pending:
        assert told[0]["move"] == {"do": "grab", "card": card}


def test_plain_says_that_a_grab_is_pending_before_it_says_who_took_the_card(world):
    flags = ("--game", "games", "--players", 4, "--pace", 0, "--rule", "even_ping=on")
    host = world.headless(*flags, *RULES)
    bo, *_others = [world.join(host.address, name) for name in ("Bo", "Cy", "Di")]
    ada = world.process("join", host.address, "--name", "Ada", "--plain", account="Ada")
    while not ada.next_line().startswith("On the table"):
        pass
    card = bo.until(lambda state: state["grip"])["table"][0]
    ada.type(f"grab {card}")
    said = []
    while not (line := ada.next_line()).startswith("Ada took"):
        said.append(line)
    assert sum(line.startswith("You reach for") for line in said) == 1

"""Coming back after a broken link, with real processes."""

from kortnet.net.certificate import host_context, new_identity
from rig.processes import Headless
from rig.relay import Relay
from support.autoplay import vandatta_command


def behind_a_relay(world):
    """A match where it is Adalbert's turn, and only his link passes through the relay."""
    host = world.headless("--game", "vandatta", "--players", 2, "--pace", 0)
    relay = world.keep(Relay(host.port))
    adalbert, bo = world.join(relay.address, "Adalbert"), world.wire(host.port, "Bo")
    adalbert.until(lambda state: state["phase"] == "playing")
    return host, relay, adalbert, bo


def test_a_client_tells_another_certificate_nothing_and_waits_for_its_own_table(world):
    _, relay, adalbert, _ = behind_a_relay(world)
    hand = adalbert.state["hand"]
    relay.tls = host_context(new_identity())
    relay.cut()
    adalbert.event("other_table")
    assert adalbert.ask("draw")["code"] == "offline"

    relay.tls = None
    adalbert.event("reconnected")
    assert adalbert.look()["hand"] == hand
    assert b"hello" in relay.recording
    assert b"Adalbert" not in relay.recording


def test_a_move_whose_answer_was_lost_in_a_crash_is_confirmed_after_the_resume(world):
    host, relay, adalbert, bo = behind_a_relay(world)
    hand = adalbert.state["hand"]
    relay.to_client = False
    adalbert.type(vandatta_command(adalbert.state))
    bo.until(lambda view: view["cards"][0] != len(hand))
    host.kill()
    relay.cut()

    world.keep(Headless(world.machine(), "--resume"))
    assert adalbert.answer() == {"type": "ok"}
    assert adalbert.event("reconnected")
    assert len(adalbert.state["hand"]) == bo.view["cards"][0]

"""The very messages that each subscriber is sent."""

from random import Random

import pytest

from kortnet.engine.events import Dealt, Told
from kortnet.table.broadcast import Broadcast, Subscriber, ViewLayers
from kortnet.wire.framing import FrameReader, frame
from kortnet.wire.messages import ChatHistory, Diff, Ping, Snapshot

ONE, TWO = Dealt(1), Dealt(2)


class Peer:
    def __init__(self):
        self.reader = FrameReader.of_host()

    def send(self, frames, public=None):
        assert frames
        self.reader.feed(frames)


class Audience:
    """Seats 0 and 1 and a spectator."""

    def __init__(self):
        self.broadcast = Broadcast(Random(1))
        self.all = [Subscriber(Peer(), None, "") for _ in range(3)]
        self.all[0].seat, self.all[1].seat = 0, 1
        self.broadcast.subscribers = {one.peer: one for one in self.all}
        self.layers = ViewLayers(
            {"pace": 1}, {"turn": 0}, {0: {"hand": 5}, 1: {"hand": 6}}, {None: {}}
        )

    def publish(self, *told, now=10, reply=None, sealed=((), b""), **changes):
        self.layers = self.layers._replace(**changes)
        self.broadcast.publish(
            self.layers,
            list(told),
            now,
            reply,
            sealed,
            lambda peer, frames, record, public: peer.send(record + frames),
        )
        return [list(one.peer.reader) for one in self.all]


@pytest.fixture
def audience():
    made = Audience()
    made.publish()
    return made


def test_each_begins_with_a_snapshot_of_its_own():
    audience, chat = Audience(), ChatHistory(count=3)
    audience.all[0].chat = chat
    common = {"pace": 1, "turn": 0}
    assert audience.publish(Told(ONE, (1,)), deadlines={None: {"a": 12}, 0: {"b": 9}}) == [
        [Snapshot(common | {"hand": 5}, [], {"a": 2000, "b": 0}, chat)],
        [Snapshot(common | {"hand": 6}, [ONE], {"a": 2000})],
        [Snapshot(common | {"seat": None}, [], {"a": 2000})],
    ]
    assert audience.publish() == [[], [], []]
    audience.broadcast.start_over()
    assert audience.publish(deadlines={None: {}})[0] == [Snapshot(common | {"hand": 5})]


def test_all_are_told_what_is_open_to_all(audience):
    assert audience.publish(board={"turn": 1}) == [[Diff([["turn", 1]])]] * 3
    both = Diff([["turn", 0], ["pace", 2]])
    assert audience.publish(board={"turn": 0}, table={"pace": 2}) == [[both]] * 3
    assert audience.publish(Told(ONE)) == [[Diff([], [ONE])]] * 3
    assert audience.publish(deadlines={None: {"a": 11.5}}) == [[Diff(due={"a": 1500})]] * 3
    assert audience.publish(Told(TWO)) == [[Diff([], [TWO])]] * 3
    assert audience.publish(deadlines={None: {}}) == [[Diff(due={})]] * 3


def test_what_is_for_one_leaves_no_trace_for_the_others(audience):
    assert audience.publish(Told(ONE, (1,))) == [[], [Diff([], [ONE])], []]
    hands = {0: {"hand": 7}, 1: {"hand": 6}}
    assert audience.publish(private=hands) == [[Diff([["hand", 7]])], [], []]
    assert audience.publish(deadlines={None: {}, 0: {"b": 11}}) == [[Diff(due={"b": 1000})], [], []]
    assert audience.publish() == [[], [], []]
    assert audience.publish(deadlines={None: {}}) == [[Diff(due={})], [], []]


def test_what_was_missed_is_told_once_and_first(audience):
    audience.all[0].missed = [Told(ONE), Told(TWO, (1,))]
    assert audience.publish(Told(TWO))[:2] == [[Diff([], [ONE, TWO])], [Diff([], [TWO])]]
    assert audience.publish() == [[], [], []]


def test_a_sealed_record_goes_before_the_update_and_the_answer_after_it(audience):
    first, second, _ = (one.peer for one in audience.all)
    update, record, answer = Diff([], [ONE]), Ping(1), Ping(2)
    sent = audience.publish(
        Told(ONE), reply=(first, frame(answer)), sealed=({first, second}, frame(record))
    )
    assert sent == [[record, update, answer], [record, update], [update]]


def test_the_times_of_the_latest_updates_are_kept(audience):
    one = audience.all[0]
    audience.publish(now=11)
    audience.publish(Told(ONE), now=12)
    assert [one.time_of(update) for update in range(4)] == [None, 10, 12, None]
    for _ in range(255):
        audience.publish(Told(ONE), now=13)
    assert [one.time_of(update) for update in (1, 2, 3)] == [None, 12, 13]


def test_players_hear_in_any_order_and_spectators_last(audience):
    orders = set()
    for _ in range(20):
        audience.publish()
        orders.add(tuple(one.seat for one in audience.broadcast.subscribers.values()))
    assert orders == {(0, 1, None), (1, 0, None)}
    assert set(audience.broadcast.players()) == set(audience.all[:2])

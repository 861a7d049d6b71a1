"""A seeded evening in a real room: commands, absences, resumes, takeovers and failing disks.

After every step the room is compared with the naive account.
"""

import re
from collections import Counter
from random import Random

from kortnet.engine import actions
from kortnet.engine.refusals import Refusal, Refused
from kortnet.engine.screen import Ask, AskWhom, Choice, Confirm, Job, Read
from kortnet.failover.host import Takeover
from kortnet.present.parsing import help_lines, parse_at
from kortnet.room import salvage
from kortnet.room.saved import read_match
from kortnet.store import archive
from kortnet.store.access import Access
from kortnet.store.recorder import Recorder
from kortnet.store.table_copy import TableCopy
from kortnet.text.words import Words
from kortnet.wire.messages import Hosting
from support.account import Account, Person
from support.disk import full_disk
from support.party import serve_league
from support.tabletop import Tabletop

ACCESS = Access("identity", None, None, 4000, solo=False)
SHORT_MATCHES = {"vandatta": {"target": 25, "hand": 3, "rounds": 2}, "games": {"target": 1}}
# By weight. {who} and {other} are people, {bot} a bot and {n} a small number.
LINES = {
    "start": 16,
    "ready": 6,
    "end": 2,
    "continue": 6,
    "back": 3,
    "sit": 3,
    "tournament {n}": 2,
    "standin {who}": 2,
    "allow {who}": 2,
    **dict.fromkeys(
        """start here, end all, end {n}, lobby, deal, pause, break, watch, split, split {n},
        table {n}, tournament {n} drawn, tournament off, turns longest, turns losers, turns off,
        game games, game vandatta, bot, remove {bot}, remove {who}, relieve {bot}, bench {who},
        wait {who}, lead {who}, pair {who} {other}, seat {who} {n}, shuffle, handicap {who} 1,
        rule rounds={n}, level easy, name {new}, face {n}, lock, unlock, deny {who}, faster, skip,
        league Lunch, league off, include, strike {match}, unstrike {match}, save Ours,
        forget Ours, preset Ours, replay, replay close, say hej, look, iam, handover {who},
        phones on""".replace("\n        ", " ").split(", "),
        1,
    ),
}
# A queue's place, and a rate, come as refusals. A screen does not know either beforehand.
EXCUSED = (None, "table_full", "too_many_changes")
TOO_FEW = ("sitting_needs_two", "final_needs_two")
# Of the first few people.
SCREENS = [{}, {"language": "sv", "spoken": True}, {"language": "nb", "keyboard": False}]
# What moves an evening on must be on the screen or in a menu, and not only in `help`.
ON_THE_SCREEN = (actions.Start, actions.End, actions.Deal, actions.Pause, actions.Break)


class Evening:
    def __init__(self, seed, disk):
        self.chance = chance = Random(seed)
        self._disk, self._faults, self._presenters = disk, [], {}
        self.seen = Counter()
        self.account, self.guests, self._accounts = Account(), {}, {}
        self._has_book, self._served = chance.random() < 0.2, None
        self._recorder = Recorder(archive.matches_folder(), ACCESS)
        game = chance.choice([*SHORT_MATCHES])
        self.top = Tabletop(game, seed=seed, pace=1, hosted=True, **self._kept())
        self.top.table.state.rules = {game: dict(one) for game, one in SHORT_MATCHES.items()}
        self.top.table.state.level = "easy"
        self.size = round(4 * 10 ** (chance.random() ** 2))
        for _ in range(self.size):
            self.arrive()

    def play(self, steps):
        weights = {
            self.move: 130,
            self.type_line: 40,
            self.wait: 10,
            self.come_back: 6,
            self.go_away: 4,
            self.choose_offer: 2,
            self.arrive: 0.5,
            self.bring_on: 1,
            self.resume: 0.4,
            self.take_over: 0.4,
            self.cut_power: 0.4,
            self.fill_disk: 0.3,
            self.break_game: 0.3,
        }
        try:
            for step in self.chance.choices([*weights], [*weights.values()], k=steps):
                (step if self.guests else self.come_back)()
                self._serve_book()
                self._compare_standings()
                self._draw_a_screen()
                assert not self._faults
        finally:
            self._recorder.close()

    # Steps

    def arrive(self):
        if len(self.account.people) < min(40, self.size + 3):
            self.account.people.append(person := Person(self._new_name(), link="left"))
            self._accounts[person] = person.name
            self._join(person)

    def come_back(self):
        """One after a hiccup, or most of them after a crash."""
        away = [one for one in self.account.people if one not in self.guests]
        for person in self.chance.sample(away, (len(away) + 1) // 2):
            self._join(person)

    def go_away(self):
        person, on_purpose = self._anyone(), self.chance.random() < 0.3
        self.account.lose(person, on_purpose=on_purpose)
        self.guests.pop(person).vanish(on_purpose)
        self._watch()

    def wait(self):
        end = self.top.now + self.chance.choices([0.5, 3, 12, 35, 310], [8, 8, 4, 3, 0.4])[0]
        while self.top.now < end:
            self._wait_for_a_timer(end)

    def move(self):
        """A person's, or else a bot's."""
        for person in self.chance.sample([*self.guests], len(self.guests)):
            board = self.guests[person].board
            if board and board.seat is not None and person.wish != "break":
                if board.phase == "round_over" and board.seat not in board.ready:
                    self._ask(person, actions.Ready())
                    return
                if board.phase == "playing" and (moves := [*board.legal_moves()]):
                    self._ask(person, self.chance.choice(moves))
                    return
        self._wait_for_a_timer(self.top.now + 1)

    def type_line(self):
        person = self._leader_or_anyone()
        guest, chance = self.guests[person], self.chance
        who, other = (one.name for one in chance.sample(self.account.people, 2))
        line = chance.choices([*LINES], [*LINES.values()])[0].format(
            who=who,
            other=other,
            bot=chance.choice(guest.table.own.bots or ["Hugin"]),
            n=chance.randint(1, 3),
            new=self._new_name(),
            match=max(self.account.matches, default=1),
        )
        action = parse_at(guest.mirror, line, Words())
        if isinstance(action, actions.StrikeResult | actions.Include) and not self._has_book:
            return
        is_checked = chance.random() < 0.1 and not guest.table.look_back  # a replay hides offers
        listed = help_lines(None, Words(), guest.passing_presenter().viewer) if is_checked else []
        offered = _offered(guest) if is_checked and isinstance(action, ON_THE_SCREEN) else []
        if is_checked:
            self.top.room.refresh()  # or the other tables' progress would count as an effect
        before = self._screens()
        if self._ask(person, action) is None and is_checked and self._screens() != before:
            explained = [one.split()[0].strip(":") for one in listed]
            named = re.findall(r"\w+", listed[-1]) if explained[-1] == "Also" else []
            assert line.split()[0] in explained + named, line
            if isinstance(action, ON_THE_SCREEN):
                assert type(action) in map(type, offered), line

    def choose_offer(self):
        person = self._leader_or_anyone()
        offered = [one for one in _offered(self.guests[person]) if self._is_followed(one)]
        if offered:
            kind = self.chance.choice([*dict.fromkeys(map(type, offered))])
            action = self.chance.choice([one for one in offered if type(one) is kind])
            assert self._ask(person, action) in EXCUSED, action

    def bring_on(self):
        """Whatever has happened, a few commands from the leader begin another match."""
        person = self._leader()
        for _ in range(2):  # the controls may pass on, or back
            if not person:
                self._join(self._anyone_with_a_place())
                self._ask(self._anyone(), actions.Sit())
                person = self._leader()
        if not person:
            return
        matches = self.top.room.state.matches
        for action in (actions.End(everywhere=True), actions.Sit(), actions.Start()):
            self._ask(self._leader(), action)
        remedies = [actions.ToLobby(), actions.Split(1), *[actions.AddBot()] * 3]
        if self.guests[self._leader()].table.missing in map(Refusal, TOO_FEW):
            remedies.insert(0, actions.HoldTournament(0))
        for action in remedies:
            if self.top.room.state.matches == matches:
                self._ask(self._leader(), action)
                self._ask(self._leader(), actions.Start())
        assert self.top.room.state.matches > matches

    def resume(self):
        self._recorder.close()
        self._reopen(read_match(archive.latest_unfinished(archive.matches_folder(), solo=False)))

    def cut_power(self):
        """The host syncs by itself once a second, so it takes only what has come since."""
        self.top.sync()
        since = self.top.now
        for _ in range(3):
            self.move()
        results, left = self.top.room.state.results, self._disk.left_after_a_cut()
        self._recorder.close()
        for path in archive.matches_folder().iterdir():
            path.write_bytes(left[path.name]) if path.name in left else path.unlink()
        for match in self.account.matches.values():
            match.unsaved += self.top.now - since
        self.resume()
        assert self.top.room.state.results == results
        self.seen["power cut"] += 1

    def fill_disk(self):
        """Play goes on, and the journal catches up."""
        with full_disk():
            for _ in range(10):
                self.move()
        self.top.sync()
        assert all(screen["saving"] for screen in self._screens())
        self.seen["full disk"] += 1

    def break_game(self):
        """Something that it does fails half-way."""
        tables = [one for one in self.top.room.tables.all if one.in_play]
        if not tables:
            return
        broken = self.chance.choice(tables)

        def fail():
            broken.match.game.state.hands.pop()
            raise RuntimeError("planted")

        broken.match._change(fail)
        assert [str(one) for one in self._faults] == ["planted"]
        assert [one.in_play for one in tables] == [one is not broken for one in tables]
        self._faults.clear()
        self.account.matches[broken.state.match].is_running = False
        self.seen["fault"] += 1
        self._watch()

    def take_over(self):
        heir, room = self._anyone(), self.top.room
        copy = TableCopy.unpacked(room.replication.packed_copy())
        self._recorder.close()
        handed_over = self.chance.random() < 0.5
        takeover = Takeover(room.state.term + 2, votes=0 if handed_over else 2)
        self._reopen(read_match(salvage.write_inherited(copy)), takeover, heir)
        self._join(heir)
        self.top.room.hear_standby(self.guests[heir], Hosting(takeover.term, ACCESS.port))
        self._watch()

    # Acting, and telling the account

    def _wait_for_a_timer(self, at_most_until):
        top = self.top
        top.wait(max(0, min(at_most_until, top.timeline.next_time()) - top.now))
        self._watch()

    def _kept(self):
        return {"recorder": self._recorder, "access": ACCESS, "on_failure": self._faults.append}

    def _reopen(self, saved, takeover=None, heir=None):
        self.seen["takeover" if takeover else "resume"] += 1
        self._recorder, self.guests = Recorder(archive.matches_folder(), ACCESS), {}
        for game in filter(None, saved.games):
            game.chance = Random(self.chance.random())
        self.top.resume(saved, takeover=takeover, **self._kept())
        if heir:
            self.top.room.people.inherit(heir.name, handed_over=not takeover.votes)
        self.account.crash(is_takeover=bool(takeover))
        self.top.room.refresh()
        self._served = None
        self._watch()

    def _join(self, person):
        if person in self.guests:
            return
        account, host = self._accounts[person], self.top.room.state.host
        name = person.name.swapcase() if person.link == "left" else person.name
        is_owner = host is None or self.account.called(host) is person
        listed = [one for table in self._screens()[0]["tables"] for one in _people_at(table)]
        try:
            guest = self.top.join(name, account, key_from=account, owner=is_owner, keep_place=True)
        except Refused as refused:
            assert refused.code in ("removed", "table_locked"), refused  # noqa: PT017
            return
        if (number := self.account.people.index(person)) < len(SCREENS):
            self._presenters[number] = guest.presenter(**SCREENS[number])
        was_left, person.link = person.link in ("left", "unknown"), "here"
        self.guests[person], person.name = guest, guest.mirror.name
        if was_left and name.lower() not in map(str.lower, listed):
            person.wish = "play"
        self._watch()

    def _ask(self, person, action):
        guest = self.guests[person]
        code = guest.ask(action)
        if isinstance(action, actions.Move) and code not in ("only_watching", "no_match"):
            self._take_in(person, actions.Break(on=False))
        elif code is None or (code == "table_full" and isinstance(action, actions.Sit)):
            self.seen[type(action)] += 1
            self._take_in(person, action)
        self._watch(was_ended=isinstance(action, actions.End))
        return code

    def _take_in(self, person, action):
        account = self.account
        other = account.called(getattr(action, "name", ""))
        match action:
            case actions.Break(True):
                person.wish = "break"
            case actions.Break(False) if person.wish == "break":
                person.wish = "play"
            case actions.Sit(on):
                person.wish = "play" if on else "watch"
            case actions.Relieve():
                person.wish = "play"
            case actions.Bench() if other:
                other.wish = "watch"
            case actions.StandIn(_, True) if other.link == "here":
                other.wish = "break"
            case actions.StandIn(_, False) if other.wish == "break":
                other.wish = "play"
            case actions.Rename(name):
                person.name = name
            case actions.Remove() if other:
                account.lose(other, on_purpose=True)
                self.guests.pop(other, None)
            case actions.Allow(_, True) if other and other.link == "left":
                other.link = "unknown"
            case actions.HoldTournament(length, draws_pairs):
                account.hold_tournament(length, draws_pairs)
            case actions.StrikeResult(number, on):
                account.matches[int(number)].is_struck = on

    def _serve_book(self):
        room = self.top.room
        basis = room.state.results, room.state.league
        if self._has_book and (room.league.requests or basis != self._served):
            serve_league(self.top)
            self._served = basis

    # Comparing

    def _screens(self):
        return [table.view | table.board for table in self.top.room.tables.all]

    def _watch(self, *, was_ended=False):
        ended = self.account.watch(self.top.now, self._screens(), was_ended=was_ended)
        for number, match in ended.items():
            [result] = [one for one in self.top.room.state.results if one.number == number]
            self.account.credit(match, self._owners(result))
            assert [one.place for one in result.players] == match.places
            assert [one in result.winners for one in result.players] == [
                match.is_won_by(place) for place in match.places
            ]
            self.seen["early" if match.is_early else "played out"] += 1
            self.seen["final"] += match.is_final and not match.is_early

    def _owners(self, result):
        return [None if one.bot else self.account.called(one.name) for one in result.players]

    def _compare_standings(self):
        account, shown = self.account, self._screens()[0]["tournament"]
        for result in self.top.room.state.results[-3:]:
            assert self._owners(result) == account.matches[result.number].owners
        assert bool(shown) == bool(account.tournament)
        if not shown or any(one.is_dealt_in(account.now) is None for one in account.people):
            return
        assert shown["over"] == bool(account.tournament.final)
        assert {
            account.called(one["name"]): (one["place"], one["points"], one["wins"])
            for one in shown["standings"]
        } == {
            person: (place, round(points + 1e-9, 1), wins)
            for person, (place, points, wins) in account.standings().items()
        }

    def _draw_a_screen(self):
        """Whatever news comes together, a screen must take it."""
        presenter = self.chance.choice([*self._presenters.values()])
        presenter.take_cues()
        assert presenter.screen().offers

    # Choosing

    def _new_name(self):
        return "".join(self.chance.choices("bcdfgkmprtvxz", k=7)).title()

    def _anyone(self):
        return self.chance.choice([*self.guests])

    def _anyone_with_a_place(self):
        return self.account.called(self.top.room.state.host)

    def _leader(self):
        leader = self.account.called(self.top.room.state.leader or "")
        return leader if leader in self.guests else None

    def _leader_or_anyone(self):
        return (self.chance.random() < 0.6 and self._leader()) or self._anyone()

    def _is_followed(self, action):
        """The account knows nothing of the games' own moves, of other rules, or of the book."""
        return not isinstance(
            action,
            actions.Move
            | actions.SetRule
            | actions.UsePreset
            | actions.SetLevel
            | actions.IAm
            | actions.MergeNames
            | actions.StrikeResult
            | actions.Include,
        )


def _people_at(table):
    return [name for group in ("players", "queue", "watchers") for name in table.get(group, [])]


def _offered(guest):
    """Whatever the screen, or any menu that it leads to, would send to the table."""
    presenter, found, opened = guest.passing_presenter(), [], set()
    screen = presenter.screen()
    waiting = [*screen.offers, *(one.offer for one in screen.tables)]
    for row in [*screen.lobby.seats, *screen.lobby.settings] if screen.lobby else ():
        waiting += row.offers
        found += filter(None, [row.less, row.more])
    while waiting:
        offer = waiting.pop()
        if not (offer and offer.available and (action := offer.action)):
            continue
        if isinstance(action, Confirm):
            found.append(action.action)
        elif not isinstance(action, Choice | Job):
            found.append(action)
        elif isinstance(action, Ask | AskWhom | Read) and action not in opened:
            opened.add(action)
            presenter.choose(action)
            screen = presenter.screen()
            for part in filter(None, [screen.question, screen.page]):
                waiting += part.offers
    return [one for one in found if not isinstance(one, Choice | Job)]

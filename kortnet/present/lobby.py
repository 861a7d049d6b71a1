"""The lobby: how to join, who is here, and the settings that the leader can change."""

from collections.abc import Callable

from msgspec.structs import replace

from kortnet.engine import actions
from kortnet.engine.actions import Action
from kortnet.engine.house_rules import HouseRule, Value, spell
from kortnet.engine.phrasebook import RuleWords
from kortnet.engine.plaintext import folded
from kortnet.engine.screen import (
    Ask,
    AskWhom,
    Fact,
    Field,
    Lobby,
    Now,
    Offer,
    Option,
    Prompt,
    Read,
    Row,
    Screen,
)
from kortnet.engine.seats import LEVELS
from kortnet.games import GAMES
from kortnet.present.faces import face_of, face_offer, name_offer
from kortnet.present.league import (
    has_league_choices,
    known_leagues,
    league_field,
    near_miss_note,
)
from kortnet.present.offers import carefully, offers_for, offers_in, opening
from kortnet.present.phones import phones_offers
from kortnet.present.public import link_label
from kortnet.present.stage import Stage
from kortnet.present.standings import league_table
from kortnet.present.summaries import (
    LEVEL_NAMES,
    join_line,
    named_or_counted,
    team_by_seat,
    unusual_rules,
    what_is_missing,
)
from kortnet.present.table_choices import (
    handicap_note,
    handicap_offers,
    handicaps,
    preset_options,
    saving_offers,
)
from kortnet.present.tables import left_out, my_turn_to_wait, start_offers, tables_offers
from kortnet.present.tournament import between_matches, length_of, tournament_fact, tournament_rows
from kortnet.present.viewer import Viewer
from kortnet.text.words import N_

UNEVEN_MS = 20
_EVEN_PING = "even_ping"

_LADDERS = {
    "": (0, 1, 2, 3, 5, 7, 10, 15, 25, 50, 75, 100, 150, 200, 300, 500, 1000),
    "seconds": (0, 2, 3, 5, 8, 10, 15, 20, 30, 45, 60, 120),
    "minutes": (0, 5, 10, 15, 20, 25, 30, 45, 60, 90, 120),
}


class LobbyStage(Stage):
    def show(self, screen: Screen, now: Now) -> None:
        table, words = self.mirror.table, self.words
        count = f"{len(table.seats)}/{table.size}" if table.size else str(len(table.seats))
        others = ", ".join(table.addresses[1:])
        notes = [
            self._league(),
            length_of(table.tournament, words) if table.tournament else "",
            self._uneven_links() or (others and words("Other addresses: {list}", list=others)),
        ]
        line = self._join_line()
        screen.lobby = Lobby(
            words("Others join with:") if line else words("A table of your own, against bots"),
            line,
            " ".join(filter(None, notes)),
            words("Players: {count}", count=count),
            seat_rows(self.viewer),
            self._watchers(),
            words("The game and its rules"),
            setting_rows(self.viewer),
            own_row(self.viewer),
            ready_made := preset_options(self.viewer),
            next((one.label for one in reversed(ready_made) if one.chosen), self._own_rules()),
            game_options(self.viewer),
            saving_offers(self.viewer),
        )
        screen.standings = league_table(table, words)

    def prompt(self, now: Now) -> Prompt:
        table, words, missing = self.mirror.table, self.words, self._missing()
        if table.tournament:
            return between_matches(self.viewer, table.tournament)[0]
        if self.viewer.setup.television:
            return Prompt(missing or words("Waiting for the host to start."))
        if self.viewer.may(actions.SetLevel("normal")):
            return self._leaders_prompt(missing)
        if self.viewer.may(actions.Start()) and not missing and table.game:
            return self._start_prompt()
        if waiting := my_turn_to_wait(self.viewer):
            return Prompt(waiting, "plain")
        if table.seat is None:
            return Prompt(words("You are watching. Would you like to play?"), "good", ("sit",))
        if missing:
            return Prompt(missing)
        waiting = words("Waiting for the host to start. Read the rules meanwhile.")
        return Prompt(waiting, "strong", ("help",))

    def offers(self) -> list[Offer]:
        viewer, table, words = self.viewer, self.mirror.table, self.words
        start = Offer("start", words("start"), actions.Start(), "enter", "main", not table.missing)
        if table.tournament:
            offers = between_matches(viewer, table.tournament)[1]
        elif table.game:
            offers = start_offers(viewer, start)
        else:
            choose = Offer("game", words("choose the game"), Ask("game"), "enter", "main")
            offers = opening(viewer, choose, [actions.ChooseGame("")])
        if table.seat is None and not (offers or viewer.me.wants_seat):
            offers = [replace(one, key="enter", kind="main") for one in offers_for("sit", viewer)]
        offers += viewer.permitted(self._leaders_offers())
        return offers + tables_offers(viewer) + phones_offers(viewer)

    def facts(self) -> list[Fact]:
        mirror, table, words = self.mirror, self.mirror.table, self.words
        line, facts = self._join_line(), []
        facts += [
            Fact("join", words("Others join with: {line}", line=line) if line else ""),
            Fact("phones", words("Phones join at {link}", link=table.link) if table.link else ""),
            Fact("seats", words("At the table: {names}.", names=words.listed(mirror.names))),
            Fact("watchers", self._watchers()),
        ]
        if mirror.game:
            rules = ", ".join(f"{key} {spell(value)}" for key, value in table.rules.items())
            facts.append(Fact("game", words("The game is {game}.", game=mirror.game.title)))
            facts.append(Fact("rules", words("House rules: {rules}.", rules=rules)))
        facts.append(Fact("handicaps", "; ".join(handicaps(table, words))))
        standings = league_table(table, words)
        facts.append(Fact("league", self._league()))
        facts.append(
            Fact("standings", f"{standings.line}." if standings and standings.line else "")
        )
        facts.append(Fact("locked", words("The table is locked.") if table.locked else ""))
        facts.append(Fact("password", words("It has a password.") if table.password else ""))
        uneven = self._uneven_links()
        if uneven and self.viewer.may(actions.SetRule(_EVEN_PING, "on")):
            uneven += " " + words("Type rule even_ping=on.")
        facts.append(Fact("uneven", uneven))
        missing = self._missing()
        if table.tournament:
            following = tournament_fact(self.viewer, table.tournament)
        elif not self.viewer.may(actions.Start()):
            waiting = my_turn_to_wait(self.viewer)
            following = waiting or missing or words("Waiting for the host to start.")
        elif not table.game:
            following = words(
                "Which game? Type game and one of {games}.", games=words.listed([*GAMES])
            )
        elif missing:
            following = f"{missing} {words('Type bot to add a bot.')}"
        else:
            following = words("Type start to begin, or help for all commands.")
        if self.viewer.may(actions.Start()) and not table.tournament:
            facts.append(Fact("left out", left_out(self.viewer)))
        return [*facts, Fact("next", following)]

    def _leaders_prompt(self, missing: str) -> Prompt:
        table, words = self.mirror.table, self.words
        if not table.game:
            return Prompt(words("Choose the game."), "good", ("game",))
        if table.missing and self.viewer.may(actions.AddBot()):
            text = f"{left_out(self.viewer)} {missing} {words('Add a bot?')}"
            return Prompt(text.strip(), "good", ("bot",))
        if missing:
            return Prompt(f"{left_out(self.viewer)} {missing}".strip(), "good")
        return self._start_prompt()

    def _start_prompt(self) -> Prompt:
        table, words = self.mirror.table, self.words
        notes = [left_out(self.viewer)]
        if away := [name for name in table.own.players if table.own.absent.get(name) == "away"]:
            who = named_or_counted(away, words)
            notes.append(words("If you start now, a bot plays for {who}.", who=who))
        if any(notes):
            return Prompt(" ".join(filter(None, notes)), "good", ("start",))
        if self._uneven_links() and self.viewer.may(actions.SetRule(_EVEN_PING, "on")):
            text = words("Start, or let reaction time decide races.")
            return Prompt(text, "good", ("start", "even"))
        return Prompt(words("Start when everyone is here."), "good", ("start",))

    def _leaders_offers(self) -> list[Offer]:
        table, words = self.mirror.table, self.words
        offers = offers_in("lobby", self.viewer)
        if table.own.bots:
            removal = actions.Remove(self._spare_bot())
            offers.append(Offer("remove", words("remove a bot"), removal, "x"))
        presets = Offer("preset", words("ready-made"), Ask("preset"), "r")
        offers += opening(self.viewer, presets, [actions.UsePreset("")])
        if self._uneven_links():
            even_out = actions.SetRule(_EVEN_PING, "on")
            offers.append(Offer("even", words("even out pings"), even_out, "e", occasional=True))
        return offers

    def _spare_bot(self) -> str:
        """The latest one that is no person's partner, or at least not the viewer's."""
        table, seats = self.mirror.table, self.mirror.table.seats
        teams = team_by_seat(self.mirror.game, len(seats))
        peoples = {teams.get(at) for at, one in enumerate(seats) if not one.bot}
        mine = teams.get(table.seat or 0)
        bots = [at for at, one in enumerate(seats) if one.bot]
        at = max(bots, key=lambda at: (teams.get(at) not in peoples, teams.get(at) != mine, at))
        return seats[at].name

    def _league(self) -> str:
        table, words = self.mirror.table, self.words
        if table.league and table.league_remembered:
            text = words("The league is {league}, for matches with two of its people.")
            return text.format(league=table.league)
        return words("The league is {league}.", league=table.league) if table.league else ""

    def _own_rules(self) -> str:
        game = self.mirror.game
        return unusual_rules(game, self.mirror.table.rules, self.words) if game else ""

    def _missing(self) -> str:
        return what_is_missing(self.mirror.table, self.words) if self.mirror.table.game else ""

    def _uneven_links(self) -> str:
        mirror = self.mirror
        if mirror.table.rules.get(_EVEN_PING) is not False:
            return ""
        pings = [mirror.pings.get(one.name) for one in mirror.table.seats if not one.bot]
        known = [ping for ping in pings if ping is not None]
        if not known or max(known) - min(known) < UNEVEN_MS:
            return ""
        return self.words("The pings differ enough to decide races.")

    def _join_line(self) -> str:
        addresses = self.mirror.table.addresses
        return join_line(addresses[0]) if addresses and not self.viewer.setup.solo else ""

    def _watchers(self) -> str:
        table, words = self.mirror.table, self.words
        queue, resting = table.own.queue, [one.name for one in table.watchers if one.on_break]
        others = [one.name for one in table.guests if one.name not in queue + resting]
        groups = {
            N_("In the queue: {names}."): queue,
            N_("On a break: {names}."): resting,
            N_("Watching: {names}."): others,
        }
        return " ".join(
            words(text, names=words.listed(names)) for text, names in groups.items() if names
        )


def game_options(viewer: Viewer) -> list[Option]:
    return [
        Option(
            game.title,
            viewer.words(game.phrases.in_a_line),
            game is viewer.mirror.game,
            actions.ChooseGame(name) if viewer.may(actions.ChooseGame(name)) else None,
            [*game.phrases.emblem],
        )
        for name, game in GAMES.items()
    ]


def seat_rows(viewer: Viewer) -> list[Row]:
    """No teams are shown until there are players enough for them."""
    game, size = viewer.mirror.game, len(viewer.names)
    teams = team_by_seat(game, size) if game and size in game.sizes else {}
    return [_seat(viewer, seat, teams.get(seat)) for seat in range(size)]


def own_row(viewer: Viewer) -> Row:
    me, words = viewer.me, viewer.words
    offers = [name_offer(me, words), face_offer(words)]
    offers += [
        offer for command in ("sit", "watch", "iam") for offer in offers_for(command, viewer)
    ]
    return Row("me", me.name, "", "", offers=offers, face=face_of(me))


def setting_rows(viewer: Viewer) -> list[Row]:
    """The rules come last, since there may be more of them than fit."""
    game, rows = viewer.mirror.game, [_game(viewer), *tournament_rows(viewer), _level(viewer)]
    if not viewer.setup.solo:
        rows.append(_league(viewer))
    if game:
        rules = game.with_defaults(viewer.mirror.table.rules)
        rows += [
            _rule(viewer, game.house_rules[key], one)
            for key, one in game.rule_words.items()
            if one.matters(rules)
        ]
    return rows


def stepped(rule: HouseRule, value: Value, step: int) -> Value:
    if rule.options:
        at = rule.options.index(value) if value in rule.options else 0
        return rule.options[(at + step) % len(rule.options)]
    number = float(rule.default if isinstance(value, str) else value)
    ladder = (range(rule.least, rule.most + 1) if rule.least else _LADDERS[rule.unit])[::step]
    return next((rung for rung in ladder if (rung - number) * step > 0), number)


def _changed_by(viewer: Viewer, row: Row, change: Callable[[int], Action], verb: str = "") -> Row:
    if viewer.may(more := change(1)):
        row.verb, row.less, row.more = verb or viewer.words("change"), change(-1), more
    return row


def _game(viewer: Viewer) -> Row:
    game, words, names = viewer.mirror.game, viewer.words, list(GAMES)
    row = Row("game", words("Game"), words("not chosen"), "")
    if game:
        row.value, row.meaning = game.title, words(game.phrases.in_a_line)
    choose = Offer("game", words("choose the game"), Ask("game"))
    row.offers += opening(viewer, choose, [actions.ChooseGame("")])

    def change(step: int) -> Action:
        at = names.index(game.name) + step if game else 0
        return actions.ChooseGame(names[at % len(names)])

    return _changed_by(viewer, row, change)


def _rule(viewer: Viewer, rule: HouseRule, described: RuleWords) -> Row:
    words, may_set = viewer.words, viewer.may(actions.SetRule(rule.key, ""))
    value = viewer.mirror.table.rules.get(rule.key, rule.default)
    label, meaning = words(described.label), words(described.meaning)
    row = Row(f"rule {rule.key}", label, described.value(value, words), meaning)
    row.folded = value == rule.default and not described.options
    for option, texts in described.options.items():
        action = actions.SetRule(rule.key, option) if may_set else None
        row.options.append(Option(words(texts[0]), words(texts[1]), option == value, action))
    if may_set and not rule.options:
        row.typed = f"/rule {rule.key}="
        number = spell(value).replace(".", words.decimal_mark)
        row.field = Field(rule.key, label, row.typed, number, meaning, most=rule.most)
        row.field.least, row.field.blank = rule.least, spell(rule.default if rule.least else 0)
        row.field.fraction = bool(rule.unit)

    def change(step: int) -> Action:
        return actions.SetRule(rule.key, spell(stepped(rule, value, step)))

    return _changed_by(viewer, row, change)


def _level(viewer: Viewer) -> Row:
    level, words = viewer.mirror.table.level, viewer.words
    row = Row("level", words("Bots"), words(LEVEL_NAMES[level]), words("How well the bots play."))

    def change(step: int) -> Action:
        return actions.SetLevel(LEVELS[(LEVELS.index(level) + step) % len(LEVELS)])

    return _changed_by(viewer, row, change)


def _league(viewer: Viewer) -> Row:
    table, words = viewer.mirror.table, viewer.words
    field = league_field(viewer)
    row = Row("league", field.label, table.league or words("none"), field.hint, note=table.league)
    if may_set := viewer.may(actions.SetLeague()):
        row.field = field
        if has_league_choices(viewer):
            row.offers.append(Offer("league", words("league"), Ask("league")))
        row.offers.append(
            Offer("league name", words("name a league"), field.opener, "n", field=field)
        )
    else:
        row.offers.append(Offer("standings", words("Standings"), Read("standings")))
    known = {folded(name): name for name in ["", *known_leagues(viewer)]}

    def change(step: int) -> Action:
        if len(known) == 1:
            return field.opener
        at = list(known).index(folded(table.league)) + step
        return actions.SetLeague([*known.values()][at % len(known)])

    return _changed_by(viewer, row, change) if may_set else row


def _seat(viewer: Viewer, seat: int, team: int | None) -> Row:
    mirror, words, person = viewer.mirror, viewer.words, viewer.mirror.table.seats[seat]
    who, link = person.name, link_label(person, mirror.ping(seat), words)
    role = words("host") if who == mirror.table.leader else ""
    meaning = words(mirror.game.phrases.seating) if mirror.game else ""
    if person.bot and mirror.game:
        role, character = mirror.game.load_presenter().bot_character(who, words)
        meaning = character or meaning
    role = near_miss_note(viewer, who) or ", ".join(
        filter(None, (handicap_note(person, words), role))
    )
    row = Row(f"seat {who}", who, f"{role} {link.text}".strip(), meaning, team)
    row.face, row.note = face_of(person), role if link.tone == "quiet" else row.value
    if who == mirror.name:
        naming, facing = name_offer(person, words), face_offer(words)
        row.offers += [
            replace(naming, label=viewer.label(words("name"), naming.label), key="n"),
            replace(facing, label=viewer.label(words("face"), facing.label), key="f"),
        ]
    label = viewer.label(words("pair"), words("choose a partner"))
    if len(mirror.names) > 2:
        pairings = (actions.Pair(who, other) for other in mirror.table.everyone + mirror.names)
        row.offers += opening(
            viewer, Offer(f"pair {who}", label, AskWhom("pair", who), "a"), pairings
        )
    row.offers += handicap_offers(viewer, person)
    if not person.bot:
        label = viewer.label(words("to watch"), words("watch instead of playing"))
        row.offers += viewer.permitted([Offer(f"bench {who}", label, actions.Bench(who), "w")])
    removal = carefully(actions.Remove(who), viewer)
    row.offers += viewer.permitted([Offer(f"remove {who}", words("remove"), removal, "x")])

    def change(step: int) -> Action:
        return actions.MoveTo(who, (seat + step) % len(mirror.names))

    return _changed_by(viewer, row, change, words("change seat"))

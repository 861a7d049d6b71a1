"""The lobby: how to join, who is here, the game and its rules."""

from collections.abc import Callable

from kortnet.engine import actions
from kortnet.engine.actions import Action
from kortnet.engine.house_rules import HouseRule, Value, spell
from kortnet.engine.levels import LEVELS
from kortnet.engine.phrasebook import RuleWords
from kortnet.engine.plaintext import folded
from kortnet.engine.screen import Errand, Fact, Lobby, Now, Offer, Option, Prompt, Row, Screen
from kortnet.games import GAMES
from kortnet.present.menus import asking
from kortnet.present.phones import phones_offers
from kortnet.present.round import link_label
from kortnet.present.stage import Stage
from kortnet.present.standings import league_table
from kortnet.present.summaries import LEVEL_NAMES, join_line, team_by_seat, what_is_missing

UNEVEN_MS = 20
_EVEN_PING = "even_ping"
_POINTS = (0, 1, 2, 3, 5, 7, 10, 15, 25, 50, 75, 100, 150, 200, 300, 500, 1000)
_SECONDS = (0, 2, 3, 5, 8, 10, 15, 20, 30, 45, 60, 120)


_LADDERS = {
    "": _POINTS,
    "seconds": _SECONDS,
    "minutes": (0, 5, 10, 15, 20, 25, 30, 45, 60, 90, 120),
}


def stepped(rule: HouseRule, value: Value, step: int) -> Value:
    if rule.options:
        at = rule.options.index(value) if value in rule.options else 0
        return rule.options[(at + step) % len(rule.options)]
    number = float(rule.default if isinstance(value, str) else value)
    ladder = _LADDERS[rule.unit][::step]
    return next((rung for rung in ladder if (rung - number) * step > 0), number)


class LobbyStage(Stage):
    def show(self, screen: Screen, now: Now) -> None:
        table, words = self.mirror.table, self.words
        count = f"{len(table.seats)}/{table.size}" if table.size else str(len(table.seats))
        others = ", ".join(table.addresses[1:])
        notes = [
            words("The table is locked.") * table.locked,
            words("It has a password.") * table.password,
            self._uneven_links() or words("Other addresses: {list}", list=others) * bool(others),
        ]
        line = self._join_line()
        screen.lobby = Lobby(
            words("Others join with:") if line else words("A table of your own, against bots"),
            line,
            " ".join(filter(None, notes)),
            words("Players: {count}", count=count),
            self._seats(),
            self._watchers(),
            words("The game and its rules"),
            [self._game(), *self._rules(), self._level(), *self._league()],
        )
        screen.standings = league_table(table, words)

    def prompt(self, now: Now) -> Prompt:
        table, words, missing = self.mirror.table, self.words, self._missing()
        if self.viewer.occasion.television:
            return Prompt(missing or words("Waiting for the host to start."))
        if not self.mirror.leads:
            waiting = words("Waiting for the host to start. Read the rules meanwhile.")
            return Prompt(missing) if missing else Prompt(waiting, "strong", ("help",))
        if not table.game:
            return Prompt(words("Choose the game."), "good", ("game",))
        if table.missing and table.missing.code == "too_few_players":
            return Prompt(f"{missing} {words('Add a bot?')}", "good", ("bot",))
        if missing:
            return Prompt(missing, "good")
        if self._uneven_links():
            return Prompt(words("Let reaction time decide races?"), "good", ("even",))
        return Prompt(words("Start when everyone is here."), "good", ("start",))

    def offers(self) -> list[Offer]:
        table, words = self.mirror.table, self.words
        if not self.mirror.leads:
            return phones_offers(self.viewer)
        first = Offer("start", words("start"), actions.Start(), "enter", "main")
        if not table.game:
            first = Offer("game", words("choose the game"), asking("game"), "enter", "main")
        offers = [first, Offer("bot", words("add a bot"), actions.AddBot(), "b")]
        if bots := [person.name for person in table.seats if person.bot]:
            offers.append(Offer("remove", words("remove a bot"), actions.Remove(bots[-1]), "x"))
        offers.append(Offer("preset", words("ready-made"), asking("preset"), "r"))
        if len(table.seats) > 2:
            offers.append(Offer("shuffle", words("draw seats"), actions.Shuffle(), "s"))
        if self._uneven_links():
            even_out = actions.SetRule(_EVEN_PING, "on")
            offers.append(Offer("even", words("even out pings"), even_out, "e"))
        return offers + phones_offers(self.viewer)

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
        league, standings = table.league, league_table(table, words)
        facts.append(Fact("league", words("The league is {league}.", league=league) * bool(league)))
        facts.append(Fact("standings", f"{standings.line}." if standings else ""))
        facts.append(Fact("locked", words("The table is locked.") * table.locked))
        uneven = self._uneven_links()
        if uneven and mirror.leads:
            uneven += " " + words("Type rule even_ping=on.")
        facts.append(Fact("uneven", uneven))
        missing = self._missing()
        if not mirror.leads:
            following = missing or words("Waiting for the host to start.")
        elif not table.game:
            following = words(
                "Which game? Type game and one of {games}.", games=words.listed([*GAMES])
            )
        elif missing:
            following = f"{missing} {words('Type bot to add a bot.')}"
        else:
            following = words("Type start to begin, or help for all commands.")
        return [*facts, Fact("next", following)]

    def _missing(self) -> str:
        return what_is_missing(self.mirror.table, self.words) if self.mirror.table.game else ""

    def _uneven_links(self) -> str:
        mirror = self.mirror
        if mirror.table.rules.get(_EVEN_PING) is not False:
            return ""
        pings = [0 if one.bot else mirror.pings.get(one.name) for one in mirror.table.seats]
        known = [ping for ping in pings if ping is not None]
        if not known or max(known) - min(known) < UNEVEN_MS:
            return ""
        return self.words("The pings differ enough to decide races.")

    def _join_line(self) -> str:
        addresses = self.mirror.table.addresses
        return join_line(addresses[0]) if addresses and not self.viewer.occasion.solo else ""

    def _watchers(self) -> str:
        names = self.words.listed([person.name for person in self.mirror.table.watchers])
        return self.words("Watching: {names}.", names=names) if names else ""

    def _changed_by(self, row: Row, verb: str, change: Callable[[int], Action]) -> Row:
        if self.mirror.leads:
            row.verb, row.less, row.more = verb, change(-1), change(1)
        return row

    def _game(self) -> Row:
        game, words, names = self.mirror.game, self.words, list(GAMES)
        row = Row("game", words("Game"), words("not chosen"), "")
        if game:
            row.value, row.meaning = game.title, words(game.phrases.in_a_line)

        def change(step: int) -> Action:
            return actions.ChooseGame(
                names[(names.index(game.name) + step) % len(names) if game else 0]
            )

        return self._changed_by(row, words("change"), change)

    def _rules(self) -> list[Row]:
        game = self.mirror.game
        described = game.rule_words if game else {}
        return [self._rule(game.house_rules[key], described[key]) for key in described if game]

    def _rule(self, rule: HouseRule, described: RuleWords) -> Row:
        words, leads = self.words, self.mirror.leads
        value = self.mirror.table.rules.get(rule.key, rule.default)
        label, meaning = words(described.label), words(described.meaning)
        row = Row(f"rule {rule.key}", label, described.value(value, words), meaning)
        for option, (label, meaning) in described.options.items():
            action = actions.SetRule(rule.key, option) if leads else None
            row.options.append(Option(words(label), words(meaning), option == value, action))
        if leads and not rule.options:
            row.typed = f"/rule {rule.key}="

        def change(step: int) -> Action:
            return actions.SetRule(rule.key, spell(stepped(rule, value, step)))

        return self._changed_by(row, words("change"), change)

    def _level(self) -> Row:
        level, words = self.mirror.table.level, self.words
        row = Row(
            "level", words("Bots"), words(LEVEL_NAMES[level]), words("How well the bots play.")
        )

        def change(step: int) -> Action:
            return actions.SetLevel(LEVELS[(LEVELS.index(level) + step) % len(LEVELS)])

        return self._changed_by(row, words("change"), change)

    def _league(self) -> list[Row]:
        table, words = self.mirror.table, self.words
        if self.viewer.occasion.solo:
            return []
        meaning = words("A league's results are shared between the laptops that meet in it.")
        row = Row("league", words("League"), table.league or words("none"), meaning)
        naming = Errand("type", "/league ")
        if self.mirror.leads:
            row.offers.append(Offer("league", words("name a league"), naming, "n"))
        known = {folded(name): name for name in ["", *table.leagues, table.league]}

        def change(step: int) -> Action:
            at = list(known).index(folded(table.league)) + step
            return (
                actions.SetLeague([*known.values()][at % len(known)])
                if known.keys() - {""}
                else naming
            )

        return [self._changed_by(row, words("change"), change)]

    def _seats(self) -> list[Row]:
        teams = team_by_seat(self.mirror.game, len(self.mirror.names))
        return [self._seat(seat, teams.get(seat)) for seat in range(len(self.mirror.names))]

    def _seat(self, seat: int, team: int | None) -> Row:
        mirror, words, person = self.mirror, self.words, self.mirror.table.seats[seat]
        who = person.name
        role = words("host") * (who == mirror.table.leader)
        meaning = words(mirror.game.phrases.seating) if mirror.game else ""
        if person.bot and mirror.game:
            role, character = mirror.game.load_presenter().bot_character(who, words)
            meaning = character or meaning
        value = f"{role} {link_label(self.viewer, seat).text}".strip()
        row = Row(f"seat {who}", who, value, meaning, team)
        if mirror.leads and mirror.game and mirror.game.has_teams and len(mirror.names) > 2:
            row.offers.append(Offer(f"pair {who}", words("pair"), asking(f"pair {who}"), "a"))
        if mirror.leads and not person.bot:
            row.offers.append(Offer(f"bench {who}", words("to watch"), actions.Bench(who), "w"))
        if mirror.leads and who != mirror.name:
            removal = actions.Remove(who) if person.bot else asking(f"remove {who}")
            row.offers.append(Offer(f"remove {who}", words("remove"), removal, "x"))

        def change(step: int) -> Action:
            return actions.MoveTo(who, (seat + step) % len(mirror.names))

        return self._changed_by(row, words("change seat"), change)

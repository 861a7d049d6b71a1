"""The lobby: how to join, who is here, the game and its rules."""

from msgspec.structs import replace

from kortnet.engine import actions
from kortnet.engine.house_rules import spell
from kortnet.engine.screen import Fact, Lobby, Now, Offer, Prompt, Screen
from kortnet.games import GAMES
from kortnet.present.lobby_rows import own_row, presets, seat_rows, setting_rows
from kortnet.present.menus import asking, sitting_offer
from kortnet.present.phones import phones_offers
from kortnet.present.stage import Stage
from kortnet.present.standings import league_table
from kortnet.present.summaries import join_line, named_or_counted, unusual_rules, what_is_missing

UNEVEN_MS = 20
_EVEN_PING = "even_ping"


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
            seat_rows(self.viewer),
            self._watchers(),
            words("The game and its rules"),
            setting_rows(self.viewer),
            own_row(self.viewer),
            ready_made := presets(self.viewer),
            next((one.label for one in ready_made if one.chosen), self._own_rules()),
        )
        screen.standings = league_table(table, words)

    def prompt(self, now: Now) -> Prompt:
        table, words, missing = self.mirror.table, self.words, self._missing()
        if self.viewer.setup.television:
            return Prompt(missing or words("Waiting for the host to start."))
        if self.mirror.leads:
            return self._leaders_prompt(missing)
        if table.seat is None:
            return Prompt(words("You are watching. Would you like to play?"), "good", ("sit",))
        if missing:
            return Prompt(missing)
        if self.viewer.may_start and table.game:
            return Prompt(words("Start when everyone is here."), "good", ("start",))
        waiting = words("Waiting for the host to start. Read the rules meanwhile.")
        return Prompt(waiting, "strong", ("help",))

    def offers(self) -> list[Offer]:
        viewer, table, words = self.viewer, self.mirror.table, self.words
        start = Offer("start", words("start"), actions.Start(), "enter", "main", not table.missing)
        if self.mirror.leads:
            choose = Offer("game", words("choose the game"), asking("game"), "enter", "main")
            offers = [start if table.game else choose, *self._leaders_offers()]
        elif table.seat is None:
            offers = [replace(sitting_offer(viewer), key="enter", kind="main")]
        else:
            offers = [start] if viewer.may_start and table.game else []
        return offers + phones_offers(viewer)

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
        if not self.viewer.may_start:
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

    def _leaders_prompt(self, missing: str) -> Prompt:
        table, words = self.mirror.table, self.words
        if not table.game:
            return Prompt(words("Choose the game."), "good", ("game",))
        if table.missing and table.missing.code == "too_few_players":
            return Prompt(f"{missing} {words('Add a bot?')}", "good", ("bot",))
        if missing:
            return Prompt(missing, "good", ("bench",) * bool(table.missing))
        if self._uneven_links():
            return Prompt(
                words("Start, or let reaction time decide races."), "good", ("start", "even")
            )
        if away := [one.name for one in table.seats if not one.connected]:
            text = words(
                "If you start now, a bot plays for {who}.", who=named_or_counted(away, words)
            )
            return Prompt(text, "good", ("start",))
        return Prompt(words("Start when everyone is here."), "good", ("start",))

    def _leaders_offers(self) -> list[Offer]:
        table, words = self.mirror.table, self.words
        offers = [Offer("bot", words("add a bot"), actions.AddBot(), "b", repeats=True)]
        if bots := [person.name for person in table.seats if person.bot]:
            offers.append(Offer("remove", words("remove a bot"), actions.Remove(bots[-1]), "x"))
        if table.missing and table.missing.code in ("too_many_players", "someone_away"):
            label = words("leave someone out")
            offers.append(Offer("bench", label, asking("bench"), "o", occasional=True))
        offers.append(Offer("preset", words("ready-made"), asking("preset"), "r"))
        if len(table.seats) > 2:
            label = self.viewer.label(words("draw seats"), words("draw the seats by lot"))
            offers.append(Offer("shuffle", label, actions.Shuffle(), "s"))
        if self._uneven_links():
            even_out = actions.SetRule(_EVEN_PING, "on")
            offers.append(Offer("even", words("even out pings"), even_out, "e", occasional=True))
        return offers

    def _own_rules(self) -> str:
        game = self.mirror.game
        return unusual_rules(game, self.mirror.table.rules, self.words) if game else ""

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
        return join_line(addresses[0]) if addresses and not self.viewer.setup.solo else ""

    def _watchers(self) -> str:
        names = self.words.listed([person.name for person in self.mirror.table.watchers])
        return self.words("Watching: {names}.", names=names) if names else ""

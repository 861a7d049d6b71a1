"""Puts one viewer's screen model together: the stage, and the header and tip above it."""

from collections.abc import Callable

from msgspec.structs import replace

from kortnet.engine.actions import Deal
from kortnet.engine.presenting import Tip
from kortnet.engine.screen import (
    Ask,
    Conversation,
    Do,
    Fact,
    Job,
    Now,
    Offer,
    Prompt,
    Read,
    Screen,
    Text,
)
from kortnet.engine.table_view import TableView
from kortnet.games import GAMES
from kortnet.present.league import identity_fact
from kortnet.present.menus import question_for
from kortnet.present.narration import narrate
from kortnet.present.nudges import Nudge, Nudges, with_nudge
from kortnet.present.pages import page_for
from kortnet.present.phones import invitation
from kortnet.present.replay import show_last_round, step_on_show
from kortnet.present.stage import Stage
from kortnet.present.standings import running_table, tournament_table
from kortnet.present.summaries import why_halted
from kortnet.present.table_choices import handicaps
from kortnet.present.tables import in_the_queue, table_cards
from kortnet.present.tournament import (
    between_matches,
    length_of,
    my_standing,
    podium,
    stage_of,
    who_won_it,
)
from kortnet.present.viewer import Viewer
from kortnet.text.words import Words


class Composer:
    def __init__(
        self, viewer: Viewer, nudges: Nudges, own_offers: Callable[[Words], list[Offer]]
    ) -> None:
        self._viewer, self._nudges, self._own_offers = viewer, nudges, own_offers

    def screen(self, scene: str, stage: Stage, now: Now) -> Screen:
        viewer = self._viewer
        mirror, words = viewer.mirror, viewer.words
        table, interruption = mirror.table, self._interruption()
        offers = stage.offers() + _table_offers(words)
        if nudge := self._nudges.nudge(now) if viewer.channel.online else None:
            offers = with_nudge(offers, nudge)
            interruption = nudge.prompt() if nudge.urgent else interruption
        prompt = interruption or stage.prompt(now)
        title, notes = _title(viewer), [*_notes(table, words), mirror.name]
        feed = viewer.messages.feed(now, prompt.text)
        if nudge and nudge.text and not (nudge.urgent or feed.notice):
            feed = replace(feed, notice=Text(nudge.text, "good"))
        screen = Screen(now.time, None, scene, table.seat, title, notes, prompt, offers, feed)
        screen.name = mirror.name
        screen.conversation = Conversation(mirror.chat, mirror.chat_count)
        if viewer.question:
            screen.question = question_for(viewer, self._own_offers)
        screen.page = viewer.answer or (page_for(viewer, viewer.page) if viewer.page else None)
        if not viewer.setup.television or not _shows_the_room(table):
            stage.show(screen, now)
        if not screen.round or viewer.setup.television:
            self._show_room(screen)
        if viewer.coached and not interruption:  # the coach would be speaking of another prompt
            screen.tip, screen.pointed, cards = _coach_tip(viewer)
            screen.pointed_cards = [*cards]
        if viewer.setup.television:
            screen.invitation = invitation(table.link) if table.link else None
            screen.margins = list(viewer.messages.margins)
        if words.spoken:
            screen.facts = stage.facts() + self._facts(nudge, screen.tip)
        if step := step_on_show(viewer):
            show_last_round(screen, step, viewer)
        return screen

    def _show_room(self, screen: Screen) -> None:
        viewer, table, words = self._viewer, self._viewer.mirror.table, self._viewer.words
        screen.tables, screen.podium = table_cards(viewer), podium(table, words)
        if table.tournament and table.tournament.has_begun:
            if any(one.points for one in table.tournament.standings):  # or all would be first
                screen.standings = running_table(table, viewer.mirror.name, words)
            if not viewer.setup.television:
                screen.my_standing = my_standing(viewer, table.tournament)
            if screen.result and table.tournament.over:
                screen.result.banner = who_won_it(table.tournament, words)
        if not viewer.setup.television:
            return
        screen.queue = "" if table.is_split or screen.lobby else in_the_queue(table.own, words)
        if _shows_the_room(table):
            screen.title, screen.feed = _room_title(table, words), replace(screen.feed, news=[])
            screen.notes = []
            screen.prompt = Prompt("")
            if table.tournament:
                screen.prompt = between_matches(viewer, table.tournament)[0]

    def _facts(self, nudge: Nudge | None, tip: str) -> list[Fact]:
        table, words = self._viewer.mirror.table, self._viewer.words
        watching = self._viewer.game is not None and table.seat is None
        suggestion = nudge.text if nudge else ""
        if nudge and nudge.line:
            suggestion += " " + words("Type: {line}", line=nudge.line)
        return [
            Fact("watching", words("You are watching.") if watching and not suggestion else ""),
            Fact("halted", why_halted(table, words)),
            Fact("nudge", suggestion),
            Fact("tournament", self._tournament_fact()),
            Fact("tip", tip),
            identity_fact(self._viewer),
        ]

    def _tournament_fact(self) -> str:
        viewer, tournament = self._viewer, self._viewer.mirror.table.tournament
        if not tournament or viewer.mirror.table.in_play:
            return ""
        if not tournament.has_begun:
            return length_of(tournament, viewer.words)
        return tournament_table(tournament.standings, viewer.mirror.name, viewer.words).line + "."

    def _interruption(self) -> Prompt | None:
        viewer = self._viewer
        table, words = viewer.mirror.table, viewer.words
        if table.moving:
            return Prompt(words("The table is moving to another laptop…"), "urgent")
        if not viewer.channel.online:
            return Prompt(narrate(viewer.link_news, words), "urgent")
        if not (text := why_halted(table, words)):
            return None
        if deadline := None if table.paused else viewer.deadline("stand_in"):
            text += " " + words("A bot steps in soon.")
        has_remedy = viewer.has_the_say(Deal()) and not table.doubt
        return Prompt(text, "urgent", ("menu",) if has_remedy else (), deadline)


def _shows_the_room(table: TableView) -> bool:
    """On a television, in place of any one table. A final is watched from close by."""
    if table.tournament and table.tournament.has_begun:
        is_alone_in_play = [one.number for one in table.tables if one.in_play] == [
            table.table_number
        ]
        return not (is_alone_in_play and (table.tournament.final or not table.is_split))
    return table.is_split


def _table_offers(words: Words) -> list[Offer]:
    return [
        Offer("say", words("chat"), Job("type"), "t", "table"),
        Offer("help", words("help"), Read("help"), "?", "table"),
        Offer("menu", words("menu"), Ask("menu"), "tab", "table"),
        Offer("quit", words("leave"), Do("leave"), "q", "table"),
    ]


def _title(viewer: Viewer) -> list[str]:
    table, board, words = viewer.mirror.table, viewer.mirror.board, viewer.words
    last_round, is_lesson = board and board.last_round, viewer.setup.lesson
    if not table.game:
        return []
    game = GAMES[table.game]
    parts = [game.title]
    if table.is_split:
        parts.append(words("table {number}", number=table.table_number))
    if table.tournament and table.tournament.has_begun:
        parts.append(stage_of(table.tournament, words))
    if table.in_play:
        if last_round:
            parts.append(words("last round"))
        elif rounds := table.rules.get("rounds"):
            parts.append(words("round {round} of {rounds}", round=table.round, rounds=rounds))
        else:
            parts.append(words("round {round}", round=table.round))
        if (target := table.rules.get("target")) and not (last_round or is_lesson):
            parts.append(words(game.phrases.goal, target=target))
    return parts


def _room_title(table: TableView, words: Words) -> list[str]:
    if not (tournament := table.tournament):
        return [words("All the tables")]
    if not tournament.has_begun:
        return [words("Tournament"), length_of(tournament, words)]
    if tournament.draw:
        return [words("Tournament"), words("next: {stage}", stage=stage_of(tournament, words, 1))]
    return [words("Tournament"), stage_of(tournament, words)]


def _notes(table: TableView, words: Words) -> list[str]:
    away = ", ".join(person.name for person in table.seats if not person.connected)
    notes = [
        (f"({words('away')}: {away})", away),
        (words("NOT SAVED"), not table.saving),
        (words("password"), table.password and not table.in_play),
        (words("locked"), table.locked and not table.in_play),
        *((one, table.phase != "lobby") for one in handicaps(table, words)),
        (words("{count} watching", count=len(table.guests)), table.guests),
        (words("on television"), len(table.guests) < len(table.watchers)),
    ]
    return [note for note, applies in notes if applies]


def _coach_tip(viewer: Viewer) -> Tip:
    """Only a lesson has one between rounds."""
    game = viewer.game
    if not game or game.board.seat is None:
        return Tip()
    return game.tip() if game.board.phase == "playing" or viewer.setup.lesson else Tip()

"""One viewer: what they know, what they have open, and what they have been told."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Protocol

from kortnet.client.leagues import OwnLeagues
from kortnet.client.mirror import Mirror
from kortnet.client.session import OnAnswer
from kortnet.engine.actions import Action, Move, Ready, SaveRules, Share, Sit
from kortnet.engine.events import Event
from kortnet.engine.game import MatchView
from kortnet.engine.league_view import RecordSummary
from kortnet.engine.news import Disconnected
from kortnet.engine.permission import has_the_say, refusal
from kortnet.engine.presenting import GamePresenter
from kortnet.engine.refusals import Refused
from kortnet.engine.screen import (
    Ask,
    AskWhom,
    Confirm,
    Cue,
    Face,
    HandOrder,
    Job,
    Offer,
    Page,
    PageName,
    Tone,
)
from kortnet.engine.table_view import Person
from kortnet.games import GAMES
from kortnet.present.explain import explain
from kortnet.present.faces import face_of
from kortnet.present.messages import NOTICE_SECONDS, Messages
from kortnet.present.public import PublicScreen
from kortnet.text.words import N_, Words


class Channel(Protocol):
    """The way to the table."""

    mirror: Mirror
    online: bool
    leagues: OwnLeagues

    @property
    def unanswered(self) -> int: ...

    def send(self, action: Action, on_answer: OnAnswer) -> None: ...


@dataclass
class ViewerSetup:
    """What passes between the command line and the interface, besides the session."""

    solo: bool = False
    lesson: bool = False
    first_time: bool = False
    uncoached: set[str] = field(default_factory=set)  # the games with tips for their first round
    hand_order: HandOrder = "suit"
    keyboard: bool = True
    television: bool = False
    ascii_only: bool = False
    page_missing: bool = False  # the host is shown why phones cannot join
    left_running: bool = False  # set by the screen, when the host leaves the table to the others
    last_word: str = ""  # set by the presenter, for a player who has left
    lesson_wanted: str | None = None  # set by the screen, when a guided round is picked there


class Viewer:
    """The `Viewpoint` that a game's presenter is given."""

    def __init__(
        self, channel: Channel, words: Words, setup: ViewerSetup, clock: Callable[[], float]
    ) -> None:
        self.channel, self.mirror = channel, channel.mirror
        self.words, self.setup, self.clock = words, setup, clock
        self.game: GamePresenter[MatchView] | None = None
        self.messages = Messages()
        self.cues: list[Cue] = []
        self.public = PublicScreen(words)
        self.came_at = 0  # the serial of the latest public change that they did not see
        self.question: Ask | AskWhom | Confirm | None = None  # those that are open
        self.page: PageName | None = None
        self.has_moved = False  # in this round
        self.answer: Page | None = None  # to a typed question
        self.records: list[RecordSummary] = []  # the latest that were asked for
        self.link_news: Event = Disconnected()  # why the channel is not online
        self.on_change: Callable[[], None] = lambda: None
        self.declined = ""  # the league that they have chosen not to share
        self._lost_race = False

    @property
    def names(self) -> list[str]:
        return self.mirror.names

    @property
    def scorers(self) -> list[str]:
        """Whose score each seat has. After a match, that may be a bot or someone who has left."""
        return [one.scores_for or one.name for one in self.mirror.table.seats]

    @property
    def stood_in_for(self) -> bool:
        table = self.mirror.table
        return table.seat is not None and table.seats[table.seat].stand_in

    @property
    def coached(self) -> bool:
        return self.setup.lesson or self.mirror.table.game in self.setup.uncoached

    @property
    def hand_order(self) -> HandOrder:
        return self.setup.hand_order

    @property
    def me(self) -> Person:
        return self.mirror.table.person(self.mirror.name)

    def may(self, action: Action) -> bool:
        return (
            refusal(action.action if isinstance(action, Confirm) else action, self.mirror) is None
        )

    def has_the_say(self, action: Action) -> bool:
        """If not now, then at the right moment."""
        return has_the_say(action, self.mirror)

    def permitted(self, offers: Iterable[Offer]) -> list[Offer]:
        return [one for one in offers if one.action is None or self.may(one.action)]

    def label(self, for_a_key: str, for_a_button: str) -> str:
        """A row of keys has little room."""
        return for_a_key if self.setup.keyboard else for_a_button

    def face(self, seat: int) -> Face:
        return face_of(self.mirror.table.seats[seat])

    def deadline(self, timer: str) -> float | None:
        return self.mirror.deadlines.get(timer)

    def send(self, action: Action, on_refusal: Callable[[], None] = lambda: None) -> None:
        behind_another = bool(self.channel.unanswered)
        pending = self.game.pending(action) if self.game else ""

        def answered(refused: Refused | None) -> None:
            if pending and self.messages.notice is shown:
                self.messages.notice = None
                self.on_change()
            # A move made right behind a lost race must not hide who won it.
            hidden = behind_another and self._lost_race and not action.is_race
            self._lost_race = action.is_race and refused is not None
            if refused and not hidden:
                on_refusal()
                self.report(refused)
            elif not refused and (text := self.done(action)):
                self.tell(text, NOTICE_SECONDS / 2)

        self.messages.notice = None
        if isinstance(action, Move) and not isinstance(action, Ready):
            self.has_moved = True
            self.messages.note_my_move()
        if pending:
            self.tell(pending, tone="quiet")
        shown = self.messages.notice
        try:
            self.channel.send(action, answered)
        except Refused as refused:
            on_refusal()
            self.report(refused)

    def done(self, action: Action) -> str:
        """What to say when an action has succeeded with nothing to show for it."""
        match action:
            case SaveRules(name, True):
                return self.words(
                    "The rules are saved as “{text}”, on the host's laptop.", text=name
                )
            case Sit(True) if self.mirror.table.seat is None:
                return self.words("You have asked for a seat, and play when there is one.")
            case Share():
                league = self.channel.leagues.to_share(self.mirror.table)
                if not (self.mirror.hosts or self.channel.leagues.has(league)):
                    text = N_(
                        "You get {league}'s results once you have played, or the host agrees."
                    )
                    return self.words(text, league=league)
                return self.words("This laptop shares {league} with the table.", league=league)
        return self.game.done(action) if self.game else ""

    def explain(self, refused: Refused) -> str:
        game, words, details = self.mirror.game, self.words, refused.details
        if refused.code == "table_full":  # its own sentence is for someone who is not in yet
            queued = N_("All the seats are taken. You are number {place} in the queue.")
            place = details.get("place")
            return words(queued, place=place) if place else words("All the seats are taken.")
        if game and not self.setup.keyboard and (key := details.get("key")) in game.rule_words:
            label = words(game.rule_words[str(key)].label)
            refused = Refused(refused.code, **details | {"key": label})
        return explain(refused, words, self.names, game)

    def report(self, refused: Refused) -> None:
        self.tell(self.explain(refused), tone="warning")

    def tell(self, text: str, seconds: float = NOTICE_SECONDS, tone: Tone = "good") -> None:
        self.messages.give_notice(text, self.clock(), seconds, tone)
        self.on_change()

    def speak(self, language: str) -> None:
        self.words = GAMES.words(language, spoken=self.words.spoken)
        self.messages.news.clear()

    def tell_me(self, text: str, tone: Tone = "good") -> None:
        self.messages.tell_me(text, self.clock(), tone)
        self.cue(Cue("told", text))

    def switch_coach(self, *, on: bool) -> None:
        """For this game alone."""
        game = self.mirror.table.game
        if game and on != (game in self.setup.uncoached):
            self.setup.uncoached ^= {game}
            self.give_job(Job("coach" if on else "coached", game))

    def ask_about_move(self) -> None:
        self.question = Ask("move")

    def cue(self, cue: Cue) -> None:
        self.cues.append(cue)

    def give_job(self, job: Job) -> None:
        self.cue(Cue("errand", errand=job))

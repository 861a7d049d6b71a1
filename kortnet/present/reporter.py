"""Tells one viewer what has happened: as cues, as news and as notices."""

from collections.abc import Sequence

from kortnet.engine.events import Event, Race, RoundOver
from kortnet.engine.news import (
    AddressGone,
    Back,
    Chat,
    Disconnected,
    HandoverFailed,
    Included,
    LeagueRefused,
    MatchFailed,
    Merged,
    NotSaving,
    OtherTable,
    Pardoned,
    PassedOver,
    Queued,
    Started,
    Struck,
    TableMoved,
    TakenBack,
    TournamentWon,
    Unmerged,
)
from kortnet.engine.screen import Cue
from kortnet.present.narration import as_event, narrate
from kortnet.present.public import is_in_story
from kortnet.present.summaries import unusual_rules
from kortnet.present.viewer import Viewer


class Reporter:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer, self._mirror = viewer, viewer.mirror
        self._chat_count = self._mirror.chat_count

    def with_missed_chat(self, events: Sequence[Event]) -> Sequence[Event]:
        """What was said while the link was down comes first."""
        mirror = self._mirror
        if mirror.chat_count == self._chat_count:
            return events
        heard = sum(isinstance(event, Chat) for event in events)
        missed, self._chat_count = mirror.chat_count - self._chat_count - heard, mirror.chat_count
        earlier = mirror.chat[: len(mirror.chat) - heard]
        return [*map(as_event, earlier[-missed:]), *events] if missed > 0 else events

    def tell_of(self, events: Sequence[Event], now: float) -> None:
        viewer, mirror, spec, notices = self._viewer, self._mirror, self._mirror.game, []
        routine = spec.load_presenter().onlooker.routine if spec else ()
        for event in (event for event in events if type(event) not in routine):
            text = narrate(event, viewer.words, mirror.names, spec)
            if spec and type(event) in spec.phrases.fleeting:
                viewer.cue(Cue("told", text))
            elif notice := self._post(event, text, now):
                notices.append(notice)
        if notices:
            lasts = any(isinstance(one, TableMoved | HandoverFailed) for one in events)
            viewer.messages.give_notice(" ".join(notices), now, tone="strong", lasts=lasts)

    def _post(self, event: Event, text: str, now: float) -> str:
        """Returns what is worth a notice too."""
        viewer, table, spec = self._viewer, self._mirror.table, self._mirror.game
        if isinstance(event, RoundOver | TakenBack):
            viewer.messages.news.clear()
        if isinstance(event, RoundOver) and viewer.has_moved:
            viewer.switch_coach(on=False)
        if not text or event == Back(self._mirror.name) or isinstance(event, TournamentWon):
            return ""
        if let_in := event == Pardoned(self._mirror.name):
            text = viewer.words("The host has let you back in.")
        viewer.cue(Cue("told", text))
        playing = table.phase == "playing"  # a result says it all
        if isinstance(event, Race):
            viewer.messages.margins.append(text)
        if isinstance(event, Disconnected | OtherTable):
            viewer.link_news = event
        elif not (spec and playing and is_in_story(event, spec)):
            lasts = spec and is_in_story(event, spec) and isinstance(event, spec.phrases.lasting)
            viewer.messages.post(event, text, now, lasts=bool(lasts))
        if isinstance(event, Started) and (rules := self._house_rules()):
            viewer.cue(Cue("told", rules))
            return rules
        announced = spec and playing and isinstance(event, spec.phrases.announced)
        is_grave = isinstance(event, TakenBack | PassedOver | AddressGone | MatchFailed)
        is_grave |= isinstance(event, TableMoved | HandoverFailed | NotSaving)
        is_grave |= isinstance(event, Queued) and self._mirror.leads
        corrects = isinstance(event, Merged | Unmerged | Struck | Included | LeagueRefused)
        return text if let_in or announced or is_grave or corrects else ""

    def _house_rules(self) -> str:
        """For those who never saw the lobby, because their arrival started the match."""
        spec, words = self._mirror.game, self._viewer.words
        if not spec or self._viewer.setup.lesson:
            return ""
        rules = unusual_rules(spec, self._mirror.table.rules, words)
        return words("House rules: {rules}.", rules=rules) if rules else ""

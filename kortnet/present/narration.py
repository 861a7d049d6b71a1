"""What happened, in sentences. Every front end and the replay tell it the same way."""

from collections.abc import Sequence

from msgspec.structs import asdict

from kortnet.engine.events import Dealt, Event, LastRound, MatchOver, Race, RoundOver
from kortnet.engine.game import Standing
from kortnet.engine.news import (
    AddressGone,
    Allowed,
    Away,
    Back,
    BranchKept,
    Chat,
    ChatLine,
    Claimed,
    Disconnected,
    HandoverFailed,
    Joined,
    KeptWaiting,
    Leads,
    Left,
    NoResults,
    NotSaving,
    OtherTable,
    Pardoned,
    PassedOver,
    PauseAsked,
    Reconnected,
    Relieved,
    Relieves,
    Removed,
    Renamed,
    Saving,
    StandingIn,
    Started,
    TableMoved,
    TakenBack,
    TeamChat,
    WentOn,
    Won,
)
from kortnet.engine.phrasebook import Names
from kortnet.engine.spec import SomeSpec
from kortnet.games import GAMES
from kortnet.present.explain import explain, with_timing
from kortnet.present.summaries import how_round_ended, who_won
from kortnet.text.words import N_, Words

_SENTENCES: dict[type[Event], str] = {
    Joined: N_("{who} joined."),
    Left: N_("{who} left."),
    Away: N_("{who} is away."),
    Back: N_("{who} is back."),
    Removed: N_("{who} was removed from the table."),
    StandingIn: N_("A bot plays for {who} until they return."),
    KeptWaiting: N_("The table keeps waiting for {who}."),
    Claimed: N_("Another device asks for {who}'s seat. The host can allow it."),
    Allowed: N_("{who} may now join from the other device."),
    Won: N_("The match was won by {text}."),
    NotSaving: N_("The host cannot save the match (is the disk full?). Play goes on."),
    Saving: N_("The match is being saved again."),
    Disconnected: N_("The connection is lost. Trying to get back…"),
    Reconnected: N_("You are back at the table."),
    OtherTable: N_("Another table is at that address now. To sit at it, leave and join again."),
    Chat: N_("{who}: {text}"),
    TeamChat: N_("{who} (team): {text}"),
    Pardoned: N_("{who} may join again."),
    Renamed: N_("{who} is now called {text}."),
    Leads: N_("{who} runs the table now."),
    PauseAsked: N_("{who} asks for a pause."),
    Relieves: N_("{who} takes over from {text} at the next deal."),
    Relieved: N_("{who} has taken over from {text}."),
    LastRound: N_("This is the last round!"),
    TableMoved: N_("The table is now on {who}'s laptop."),
    HandoverFailed: N_("The table could not be opened on {who}'s laptop, so it stays here."),
    BranchKept: N_("The match went on without you. What was played here meanwhile is saved apart."),
    TakenBack: N_("The last moves did not reach the laptop that has the table, and are undone."),
    WentOn: N_("This match went on at {who}'s laptop. It goes on from there when {who} joins."),
    PassedOver: N_("Play goes on from here. What was played at {who}'s laptop does not count."),
    AddressGone: N_("The host no longer has {text}, so the table is open on all its addresses."),
    Dealt: N_("Round {count} is dealt."),
}


def narrate(event: Event, words: Words, names: Names = (), game: SomeSpec | None = None) -> str:
    """The event as a sentence, or nothing if the view says it better."""
    if event == Won(""):
        return who_won([], names, words)
    if template := _SENTENCES.get(type(event)):
        return words(template, **asdict(event))
    match event:
        case Started(name):
            return words("A match of {game} begins.", game=GAMES.title_of(name))
        case NoResults(why):
            return explain(why, words)
        case Race(winner, loser, ms, card, call, by):
            margin = words(
                "{who} beat {other} to {prize} by {ms} ms.",
                who=names[winner],
                other=names[loser],
                prize=words.card(card) if card else call,
                ms=words.milliseconds(ms),
            )
            return with_timing(margin, by, words)
    return game.phrases.narrate(event, names, words) if game else ""


def as_event(line: ChatLine) -> Chat:
    return (TeamChat if line.team else Chat)(line.who, line.text)


def narrate_step(
    events: Sequence[Event], ending: Standing, names: Names, game: SomeSpec, words: Words
) -> list[str]:
    """For a replay, where there is no view to tell how a round or the match ended."""
    lines = []
    for event in events:
        if isinstance(event, RoundOver) and ending.result:
            lines.append(how_round_ended(game, ending.result, names, words))
        elif isinstance(event, MatchOver):
            lines.append(who_won(ending.winners, names, words))
        elif sentence := narrate(event, words, names, game):
            lines.append(sentence)
    return lines

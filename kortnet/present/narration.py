"""What happened, in sentences. Every front end and the replay tell it the same way."""

from collections.abc import Sequence

from msgspec.structs import asdict

from kortnet.engine import news
from kortnet.engine.events import Dealt, Event, LastRound, MatchOver, Race, RoundOver
from kortnet.engine.game import Standing
from kortnet.engine.phrasebook import Names
from kortnet.engine.spec import SomeSpec
from kortnet.games import GAMES
from kortnet.present.explain import explain, with_timing
from kortnet.present.records import spoken_record
from kortnet.present.standings import listed_line
from kortnet.present.summaries import how_round_ended, who_won
from kortnet.text.words import N_, Words

_SENTENCES: dict[type[Event], str] = {
    news.Joined: N_("{who} joined."),
    news.Queued: N_("{who} waits for a seat, as number {count} in the queue."),
    news.MatchFailed: N_("A fault in kortnet ended this table's match. The host has it logged."),
    news.TournamentWon: N_("The tournament was won by {text}."),
    news.Left: N_("{who} left."),
    news.Away: N_("{who} is away."),
    news.Back: N_("{who} is back."),
    news.Removed: N_("{who} was removed from the table."),
    news.StandingIn: N_("A bot plays for {who} until they return."),
    news.KeptWaiting: N_("The table keeps waiting for {who}."),
    news.Claimed: N_("Another device asks for {who}'s seat. The host can allow it."),
    news.Allowed: N_("{who} may now join from the other device."),
    news.Won: N_("The match was won by {text}."),
    news.NotSaving: N_(
        "The host cannot save the match (is the disk full, or failing?). Play goes on."
    ),
    news.Saving: N_("The match is being saved again."),
    news.Disconnected: N_("The connection is lost. Trying to get back…"),
    news.Reconnected: N_("You are back at the table."),
    news.OtherTable: N_(
        "Another table is at that address now. To sit at it, leave and join again."
    ),
    news.Chat: N_("{who}: {text}"),
    news.TeamChat: N_("{who} (team): {text}"),
    news.Pardoned: N_("{who} may join again."),
    news.Renamed: N_("{who} is now called {text}."),
    news.Leads: N_("{who} runs the table now."),
    news.PauseAsked: N_("{who} asks for a pause."),
    news.Relieves: N_("{who} takes over from {text} at the next deal."),
    news.Relieved: N_("{who} has taken over from {text}."),
    news.Merged: N_("{who} now counts as {text}."),
    news.Unmerged: N_("{who} now counts as a person apart."),
    news.Included: N_("Match {count} now counts in {text}."),
    LastRound: N_("This is the last round!"),
    news.TableMoved: N_("The table is now on {who}'s laptop."),
    news.HandoverFailed: N_("The table could not be opened on {who}'s laptop, so it stays here."),
    news.BranchKept: N_(
        "The match went on without you. What was played here meanwhile is saved apart."
    ),
    news.TakenBack: N_(
        "The last moves did not reach the laptop that has the table, and are undone."
    ),
    news.PassedOver: N_(
        "Play goes on from here. What was played at {who}'s laptop does not count."
    ),
    news.AddressGone: N_(
        "The host no longer has {text}, so the table is open on all its addresses."
    ),
    Dealt: N_("Round {count} is dealt."),
}


def narrate(event: Event, words: Words, names: Names = (), game: SomeSpec | None = None) -> str:
    """The event as a sentence, or nothing if the view says it better."""
    if event == news.Won(""):
        return who_won([], names, words)
    if template := _SENTENCES.get(type(event)):
        return words(template, **asdict(event))
    match event:
        case news.Started(name):
            return words("A match of {game} begins.", game=GAMES.title_of(name))
        case news.NoResults(why) | news.LeagueRefused(why):
            return explain(why, words)
        case news.Struck(result):
            sentence = N_("Struck out: {match}.") if result.struck else N_("Counts again: {match}.")
            return words(sentence, match=listed_line(result, words))
        case news.RecordRead(records):  # on a screen, it is a page
            return "\n".join(spoken_record(one, words) for one in records) if words.spoken else ""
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


def as_event(line: news.ChatLine) -> news.Chat:
    return (news.TeamChat if line.team else news.Chat)(line.who, line.text)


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

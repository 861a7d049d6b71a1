"""The menus and questions of any table. Each is made afresh from how things stand."""

from collections.abc import Callable

from msgspec.structs import replace

from kortnet.client.mirror import Mirror
from kortnet.engine import actions
from kortnet.engine.phrasebook import on_or_off
from kortnet.engine.screen import (
    Ask,
    AskWhom,
    Confirm,
    Do,
    Job,
    Offer,
    Question,
    Read,
    Sort,
    Topic,
)
from kortnet.games import GAMES
from kortnet.present.faces import face_offer, face_question, name_offer
from kortnet.present.league import (
    include_question,
    league_offers,
    league_question,
    near_miss_question,
    strike_question,
)
from kortnet.present.offers import confirmation, offers_for, offers_in, whom_question, yes_or_no
from kortnet.present.phones import phones_offers
from kortnet.present.table_choices import forget_question, handicap_question, preset_question
from kortnet.present.tables import (
    seating_offers,
    seating_question,
    tables_offers,
    tables_question,
    turns_question,
)
from kortnet.present.tournament import tournament_offers, tournament_question
from kortnet.present.viewer import Viewer
from kortnet.text.words import N_, Words


def question_for(viewer: Viewer, own_offers: Callable[[Words], list[Offer]]) -> Question | None:
    """The open question, unless it has nothing to ask any more."""
    words = viewer.words
    match viewer.question:
        case AskWhom() as asked:
            return whom_question(viewer, asked)
        case Confirm(action):
            return confirmation(viewer, action)
        case Ask("menu"):
            return _main_menu(viewer, own_offers(words))
        case Ask("manage"):
            return _opened(_managing(viewer), words)
        case Ask("results"):
            return _opened(_results(viewer), words)
        case Ask("settings"):
            return _opened(_settings(viewer, own_offers(words)), words)
        case Ask("handicap", who):
            return handicap_question(viewer, who)
        case Ask(topic):
            return _QUESTIONS[topic](viewer)
    return None


def leave_question(viewer: Viewer) -> str:
    """There is one only when leaving would break something off."""
    table, setup, words = viewer.mirror.table, viewer.setup, viewer.words
    playing = table.in_play and not setup.lesson
    if viewer.mirror.hosts and table.is_anything_in_play and not setup.lesson:
        if not table.saving:
            return words("Close the table? The disk is failing, so the latest play will be lost.")
        if not setup.keyboard:
            return words("Close the table? The match is saved, and you can go on with it later.")
        command = "kortnet play --resume" if setup.solo else "kortnet host --resume"
        question = N_("Close the table? The match is saved, and {command} continues it.")
        return words(question, command=command)
    if viewer.mirror.hosts and _others(viewer.mirror):
        return words("Close the table for everyone?")
    if playing and table.seat is not None:
        return words("Leave the match? Join again to get your seat back.")
    return ""


def _leaving(viewer: Viewer) -> Question | None:
    if viewer.mirror.hosts and _has_company(viewer.mirror) and not viewer.setup.solo:
        return _hosts_ways_out(viewer)
    title = leave_question(viewer)
    return yes_or_no("leave", title, Job("leave"), viewer.words) if title else None


def _hosts_ways_out(viewer: Viewer) -> Question:
    words, table = viewer.words, viewer.mirror.table
    offers = [Offer("no", words("Stay"), Do("close"), "n")]
    if table.can_host:
        label = words("Hand the table to a guest's laptop, and leave")
        offers.append(Offer("handover", label, AskWhom("handover", then_leave=True), "h"))
    if viewer.setup.keyboard:  # a browser's tab can simply be closed
        label = words("Leave it running here, with someone else leading")
        offers.append(Offer("step_out", label, Do("step out"), "r"))
    offers.append(Offer("yes", words("Close the table for everyone"), Job("leave"), "y"))
    title = words("The table is on this laptop. What should become of it?")
    if table.is_anything_in_play and not table.saving:
        title += " " + words("The disk is failing, so if it is closed, the latest play is lost.")
    elif table.is_anything_in_play and viewer.setup.keyboard:
        title += " " + words("If it is closed, kortnet host --resume continues the match.")
    return Question("leave", title, offers)


def _main_menu(viewer: Viewer, own_offers: list[Offer]) -> Question:
    """What cannot wait comes first, and what can is in groups."""
    words = viewer.words
    offers = _claim_offers(viewer)
    offers += [replace(one, label=words("All the tables"), key="") for one in tables_offers(viewer)]
    offers = viewer.permitted(offers + _absence_offers(viewer)) + offers_in("menu", viewer)
    offers += _folded("manage", _managing(viewer))
    offers += [replace(one, label=words("Invite a phone"), key="") for one in phones_offers(viewer)]
    offers += _folded("results", _results(viewer))
    offers.append(Offer("chat", words("Read the chat"), Read("chat")))
    settings = _settings(viewer, own_offers)
    # The page has few of them, and shows its own settings below the menu.
    offers += _folded("settings", settings) if viewer.setup.keyboard else settings.offers
    # Whoever needs another language cannot read the name of a group.
    offers.append(Offer("language", words("Language: English"), Do("language")))
    offers.append(Offer("quit", words("Leave the table"), Do("leave")))
    return Question("menu", words("Menu"), offers)


def _folded(topic: Topic, group: Question) -> list[Offer]:
    """One row that opens the group, unless that would save none."""
    if len(group.offers) < 2:
        return group.offers
    return [Offer(group.id, f"{group.title}…", Ask(topic))]


def _opened(group: Question, words: Words) -> Question | None:
    back = Offer("menu", words("Back to the menu"), Ask("menu"))
    return replace(group, offers=[*group.offers, back]) if group.offers else None


def _managing(viewer: Viewer) -> Question:
    offers = seating_offers(viewer) + tournament_offers(viewer) + offers_in("manage", viewer)
    return Question("manage", viewer.words("Players and the table"), offers)


def _results(viewer: Viewer) -> Question:
    words = viewer.words
    offers = [
        Offer("scores", words("Score sheet and the evening's tally"), Read("scores")),
        Offer("standings", words("Standings"), Read("standings")),
        *league_offers(viewer),
    ]
    return Question("results", words("Scores and standings"), offers)


def _settings(viewer: Viewer, own_offers: list[Offer]) -> Question:
    table, words = viewer.mirror.table, viewer.words
    offers = []
    if table.seat is not None and not viewer.setup.lesson:
        label = f"{words('Coach')}: {on_or_off(viewer.coached, words)}"
        offers.append(Offer("coach", label, Do("coach")))
    if viewer.game and viewer.game.sorts_hand:
        is_by_rank = viewer.hand_order == "rank"
        label = words("Sort my hand by suit") if is_by_rank else words("Sort my hand by rank")
        offers.append(Offer("sort", label, Sort("suit" if is_by_rank else "rank")))
    if viewer.may(actions.Rename("")):
        offers.append(name_offer(viewer.me, words))
    offers += [face_offer(words), *own_offers]
    return Question("settings", words("Coach and settings"), offers)


def _absence_offers(viewer: Viewer) -> list[Offer]:
    """One row for each choice, however many are away."""
    words, away = viewer.words, [one for one in viewer.mirror.table.seats if not one.connected]
    awaited = [one.name for one in away if not one.stand_in]
    offers = []
    if len(awaited) > 1 and viewer.may(actions.StandIn(awaited[0])):
        offers.append(Offer("standin", words("Go on without them"), Do("go on")))
    elif awaited:
        label = words("Let a bot play for {who} now", who=awaited[0])
        offers.append(Offer(f"standin {awaited[0]}", label, actions.StandIn(awaited[0])))
    if len(away) > 1:
        offers += offers_for("wait", viewer)
    elif away:
        label = words("Keep waiting for {who}", who=away[0].name)
        offers.append(Offer(f"wait {away[0].name}", label, actions.StandIn(away[0].name, on=False)))
    return offers


def _claim_offers(viewer: Viewer) -> list[Offer]:
    table, words, offers = viewer.mirror.table, viewer.words, []
    claims = {who: address for one in table.tables for who, address in one.claims.items()}
    for who, address in claims.items():
        label = words("Give {who}'s seat to the device at {address}", who=who, address=address)
        offers.append(Offer(f"allow {who}", label, actions.Allow(who)))
        offers.append(
            Offer(f"deny {who}", words("Turn that device down"), actions.Allow(who, on=False))
        )
    return offers


def _has_company(mirror: Mirror) -> bool:
    """Others who are here, and not only to watch this table."""
    table = mirror.table
    onlookers = {one.name for one in table.watchers if not one.wants_seat}
    absent = {name for one in table.tables for name in one.absent}
    return bool(set(_others(mirror)) - onlookers - absent)


def _games(viewer: Viewer) -> Question | None:
    if not viewer.may(actions.ChooseGame("")):
        return None
    words, offers = viewer.words, []
    for name, game in GAMES.items():
        label = f"{game.title}: {words(game.phrases.in_a_line)}"
        offers.append(Offer(f"game {name}", label, actions.ChooseGame(name)))
    for name, game in GAMES.items() if viewer.setup.solo else ():
        label = words("New to {game}? Learn it in a guided round.", game=game.title)
        offers.append(Offer(f"learn {name}", label, Job("lesson", name)))
    offers = [replace(offer, key=str(number)) for number, offer in enumerate(offers, start=1)]
    suggested = len(GAMES) if viewer.setup.first_time else 0
    return Question("game", words("Which game?"), offers, suggested)


def _others(mirror: Mirror) -> list[str]:
    return [name for name in mirror.table.everyone if name != mirror.name]


_QUESTIONS: dict[Topic, Callable[[Viewer], Question | None]] = {
    "leave": _leaving,
    "face": lambda viewer: face_question(viewer.me, viewer.words),
    "move": lambda viewer: viewer.game.question() if viewer.game else None,
    "game": _games,
    "preset": preset_question,
    "forget": forget_question,
    "tables": tables_question,
    "seating": seating_question,
    "turns": turns_question,
    "tournament": tournament_question,
    "league": league_question,
    "near": near_miss_question,
    "strike": strike_question,
    "include": include_question,
}

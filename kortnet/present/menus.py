"""The menus and questions of any table. Each is made afresh from how things stand."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from kortnet.client.mirror import Mirror
from kortnet.engine import actions
from kortnet.engine.actions import Action
from kortnet.engine.permission import decides_pauses
from kortnet.engine.phrasebook import on_or_off
from kortnet.engine.screen import Choice, Errand, Offer, Question
from kortnet.games import GAMES
from kortnet.present.faces import face_offer, face_question, name_offer
from kortnet.present.league import league_offers, league_question
from kortnet.present.nudges import HALF_THE_MATCH, going_on
from kortnet.present.phones import phones_offers
from kortnet.present.questions import asking, confirm, opening, whom
from kortnet.present.table_choices import choices_question
from kortnet.present.tables import ending, everyone, seating_offers, tables_offers, tables_question
from kortnet.present.tournament import tournament_offers, tournament_question
from kortnet.present.viewer import Viewer
from kortnet.text.words import N_, Words


def question_for(viewer: Viewer, own_offers: Callable[[Words], list[Offer]]) -> Question | None:
    """The open question, unless it has nothing to ask any more."""
    mirror, words = viewer.mirror, viewer.words
    name, _space, about = viewer.question.partition(" ")
    match name:
        case "menu":
            return _main_menu(viewer, own_offers(words))
        case "manage":
            return _opened(_managing(viewer), words)
        case "results":
            return _opened(_results(viewer), words)
        case "settings":
            return _opened(_settings(viewer, own_offers(words)), words)
        case "face":
            return face_question(viewer.me, words)
        case "bench":
            return whom(viewer, words("Who sits out?"), _others(mirror), actions.Bench)
        case "game" if viewer.may(actions.ChooseGame("")):
            return _games(viewer)
        case "pair":
            title, names = words("Who plays with {who}?", who=about), everyone(mirror.table)
            names += mirror.table.own.bots
            return whom(viewer, title, names, partial(actions.Pair, about))
        case "relieve":
            title = f"{words('Whose seat and score?')} {words(HALF_THE_MATCH)}"
            return whom(viewer, title, mirror.names, actions.Relieve)
        case "standin":
            return whom(
                viewer, words("Let a bot play for whom?"), _playing(mirror), actions.StandIn
            )
        case "lead":
            return whom(viewer, words("Who should run the table?"), _others(mirror), actions.Lead)
        case "allow":
            return whom(viewer, words("Let whom back in?"), mirror.table.removed, actions.Allow)
        case "end" if not about:
            return ending(viewer, words("End the match as it stands?"), actions.End())
        case "continue" if mirror.table.doubt:
            title = words("Go on from here? Whatever was played on another laptop will not count.")
            return confirm(viewer, title, actions.Pause(on=False))
        case "handover" if viewer.has_the_say(actions.Handover("")):
            give = partial(Choice, "hand over and leave") if about else actions.Handover
            return whom(viewer, words("Whose laptop takes the table?"), mirror.table.can_host, give)
        case "leave" if mirror.hosts and _has_company(mirror) and not viewer.setup.solo:
            return _hosts_ways_out(viewer)
        case "leave" if title := leave_question(viewer):
            return confirm(viewer, title, Errand("leave"))
        case "remove" if about:
            title = words("Remove {who} for the rest of the evening?", who=about)
            return confirm(viewer, title, actions.Remove(about))
        case "remove":
            people = [who for who in _others(mirror) if viewer.may(actions.Remove(who))]
            return whom(viewer, words("Remove whom?"), people, lambda who: asking(f"remove {who}"))
    for asker in (league_question, tables_question, tournament_question, choices_question):
        if question := asker(viewer, name, about):
            return question
    return viewer.game.question(viewer.question) if viewer.game and name else None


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


def sitting_offer(viewer: Viewer) -> Offer:
    if viewer.mirror.table.seat is None and not viewer.me.wants_seat:
        return Offer("sit", viewer.words("Take a seat"), actions.Sit())
    return Offer("watch", viewer.words("Just watch"), actions.Sit(on=False))


def _hosts_ways_out(viewer: Viewer) -> Question:
    words, table = viewer.words, viewer.mirror.table
    offers = [Offer("no", words("Stay"), asking(""), "n")]
    if table.can_host:
        label = words("Hand the table to a guest's laptop, and leave")
        offers.append(Offer("handover", label, asking("handover and leave"), "h"))
    if viewer.setup.keyboard:  # a browser's tab can simply be closed
        label = words("Leave it running here, with someone else leading")
        offers.append(Offer("step_out", label, Choice("step out"), "r"))
    offers.append(Offer("yes", words("Close the table for everyone"), Errand("leave"), "y"))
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
    offers += _match_offers(viewer) + _players_offers(viewer)
    offers = viewer.permitted(offers)
    offers += _folded(_managing(viewer))
    offers += [replace(one, label=words("Invite a phone"), key="") for one in phones_offers(viewer)]
    offers += _folded(_results(viewer))
    offers.append(Offer("chat", words("Read the chat"), Choice("read", "chat")))
    settings = _settings(viewer, own_offers)
    # The page has few of them, and shows its own settings below the menu.
    offers += _folded(settings) if viewer.setup.keyboard else settings.offers
    # Whoever needs another language cannot read the name of a group.
    offers.append(Offer("language", words("Language: English"), Choice("language")))
    offers.append(Offer("quit", words("Leave the table"), Choice("leave")))
    return Question("menu", words("Menu"), offers)


def _folded(group: Question) -> list[Offer]:
    """One row that opens the group, unless that would save none."""
    if len(group.offers) < 2:
        return group.offers
    return [Offer(group.id, f"{group.title}…", asking(group.id))]


def _opened(group: Question, words: Words) -> Question | None:
    back = Offer("menu", words("Back to the menu"), asking("menu"))
    return replace(group, offers=[*group.offers, back]) if group.offers else None


def _managing(viewer: Viewer) -> Question:
    mirror, table, words = viewer.mirror, viewer.mirror.table, viewer.words

    def about(
        names: list[str], action: Callable[[str], Action], id: str, label: str
    ) -> list[Offer]:
        return opening(viewer, Offer(id, label, asking(id)), map(action, names))

    others = _others(mirror)
    offers = about(
        _playing(mirror), actions.StandIn, "standin", words("Let a bot play for someone")
    )
    offers += seating_offers(viewer) + tournament_offers(viewer)
    if table.tournament:
        offers += about(others, actions.Bench, "bench", words("Leave someone out of the draw"))
    if table.locked:
        offers.append(Offer("unlock", words("Unlock the table"), actions.Lock(on=False)))
    elif not viewer.setup.solo:
        offers.append(Offer("lock", words("Lock the table"), actions.Lock()))
    offers += about(others, actions.Remove, "remove", words("Remove someone"))
    offers += about(table.removed, actions.Allow, "allow", words("Undo a removal"))
    label = words("Move the table to another laptop")
    offers += about(table.can_host, actions.Handover, "handover", label)
    offers += about(others, actions.Lead, "lead", words("Give someone else the controls"))
    return Question("manage", words("Players and the table"), viewer.permitted(offers))


def _results(viewer: Viewer) -> Question:
    words = viewer.words
    offers = [
        Offer("scores", words("Score sheet and the evening's tally"), Choice("read", "scores")),
        Offer("standings", words("Standings"), Choice("read", "standings")),
        *league_offers(viewer),
    ]
    return Question("results", words("Scores and standings"), offers)


def _settings(viewer: Viewer, own_offers: list[Offer]) -> Question:
    table, words = viewer.mirror.table, viewer.words
    offers = []
    if table.seat is not None and not viewer.setup.lesson:
        label = f"{words('Coach')}: {on_or_off(viewer.setup.coach, words)}"
        offers.append(Offer("coach", label, Choice("coach")))
    if viewer.may(actions.Rename("")):
        offers.append(name_offer(viewer.me, words))
    offers += [face_offer(words), *own_offers]
    return Question("settings", words("Coach and settings"), offers)


def _players_offers(viewer: Viewer) -> list[Offer]:
    table, words, offers = viewer.mirror.table, viewer.words, []
    if viewer.me.on_break:
        offers.append(Offer("back", words("I am back"), actions.Break(on=False)))
    elif table.in_play and table.seat is not None:
        offers.append(Offer("break", words("Take a break: a bot plays for you"), actions.Break()))
    elif not viewer.setup.solo:
        offers.append(Offer("break", words("Take a break, and sit matches out"), actions.Break()))
    relieve = Offer("relieve", words("Take a bot's seat"), asking("relieve"))
    offers += opening(viewer, relieve, map(actions.Relieve, viewer.names))
    if not (table.in_play and table.seat is not None) and not viewer.setup.lesson:
        offers.append(sitting_offer(viewer))
    return offers


def _match_offers(viewer: Viewer) -> list[Offer]:
    table, words, offers = viewer.mirror.table, viewer.words, []
    for person in (one for one in table.seats if not one.connected):
        who = person.name
        if not person.stand_in:
            label = words("Let a bot play for {who} now", who=who)
            offers.append(Offer(f"standin {who}", label, actions.StandIn(who)))
        label = words("Keep waiting for {who}", who=who)
        offers.append(Offer(f"wait {who}", label, actions.StandIn(who, on=False)))
    if table.paused:
        offers += going_on(viewer)
    else:
        label = words("Pause") if decides_pauses(viewer.mirror) else words("Ask for a pause")
        offers.append(Offer("pause", label, actions.Pause()))
    offers += opening(viewer, Offer("end", words("End the match"), asking("end")), [actions.End()])
    return [*offers, Offer("deal", words("Deal without waiting"), actions.Deal())]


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


def _playing(mirror: Mirror) -> list[str]:
    """The others in this table's seats, for whom no bot plays."""
    seats = mirror.table.seats
    return [one.name for one in seats if not (one.bot or one.stand_in or one.name == mirror.name)]


def _games(viewer: Viewer) -> Question:
    words, offers = viewer.words, []
    for name, game in GAMES.items():
        label = f"{game.title}: {words(game.phrases.in_a_line)}"
        offers.append(Offer(f"game {name}", label, actions.ChooseGame(name)))
    for name, game in GAMES.items() if viewer.setup.solo else ():
        label = words("New to {game}? Learn it in a guided round.", game=game.title)
        offers.append(Offer(f"learn {name}", label, Errand("lesson", name)))
    offers = [replace(offer, key=str(number)) for number, offer in enumerate(offers, start=1)]
    suggested = len(GAMES) if viewer.setup.first_time else 0
    return Question("game", words("Which game?"), offers, suggested)


def _others(mirror: Mirror) -> list[str]:
    return [name for name in everyone(mirror.table) if name != mirror.name]

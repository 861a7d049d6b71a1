"""The menus and questions of any table. Each is made afresh from how things stand."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from kortnet.client.mirror import Mirror
from kortnet.engine import actions
from kortnet.engine.phrasebook import on_or_off
from kortnet.engine.screen import Choice, Errand, Offer, Question
from kortnet.games import GAMES
from kortnet.present.faces import face_offer, face_question, name_offer
from kortnet.present.league import league_offers, league_question
from kortnet.present.nudges import going_on, relievable
from kortnet.present.phones import phones_offers
from kortnet.present.questions import asking, confirm, whom
from kortnet.present.table_choices import choices_question
from kortnet.present.tables import seating_offers, tables_offers, tables_question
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
        case "bench" if mirror.runs_table and mirror.table.phase == "lobby":
            return whom(viewer, words("Who watches instead?"), mirror.names, actions.Bench)
        case "game" if mirror.runs_table and mirror.table.phase == "lobby":
            return _games(viewer)
        case "pair" if (
            mirror.runs_table and mirror.table.phase == "lobby" and about in mirror.names
        ):
            others = [who for who in mirror.names if who != about]
            return whom(
                viewer,
                words("Who plays with {who}?", who=about),
                others,
                partial(actions.Pair, about),
            )
        case "relieve" if mirror.table.seat is None and mirror.table.in_play:
            return whom(viewer, words("Whose seat and score?"), relievable(mirror), actions.Relieve)
        case "standin" if mirror.runs_table and mirror.table.in_play:
            return whom(
                viewer, words("Let a bot play for whom?"), _playing(mirror), actions.StandIn
            )
        case "lead" if mirror.leads:
            return whom(
                viewer,
                words("Who should run the table?"),
                [*dict.fromkeys(_present(mirror) + _elsewhere(mirror))],
                actions.Lead,
            )
        case "allow" if mirror.leads:
            return whom(viewer, words("Let whom back in?"), mirror.table.removed, actions.Allow)
        case "end" if mirror.runs_table and mirror.table.in_play and not about:
            return confirm(viewer, words("End the match as it stands?"), actions.End())
        case "continue" if mirror.table.doubt:
            title = words("Go on from here? Whatever was played on another laptop will not count.")
            return confirm(viewer, title, actions.Pause(on=False))
        case "handover" if mirror.leads or mirror.hosts:
            give = partial(Choice, "hand over and leave") if about else actions.Handover
            return whom(viewer, words("Whose laptop takes the table?"), mirror.table.can_host, give)
        case "leave" if (
            mirror.hosts and (_present(mirror) or _elsewhere(mirror)) and not viewer.setup.solo
        ):
            return _hosts_ways_out(viewer)
        case "leave" if title := leave_question(viewer):
            return confirm(viewer, title, Errand("leave"))
        case "remove" if mirror.leads and about in _other_people(mirror):
            title = words("Remove {who} for the rest of the evening?", who=about)
            return confirm(viewer, title, actions.Remove(about))
        case "remove" if mirror.leads and not about:
            people = _other_people(mirror)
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
        if not setup.keyboard:
            return words("Close the table? The match is saved, and you can go on with it later.")
        command = "kortnet play --resume" if setup.solo else "kortnet host --resume"
        question = N_("Close the table? The match is saved, and {command} continues it.")
        return words(question, command=command)
    if viewer.mirror.hosts and _other_people(viewer.mirror):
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
    if table.is_anything_in_play and viewer.setup.keyboard:
        title += " " + words("If it is closed, kortnet host --resume continues the match.")
    return Question("leave", title, offers)


def _main_menu(viewer: Viewer, own_offers: list[Offer]) -> Question:
    """What cannot wait comes first, and what can is in groups."""
    table, words = viewer.mirror.table, viewer.words
    offers = _claim_offers(viewer) if viewer.mirror.leads else []
    offers += [replace(one, label=words("All the tables"), key="") for one in tables_offers(viewer)]
    offers += _match_offers(viewer) if viewer.mirror.runs_table else []
    offers += _players_offers(viewer)
    if table.phase == "lobby":
        offers.append(sitting_offer(viewer))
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
    mirror, words = viewer.mirror, viewer.words
    offers = []
    if mirror.runs_table and mirror.table.in_play and _playing(mirror):
        offers.append(Offer("standin", words("Let a bot play for someone"), asking("standin")))
    offers += _leaders_offers(viewer) if mirror.leads else []
    return Question("manage", words("Players and the table"), offers)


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
    if not table.in_play:
        offers.append(name_offer(viewer.me, words))
    offers += [face_offer(words), *own_offers]
    return Question("settings", words("Coach and settings"), offers)


def _players_offers(viewer: Viewer) -> list[Offer]:
    mirror, table, words = viewer.mirror, viewer.mirror.table, viewer.words
    offers: list[Offer] = []
    if not table.in_play:
        return []
    if table.seat is not None and not table.seats[table.seat].on_break:
        offers.append(Offer("break", words("Take a break: a bot plays for you"), actions.Break()))
    if table.seat is None and relievable(mirror):
        offers.append(Offer("relieve", words("Take a bot's seat"), asking("relieve")))
    if not (mirror.runs_table or table.paused):
        offers.append(Offer("pause", words("Ask for a pause"), actions.Pause()))
    elif not mirror.runs_table and table.leader not in _playing(mirror):
        offers.append(going_on(viewer))
    return offers


def _match_offers(viewer: Viewer) -> list[Offer]:
    """For whoever runs this table."""
    mirror, table, words = viewer.mirror, viewer.mirror.table, viewer.words
    offers: list[Offer] = []
    if not table.in_play:
        return [going_on(viewer)] if table.doubt and mirror.leads else []
    for person in (one for one in table.seats if not one.connected):
        who = person.name
        if not person.stand_in:
            label = words("Let a bot play for {who} now", who=who)
            offers.append(Offer(f"standin {who}", label, actions.StandIn(who)))
        label = words("Keep waiting for {who}", who=who)
        offers.append(Offer(f"wait {who}", label, actions.StandIn(who, on=False)))
    pause = Offer("pause", words("Pause"), actions.Pause())
    offers.append(going_on(viewer) if table.paused else pause)
    if mirror.leads or table.leader not in mirror.names:
        offers.append(Offer("end", words("End the match"), asking("end")))
    if table.phase == "round_over":
        offers.append(Offer("deal", words("Deal without waiting"), actions.Deal()))
    return offers


def _claim_offers(viewer: Viewer) -> list[Offer]:
    table, words, offers = viewer.mirror.table, viewer.words, []
    claims = {one.name: one.claim for one in table.seats if one.claim}
    for other in table.tables:
        claims |= other.claims
    for who, address in claims.items():
        label = words("Give {who}'s seat to the device at {address}", who=who, address=address)
        offers.append(Offer(f"allow {who}", label, actions.Allow(who)))
        offers.append(
            Offer(f"deny {who}", words("Turn that device down"), actions.Allow(who, on=False))
        )
    return offers


def _leaders_offers(viewer: Viewer) -> list[Offer]:
    table, words = viewer.mirror.table, viewer.words
    offers = seating_offers(viewer) + tournament_offers(viewer)
    if table.locked:
        offers.append(Offer("unlock", words("Unlock the table"), actions.Lock(on=False)))
    elif not viewer.setup.solo:
        offers.append(Offer("lock", words("Lock the table"), actions.Lock()))
    if _other_people(viewer.mirror):
        offers.append(Offer("remove", words("Remove someone"), asking("remove")))
    if table.removed:
        offers.append(Offer("allow", words("Undo a removal"), asking("allow")))
    if table.can_host:
        offers.append(
            Offer("handover", words("Move the table to another laptop"), asking("handover"))
        )
    if _present(viewer.mirror) or _elsewhere(viewer.mirror):
        offers.append(Offer("lead", words("Give someone else the controls"), asking("lead")))
    return offers


def _present(mirror: Mirror) -> list[str]:
    """The others who are here, and not only to watch."""
    everyone = mirror.table.seats + [one for one in mirror.table.watchers if one.wants_seat]
    return [
        one.name for one in everyone if one.connected and not one.bot and one.name != mirror.name
    ]


def _playing(mirror: Mirror) -> list[str]:
    return [
        one.name for one in mirror.table.seats if one.name in _present(mirror) and not one.on_break
    ]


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


def _other_people(mirror: Mirror) -> list[str]:
    everyone = mirror.table.seats + mirror.table.watchers
    here = [person.name for person in everyone if not person.bot]
    return [name for name in dict.fromkeys(here + _elsewhere(mirror)) if name != mirror.name]


def _elsewhere(mirror: Mirror) -> list[str]:
    others = (one for one in mirror.table.tables if one.number != mirror.table.table_number)
    return [name for one in others for name in one.people]

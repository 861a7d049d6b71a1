"""Offers and questions that follow from the table of commands, for whoever may use them."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from kortnet.engine import actions
from kortnet.engine.actions import Action
from kortnet.engine.house_rules import has_own_end
from kortnet.engine.plaintext import name_key
from kortnet.engine.screen import AskWhom, Confirm, Do, LeaveTo, Offer, Question, Topic
from kortnet.engine.table_view import TableView
from kortnet.engine.verbs import Parsed, Typed
from kortnet.present.commands import COMMANDS
from kortnet.present.faces import face_of
from kortnet.present.standings import listed_line
from kortnet.present.viewer import Viewer
from kortnet.text.words import N_, Words


def offers_in(place: str, viewer: Viewer) -> list[Offer]:
    listed = (name for name, one in COMMANDS.items() if one.button and one.button.place == place)
    return [offer for command in listed for offer in offers_for(command, viewer)]


def offers_for(command: str, viewer: Viewer) -> list[Offer]:
    """Its one offer, or none."""
    verb, table = COMMANDS[command], viewer.mirror.table
    button = verb.button
    assert button
    if not button.when(table, viewer.me) or (button.needs_company and viewer.setup.solo):
        return []
    if button.whom:
        action: Parsed = AskWhom(command)
        if not next(_answers(viewer, AskWhom(command)), None):
            return []
    else:
        action = verb.read(Typed("", [], viewer.words))
    assert isinstance(action, Action)
    offer = Offer(command, viewer.words(button.label), carefully(action, viewer), button.key)
    return viewer.permitted([replace(offer, repeats=isinstance(action, actions.AddBot))])


def whom_question(viewer: Viewer, asked: AskWhom) -> Question | None:
    verb, table, words = COMMANDS.get(asked.command), viewer.mirror.table, viewer.words
    if not (verb and verb.button and len(verb.button.whom) > bool(asked.first)):
        return None
    answers = dict(_answers(viewer, asked))
    faces = {one.name: face_of(one) for one in table.seats + table.watchers}
    if not faces.keys() >= answers.keys():
        faces, answers = {}, {who: answers[who] for who in sorted(answers, key=words.alphabetical)}
    offers = [
        Offer(f"{asked.command} {who}", who, carefully(action, viewer), face=faces.get(who))
        for who, action in answers.items()
    ]
    title = words(verb.button.whom[bool(asked.first)], who=asked.first)
    awaited = {who for one in table.tables for who in one.waits_for}
    likeliest = next((at for at, who in enumerate(answers) if who in awaited), 0)
    return Question(asked.command, title, offers, likeliest) if offers else None


def one_of(viewer: Viewer, topic: Topic, title: str, offers: Iterable[Offer]) -> Question | None:
    """Of those that the viewer may choose, if there are any."""
    permitted = viewer.permitted(offers)
    return Question(topic, title, permitted) if permitted else None


def opening(viewer: Viewer, offer: Offer, answers: Iterable[Action]) -> list[Offer]:
    """An offer that opens a question is made only if one of its answers may be given."""
    return [offer] if any(map(viewer.may, answers)) else []


def yes_or_no(topic: str, title: str, action: Action, words: Words) -> Question:
    no, yes = words("No"), words("Yes")
    answers = [
        Offer("no", no, Do("close"), no[0].lower()),
        Offer("yes", yes, action, yes[0].lower()),
    ]
    return Question(topic, title, answers)


def carefully(action: Action, viewer: Viewer) -> Action:
    """One that is hard to undo is confirmed first."""
    return Confirm(action) if viewer.may(action) and _warning(action, viewer) else action


def confirmation(viewer: Viewer, action: Action) -> Question | None:
    if not (viewer.may(action) and (title := _warning(action, viewer))):
        return None
    if isinstance(action, actions.SaveRules):
        action = replace(action, replaces=True)
    return yes_or_no(str(action.__struct_config__.tag), title, action, viewer.words)


def _answers(viewer: Viewer, asked: AskWhom) -> Iterator[tuple[str, Action]]:
    verb, table = COMMANDS[asked.command], viewer.mirror.table
    button, make = verb.button, verb.make
    assert button
    assert make
    names = [*button.among(table)] if button.among else table.everyone
    for who in names:
        if len(button.whom) == 2 and not asked.first:
            if any(viewer.may(make(who, other)) for other in names if other != who):
                yield who, AskWhom(asked.command, who)
        elif asked.first:
            if who != asked.first and viewer.may(action := make(asked.first, who)):
                yield who, action
        elif (button.among or who != viewer.mirror.name) and viewer.may(action := make(who)):
            yield who, LeaveTo(who) if asked.then_leave else action


def _warning(action: Action, viewer: Viewer) -> str:
    table, words = viewer.mirror.table, viewer.words
    saved = map(name_key, table.presets.get(table.game or "", {}))
    match action:
        case actions.End():
            return _ending(action, table, words)
        case actions.Remove(name) if name_key(name) not in map(name_key, table.own.bots):
            return words("Remove {who} for the rest of the evening?", who=name)
        case actions.Pause(False) if table.doubt:
            return words("Go on from here? Whatever was played on another laptop will not count.")
        case actions.HoldTournament(0) if table.tournament and table.is_anything_in_play:
            return words("Call the tournament off? Its standings are kept, but nobody wins it.")
        case actions.MergeNames(spelling, person) if person:
            return words("Count {who} as {other} from now on?", who=spelling, other=person)
        case actions.SaveRules(name, True, False) if name_key(name) in saved:
            return words("Replace the rules that are saved as “{text}”?", text=name)
        case actions.StrikeResult(match, on):
            title = N_("Strike it out? {match}") if on else N_("Count it again? {match}")
            results = (one for one in table.league_view.results if one.match == match)
            return next((words(title, match=listed_line(one, words)) for one in results), "")
    return ""


def _ending(end: actions.End, table: TableView, words: Words) -> str:
    question = words("End the match as it stands?")
    if end.everywhere:
        question = words("End every match as it stands?")
    elif end.table:
        question = words("End the match at table {number} as it stands?", number=end.table)
    if table.tournament and table.tournament.final:
        return f"{question} {words('The final then crowns nobody, and can be dealt again.')}"
    if table.tournament:
        return f"{question} {words('Nobody wins it, and its finished rounds decide the points.')}"
    if end != actions.End() or has_own_end(table.rules):
        return f"{question} {words('Nobody wins it.')}"
    return question

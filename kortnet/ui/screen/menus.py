"""The menus, pages and questions that can be called up from any scene."""

from collections.abc import Callable
from functools import partial

from kortnet.rules.catalogue import GAMES
from kortnet.rules.outcomes import Refused
from kortnet.store.settings import remember
from kortnet.text.language import _, current_language, languages, use_language
from kortnet.text.names import GAME_TITLES
from kortnet.text.rulebook import GAME_IN_A_LINE, rule_value
from kortnet.ui import commands
from kortnet.ui.lines.queries import answer_query
from kortnet.ui.screen import pages
from kortnet.ui.screen.desk import Desk
from kortnet.ui.screen.keys import Key
from kortnet.ui.screen.overlays import TypingLine
from kortnet.wire import actions
from kortnet.wire.view import Person


def main_menu(desk: Desk) -> None:
    settings, table = desk.settings, desk.mirror.table
    entries = _host_entries(desk) if desk.mirror.leads else []
    if table.phase == "lobby":
        seated = table.seat is not None
        label = _("Watch instead of playing") if seated else _("Take a seat")
        entries.append(Key("", desk.sending(actions.Sit(on=not seated)), label))
    chat = [line.text for line in desk.chat]
    entries += [
        Key("", partial(show_scores, desk), _("Score sheet and the evening's tally")),
        Key("", partial(desk.show, chat, from_end=True), _("Read the chat")),
        Key("", partial(_toggle, desk, "bell"), f"{_('Bell')}: {rule_value(settings.bell)}"),
        Key(
            "",
            partial(_toggle, desk, "four_colours"),
            f"{_('Four-colour deck')}: {rule_value(settings.four_colours)}",
        ),
        Key("", partial(_next_language, desk), _("Language: English")),
        Key("", partial(ask_to_leave, desk), _("Leave the table")),
    ]
    desk.offer(_("Menu"), entries)


def choose_game(desk: Desk) -> None:
    entries = [
        Key("", desk.sending(actions.ChooseGame(game)), f"{title}: {_(GAME_IN_A_LINE[game])}")
        for game, title in GAME_TITLES.items()
    ]
    if desk.occasion.solo:
        lesson = _("New to {game}? Learn it in a guided round.")
        entries += [
            Key("", partial(_start_lesson, desk, game), lesson.format(game=title))
            for game, title in GAME_TITLES.items()
        ]
    numbered = [entry._replace(name=str(number)) for number, entry in enumerate(entries, start=1)]
    desk.offer(_("Which game?"), numbered, len(GAMES) if desk.occasion.first_time else 0)


def show_scores(desk: Desk) -> None:
    desk.show(pages.scores(desk.mirror))


def show_help(desk: Desk) -> None:
    desk.show(pages.help_page(desk.mirror, desk.occasion))


def remove(desk: Desk, person: Person) -> None:
    send = desk.sending(actions.Remove(person.name))
    if person.bot:
        send()
    else:
        question = _("Remove {who} for the rest of the evening?").format(who=person.name)
        _confirm(desk, question, send)


def ask_to_leave(desk: Desk) -> None:
    """Asks only when leaving would break something off."""
    table = desk.mirror.table
    playing = table.phase in ("playing", "round_over") and not desk.occasion.lesson
    guests = sum(not person.bot for person in table.seats + table.watchers) > 1
    if desk.occasion.hosting and playing:
        command = "kortnet play --resume" if desk.occasion.solo else "kortnet host --resume"
        question = _("Close the table? The match is saved, and {command} continues it.")
        question = question.format(command=command)
    elif desk.occasion.hosting and guests:
        question = _("Close the table for everyone?")
    elif playing and table.seat is not None:
        question = _("Leave the match? Join again to get your seat back.")
    else:
        desk.terminal.close()
        return
    _confirm(desk, f"{question} {_('Ctrl-C again leaves.')}", desk.terminal.close)
    desk.leave_question = desk.overlay


def type_line(desk: Desk, text: str = "", *, team: bool = False) -> None:
    def send(typed: str) -> None:
        def answered(refused: Refused | None) -> None:
            desk.report(refused)
            if refused and not desk.overlay:
                type_line(desk, typed, team=team)  # so that it need not be typed again

        try:
            if not typed.startswith("/"):
                desk.send(actions.Say(typed, team), answered)
            elif not isinstance(command := commands.parse(typed, desk.mirror.names), str):
                desk.send(command, answered)
            elif command == "quit":
                ask_to_leave(desk)
            else:
                desk.show(answer_query(command, desk.mirror))
        except Refused as refused:
            answered(refused)

    label = _("To your partner:") if team else _("Say:")
    desk.overlay = TypingLine(label, text, send, desk.close_overlay)


def _host_entries(desk: Desk) -> list[Key]:
    table, entries = desk.mirror.table, []

    def add(label: str, action: actions.AnyAction, person: Person | None = None) -> None:
        entries.append(Key("", desk.sending(action), label.format(who=person and person.name)))

    playing = table.phase in ("playing", "round_over")
    for person in table.seats:
        if person.claim:
            label = _("Give {who}'s seat to the computer at {address}")
            text = label.format(who=person.name, address=person.claim)
            entries.append(Key("", desk.sending(actions.Allow(person.name)), text))
        if playing and not person.connected:
            if not person.stand_in:
                add(_("Let a bot play for {who} now"), actions.StandIn(person.name), person)
            add(_("Keep waiting for {who}"), actions.StandIn(person.name, on=False), person)
    if playing:
        add(_("Go on") if table.paused else _("Pause"), actions.Pause(on=not table.paused))
        end = partial(_confirm, desk, _("End the match as it stands?"), desk.sending(actions.End()))
        entries.append(Key("", end, _("End the match")))
    if not desk.occasion.solo:
        label = _("Unlock the table") if table.locked else _("Lock the table")
        add(label, actions.Lock(on=not table.locked))
    others = [
        Key("", partial(remove, desk, person), person.name)
        for person in table.seats + table.watchers
        if not person.bot and person.name != desk.mirror.name
    ]
    if others:
        entries.append(Key("", partial(desk.offer, _("Remove whom?"), others), _("Remove someone")))
    return entries


def _confirm(desk: Desk, question: str, action: Callable[[], None]) -> None:
    desk.offer(question, [Key("n", desk.close_overlay, _("No")), Key("y", action, _("Yes"))])


def _toggle(desk: Desk, setting: str) -> None:
    value = not getattr(desk.settings, setting)
    setattr(desk.settings, setting, value)
    remember(**{setting: value})


def _next_language(desk: Desk) -> None:
    codes = languages()
    code = codes[(codes.index(current_language()) + 1) % len(codes)]
    use_language(code)
    remember(language=code)
    desk.news.clear()
    desk.tell(_("Language: English"))


def _start_lesson(desk: Desk, game: str) -> None:
    desk.occasion.lesson_wanted = game
    desk.terminal.close()

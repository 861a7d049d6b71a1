"""The rows of the lobby: the people, and the settings that the leader can change."""

from collections.abc import Callable

from msgspec.structs import replace

from kortnet.engine import actions
from kortnet.engine.actions import Action
from kortnet.engine.house_rules import HouseRule, Value, spell
from kortnet.engine.phrasebook import RuleWords
from kortnet.engine.plaintext import MAX_NAME, folded
from kortnet.engine.screen import Field, Offer, Option, Row
from kortnet.engine.seats import LEVELS
from kortnet.games import GAMES
from kortnet.present.faces import face_of, face_offer, name_offer
from kortnet.present.menus import asking, sitting_offer
from kortnet.present.round import link_label
from kortnet.present.summaries import LEVEL_NAMES, team_by_seat, unusual_rules
from kortnet.present.viewer import Viewer

_LADDERS = {
    "": (0, 1, 2, 3, 5, 7, 10, 15, 25, 50, 75, 100, 150, 200, 300, 500, 1000),
    "seconds": (0, 2, 3, 5, 8, 10, 15, 20, 30, 45, 60, 120),
    "minutes": (0, 5, 10, 15, 20, 25, 30, 45, 60, 90, 120),
}


def seat_rows(viewer: Viewer) -> list[Row]:
    teams = team_by_seat(viewer.mirror.game, len(viewer.names))
    return [_seat(viewer, seat, teams.get(seat)) for seat in range(len(viewer.names))]


def own_row(viewer: Viewer) -> Row:
    me, words = viewer.me, viewer.words
    offers = [name_offer(me, words), face_offer(words), sitting_offer(viewer)]
    return Row("me", me.name, "", "", offers=offers, face=face_of(me))


def setting_rows(viewer: Viewer) -> list[Row]:
    game, rows = viewer.mirror.game, [_game(viewer)]
    if game:
        rows += [_rule(viewer, game.house_rules[key], one) for key, one in game.rule_words.items()]
    rows.append(_level(viewer))
    return rows if viewer.setup.solo else [*rows, _league(viewer)]


def presets(viewer: Viewer) -> list[Option]:
    mirror, words = viewer.mirror, viewer.words
    if not (game := mirror.game):
        return []
    return [
        Option(
            words(preset.label),
            unusual_rules(game, preset.rules, words),
            game.with_defaults(preset.rules) == game.with_defaults(mirror.table.rules),
            actions.UsePreset(name, game.name) if mirror.leads else None,
        )
        for name, preset in game.presets.items()
    ]


def stepped(rule: HouseRule, value: Value, step: int) -> Value:
    if rule.options:
        at = rule.options.index(value) if value in rule.options else 0
        return rule.options[(at + step) % len(rule.options)]
    number = float(rule.default if isinstance(value, str) else value)
    ladder = _LADDERS[rule.unit][::step]
    return next((rung for rung in ladder if (rung - number) * step > 0), number)


def _changed_by(viewer: Viewer, row: Row, change: Callable[[int], Action], verb: str = "") -> Row:
    if viewer.mirror.leads:
        row.verb, row.less, row.more = verb or viewer.words("change"), change(-1), change(1)
    return row


def _game(viewer: Viewer) -> Row:
    game, words, names = viewer.mirror.game, viewer.words, list(GAMES)
    row = Row("game", words("Game"), words("not chosen"), "")
    if game:
        row.value, row.meaning = game.title, words(game.phrases.in_a_line)
    if viewer.mirror.leads:
        row.offers.append(Offer("game", words("choose the game"), asking("game")))

    def change(step: int) -> Action:
        at = names.index(game.name) + step if game else 0
        return actions.ChooseGame(names[at % len(names)])

    return _changed_by(viewer, row, change)


def _rule(viewer: Viewer, rule: HouseRule, described: RuleWords) -> Row:
    words, leads = viewer.words, viewer.mirror.leads
    value = viewer.mirror.table.rules.get(rule.key, rule.default)
    label, meaning = words(described.label), words(described.meaning)
    row = Row(f"rule {rule.key}", label, described.value(value, words), meaning)
    for option, texts in described.options.items():
        action = actions.SetRule(rule.key, option) if leads else None
        row.options.append(Option(words(texts[0]), words(texts[1]), option == value, action))
    if leads and not rule.options:
        row.typed = f"/rule {rule.key}="
        number = spell(value).replace(".", words.decimal_mark)
        row.field = Field(rule.key, label, row.typed, number, meaning, "0", most=rule.most)
        row.field.fraction = bool(rule.unit)

    def change(step: int) -> Action:
        return actions.SetRule(rule.key, spell(stepped(rule, value, step)))

    return _changed_by(viewer, row, change)


def _level(viewer: Viewer) -> Row:
    level, words = viewer.mirror.table.level, viewer.words
    row = Row("level", words("Bots"), words(LEVEL_NAMES[level]), words("How well the bots play."))

    def change(step: int) -> Action:
        return actions.SetLevel(LEVELS[(LEVELS.index(level) + step) % len(LEVELS)])

    return _changed_by(viewer, row, change)


def _league(viewer: Viewer) -> Row:
    table, words = viewer.mirror.table, viewer.words
    meaning = words("A league's results are shared between the laptops that meet in it.")
    row = Row("league", words("League"), table.league or words("none"), meaning)
    field = Field("league", row.label, "/league ", table.league, meaning, "off", MAX_NAME)
    if viewer.mirror.leads:
        row.field = field
        row.offers.append(Offer("league", words("name a league"), field.opener, "n", field=field))
    known = {folded(name): name for name in ["", *table.leagues, table.league]}

    def change(step: int) -> Action:
        if len(known) == 1:
            return field.opener
        at = list(known).index(folded(table.league)) + step
        return actions.SetLeague([*known.values()][at % len(known)])

    return _changed_by(viewer, row, change)


def _seat(viewer: Viewer, seat: int, team: int | None) -> Row:
    mirror, words, person = viewer.mirror, viewer.words, viewer.mirror.table.seats[seat]
    who, link = person.name, link_label(person, mirror.ping(seat), words)
    role = words("host") * (who == mirror.table.leader)
    meaning = words(mirror.game.phrases.seating) if mirror.game else ""
    if person.bot and mirror.game:
        role, character = mirror.game.load_presenter().bot_character(who, words)
        meaning = character or meaning
    row = Row(f"seat {who}", who, f"{role} {link.text}".strip(), meaning, team)
    row.face, row.note = face_of(person), role if link.tone == "quiet" else row.value
    if who == mirror.name:
        naming, facing = name_offer(person, words), face_offer(words)
        row.offers += [
            replace(naming, label=viewer.label(words("name"), naming.label), key="n"),
            replace(facing, label=viewer.label(words("face"), facing.label), key="f"),
        ]
    if mirror.leads and mirror.game and mirror.game.has_teams and len(mirror.names) > 2:
        label = viewer.label(words("pair"), words("choose a partner"))
        row.offers.append(Offer(f"pair {who}", label, asking(f"pair {who}"), "a"))
    if mirror.leads and not person.bot:
        label = viewer.label(words("to watch"), words("watch instead of playing"))
        row.offers.append(Offer(f"bench {who}", label, actions.Bench(who), "w"))
    if mirror.leads and who != mirror.name:
        removal = actions.Remove(who) if person.bot else asking(f"remove {who}")
        row.offers.append(Offer(f"remove {who}", words("remove"), removal, "x"))

    def change(step: int) -> Action:
        return actions.MoveTo(who, (seat + step) % len(mirror.names))

    return _changed_by(viewer, row, change, words("change seat"))

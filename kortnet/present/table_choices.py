"""Choices that make a table its players' own: ready-made and saved rules, and handicaps."""

from kortnet.engine import actions
from kortnet.engine.house_rules import Choices
from kortnet.engine.plaintext import MAX_NAME
from kortnet.engine.screen import Ask, Field, Offer, Option, Question
from kortnet.engine.spec import SomeSpec
from kortnet.engine.table_view import Person, TableView
from kortnet.present.explain import this_game_first
from kortnet.present.offers import one_of
from kortnet.present.summaries import unusual_rules
from kortnet.present.viewer import Viewer
from kortnet.text.words import Words

_KEYS = "1234567890"


def forget_question(viewer: Viewer) -> Question | None:
    saved = viewer.mirror.table.presets.get(viewer.mirror.table.game or "", {})
    offers = [Offer(f"forget {one}", one, actions.SaveRules(one, on=False)) for one in saved]
    return one_of(viewer, "forget", viewer.words("Forget which rules?"), offers)


def handicap_question(viewer: Viewer, who: str) -> Question | None:
    words, now = viewer.words, viewer.mirror.table.person(who).handicap
    if not viewer.may(actions.Handicap(who, 0)):
        return None
    offers = [
        Offer(
            f"handicap {who} {cards}",
            _fewer(cards, words) or words("none"),
            actions.Handicap(who, cards),
            str(cards),
            on=cards == now,
        )
        for cards in range(_most_handicap(viewer) + 1)
    ]
    title = words("Deal {who} fewer cards? Such a match moves no rating.", who=who)
    return Question("handicap", title, offers, now)


def preset_options(viewer: Viewer) -> list[Option]:
    mirror = viewer.mirror
    if not (game := mirror.game):
        return []
    return [
        Option(
            label,
            _in_brief(game, name, rules, viewer),
            game.with_defaults(rules) == game.with_defaults(mirror.table.rules),
            actions.UsePreset(name, game.name) if viewer.may(actions.UsePreset(name)) else None,
        )
        for name, label, rules in _presets_of(game, viewer)
    ]


def saving_offers(viewer: Viewer) -> list[Offer]:
    mirror, words = viewer.mirror, viewer.words
    if not (mirror.game and viewer.may(actions.SaveRules(""))):
        return []
    label, hint = words("Save these rules"), words("Give them a name, such as Grandma's.")
    field = Field("save", label, "/save ", hint=hint, longest=MAX_NAME)
    offers = [Offer("save", label, field.opener, "s", field=field)]
    if mirror.table.presets.get(mirror.game.name):
        offers.append(Offer("forget", words("Forget saved rules"), Ask("forget"), "f"))
    return offers


def handicap_offers(viewer: Viewer, person: Person) -> list[Offer]:
    if not (_most_handicap(viewer) and viewer.may(actions.Handicap(person.name, 0))):
        return []
    label = viewer.label(viewer.words("handicap"), viewer.words("deal fewer cards"))
    return [Offer(f"handicap {person.name}", label, Ask("handicap", person.name), "d")]


def handicap_note(person: Person, words: Words) -> str:
    """The number comes first, since the end may be clipped."""
    cards = person.handicap
    return words.plural("−{count} card", "−{count} cards", cards) if cards else ""


def handicaps(table: TableView, words: Words) -> list[str]:
    return [f"{one.name}: {_fewer(one.handicap, words)}" for one in table.seats if one.handicap]


def _in_brief(game: SomeSpec, name: str, rules: Choices, viewer: Viewer) -> str:
    saved = viewer.mirror.table.preset_handicaps.get(game.name, {}).get(name, {})
    parts = [f"{who}: {_fewer(cards, viewer.words)}" for who, cards in saved.items()]
    return "; ".join(filter(None, [unusual_rules(game, rules, viewer.words), *parts]))


def _fewer(cards: int, words: Words) -> str:
    return words.plural("{count} card fewer", "{count} cards fewer", cards) if cards else ""


def _most_handicap(viewer: Viewer) -> int:
    game, table = viewer.mirror.game, viewer.mirror.table
    return game.rules.most_handicap(table.rules) if game else 0


def preset_question(viewer: Viewer) -> Question | None:
    listed = [
        (game, name, label, unusual_rules(game, rules, viewer.words))
        for game in this_game_first(viewer.mirror.game)
        for name, label, rules in _presets_of(game, viewer)
    ]
    offers = [
        Offer(
            f"preset {name} {game.name}",
            f"{game.title}: {label} ({contents})" if contents else f"{game.title}: {label}",
            actions.UsePreset(name, game.name),
            _KEYS[at : at + 1],
        )
        for at, (game, name, label, contents) in enumerate(listed)
    ]
    question = one_of(viewer, "preset", viewer.words("Ready-made choices"), offers)
    if question:
        question.offers += saving_offers(viewer)
    return question


def _presets_of(game: SomeSpec, viewer: Viewer) -> list[tuple[str, str, Choices]]:
    """Each one's name, label and rules."""
    table = viewer.mirror.table
    ready_made = [
        (name, viewer.words(preset.label), preset.rules) for name, preset in game.presets.items()
    ]
    return ready_made + [
        (name, name, one) for name, one in table.presets.get(game.name, {}).items()
    ]

"""Choices that make a table its players' own: ready-made and saved rules, and handicaps."""

from kortnet.engine import actions
from kortnet.engine.house_rules import Choices
from kortnet.engine.plaintext import MAX_NAME, name_key
from kortnet.engine.screen import Field, Offer, Option, Question
from kortnet.engine.spec import SomeSpec
from kortnet.engine.table_view import Person, TableView
from kortnet.present.explain import this_game_first
from kortnet.present.questions import asking, confirm, one_of
from kortnet.present.summaries import unusual_rules
from kortnet.present.viewer import Viewer
from kortnet.text.words import Words

_KEYS = "1234567890"


def choices_question(viewer: Viewer, name: str, about: str) -> Question | None:
    mirror, words = viewer.mirror, viewer.words
    if name == "preset":
        return _which_preset(viewer)
    if name == "save":
        title = words("Replace the rules that are saved as “{text}”?", text=about)
        return confirm(viewer, title, actions.SaveRules(about, replaces=True))
    if name == "forget" and (game := mirror.game):
        saved = mirror.table.presets.get(game.name, {})
        offers = [Offer(f"forget {one}", one, actions.SaveRules(one, on=False)) for one in saved]
        return one_of(viewer, words("Forget which rules?"), offers)
    if name == "handicap" and about in mirror.names and viewer.may(actions.Handicap(about, 0)):
        now = mirror.table.seats[mirror.names.index(about)].handicap
        offers = [
            Offer(
                f"handicap {about} {cards}",
                _fewer(cards, words) or words("none"),
                actions.Handicap(about, cards),
                str(cards),
                on=cards == now,
            )
            for cards in range(_most_handicap(viewer) + 1)
        ]
        title = words("Deal {who} fewer cards? Such a match moves no rating.", who=about)
        return Question(viewer.question, title, offers, now)
    return None


def would_replace(viewer: Viewer, saving: actions.SaveRules) -> bool:
    table = viewer.mirror.table
    saved = table.presets.get(table.game or "", {})
    return saving.on and viewer.may(saving) and name_key(saving.name) in map(name_key, saved)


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
        offers.append(Offer("forget", words("Forget saved rules"), asking("forget"), "f"))
    return offers


def handicap_offers(viewer: Viewer, person: Person) -> list[Offer]:
    if not (_most_handicap(viewer) and viewer.may(actions.Handicap(person.name, 0))):
        return []
    label = viewer.label(viewer.words("handicap"), viewer.words("deal fewer cards"))
    return [Offer(f"handicap {person.name}", label, asking(f"handicap {person.name}"), "d")]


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


def _which_preset(viewer: Viewer) -> Question | None:
    listed = [
        (game, name, label)
        for game in this_game_first(viewer.mirror.game)
        for name, label, _ in _presets_of(game, viewer)
    ]
    offers = [
        Offer(
            f"preset {name} {game.name}",
            f"{game.title}: {label}",
            actions.UsePreset(name, game.name),
            _KEYS[at : at + 1],
        )
        for at, (game, name, label) in enumerate(listed)
    ]
    question = one_of(viewer, viewer.words("Ready-made choices"), offers)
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

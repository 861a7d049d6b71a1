"""Agreeing on the team's secret sign, during a round or between two."""

from msgspec.structs import replace

from kortnet.engine.screen import Ask, Face, Job, Offer, Prompt, Question
from kortnet.games.kames.chapters import RIVALS_SIGN
from kortnet.games.kames.moves import GESTURES, Accept, Gesticulate, Propose
from kortnet.games.kames.rules import KamesView, Pact
from kortnet.games.kames.words import GESTURE_NAMES
from kortnet.text.words import Words

_GESTURE_KEYS = "weruiopa"


def sign_offers(board: KamesView, face: Face, words: Words) -> list[Offer]:
    """No gesture is offered while the teams agree: a slip would show the sign to everyone."""
    offers: list[Offer] = []
    in_play = board.phase == "playing" and not board.agreeing
    if board.pact and in_play:
        offers += _gestures(face, words)
    if board.pact:
        label = words("choose a sign") if board.agreeing else words("new sign")
        offers.append(Offer("propose", label, Ask("move"), "c"))
        if board.pact.awaits(board.seat):
            shown = replace(face, gesture=board.pact.proposal)
            label = words("accept")
            offers.append(
                Offer("accept", label, Accept(), "y", occasional=not board.agreeing, face=shown)
            )
    if not in_play:
        offers.append(Offer("team", words("team chat"), Job("team"), "f"))
    return offers


def _gestures(face: Face, words: Words) -> list[Offer]:
    return [
        Offer(
            f"gesture {one}",
            words(GESTURE_NAMES[one]),
            Gesticulate(one),
            key,
            "gesture",
            face=replace(face, gesture=one),
        )
        for key, one in zip(_GESTURE_KEYS, GESTURES, strict=True)
    ]


def sign_question(board: KamesView, face: Face, words: Words) -> Question:
    offers = [
        Offer(
            f"propose {gesture}",
            words(GESTURE_NAMES[gesture]),
            Propose(gesture),
            str(number),
            face=replace(face, gesture=gesture),
        )
        for number, gesture in enumerate(GESTURES, start=1)
        if not (board.lesson and gesture == RIVALS_SIGN)
    ]
    title = words("Propose a secret sign. Only your partner sees this.")
    return Question("sign", title, offers)


def next_in_agreeing(board: KamesView) -> str:
    """The id of the offer that is this viewer's to choose, if any."""
    pact = board.pact
    if pact and pact.awaits(board.seat):
        return "accept"
    return "" if pact and (pact.proposal or pact.agreed) else "propose"


def agreeing_prompt(board: KamesView, words: Words, deadline: float | None) -> Prompt:
    match offer := next_in_agreeing(board):
        case "accept":
            text = sign_reminder(board, words)
        case "propose":
            text = words("Agree on a secret sign with your partner.")
        case _ if board.pact and board.pact.proposal:
            text = words("Waiting for your partner to accept.")
        case _:
            text = words("Waiting for the others to agree on their signs.")
    return Prompt(text, "good", (offer,) if offer else (), deadline)


def sign_reminder(board: KamesView, words: Words) -> str:
    if not (pact := board.pact):
        return ""
    if pact.proposal and pact.awaits(board.seat):
        gesture = words(GESTURE_NAMES[pact.proposal])
        return words("Your partner proposes: {gesture}. Accept?", gesture=gesture)
    if board.agreeing and not pact.agreed:
        return ""  # the one drawn by lot matters only if the team agrees on none
    return our_sign(board, pact, words)


def our_sign(board: KamesView, pact: Pact, words: Words) -> str:
    gesture = words(GESTURE_NAMES[pact.sign])
    if board.rules.signs_can_be_missed:
        return words("Your sign: {gesture}. Watch your partner for it!", gesture=gesture)
    return words("Your sign: {gesture}.", gesture=gesture)

"""The end of a round or a match: the cards that decided it, and how the score came about."""

from kortnet.engine.actions import Ready, Start, StepReplay, ToLobby
from kortnet.engine.game import RoundResult
from kortnet.engine.screen import Do, Fact, Now, Offer, Prompt, Read, Screen
from kortnet.present.queries import total_scores
from kortnet.present.stage import MatchStage
from kortnet.present.standings import league_table
from kortnet.present.summaries import (
    how_round_ended,
    named_or_counted,
    sides,
    what_is_missing,
    who_won,
)
from kortnet.present.tables import left_out, start_offers, tables_offers, who_changes
from kortnet.present.tournament import between_matches, tournament_fact


class ResultStage(MatchStage):
    def show(self, screen: Screen, now: Now) -> None:
        board, size = self.board, len(self.board.cards)
        screen.result = self.game.result(board.result or RoundResult("", [None] * size, [0] * size))
        scorers = sides(self.spec, self.viewer.names)
        merits = {}
        for row, (seats, _) in zip(screen.result.rows, scorers, strict=False):
            row.faces, row.mine = [*map(self.viewer.face, seats)], board.seat in seats
            merits[row.name] = self.game.merit(seats[0])
        screen.result.rows.sort(key=lambda row: merits[row.name], reverse=True)
        for row in screen.result.rows:
            row.place = 1 + len({one for one in merits.values() if one > merits[row.name]})
        if board.phase == "match_over" and not board.winners:  # which is nothing to celebrate
            screen.result.ending = self._winners()
        else:
            screen.result.ending = self._ending() or self.words("The host ended the match.")
            screen.result.banner = self._winners()
        if board.phase == "match_over":
            screen.standings = league_table(self.mirror.table, self.words)
            screen.result.is_final = True
            screen.result.note = self._why_a_bot_scores()

    def prompt(self, now: Now) -> Prompt:
        mirror, words = self.mirror, self.words
        if self.board.phase == "round_over":
            if self.board.seat in self._awaited():
                text = f"{self._play_off()} {words('Ready for the next round?')}"
                if self.board.seat not in self.board.contenders():
                    text = words("You are out of this match. Ready to watch the rest?")
                return Prompt(text.strip(), "good", ("ready",))
            text = self._waiting() or words("The next round is dealt in a moment.")
            return Prompt(f"{self._play_off()} {text}".strip(), "plain")
        if mirror.table.tournament:
            return between_matches(self.viewer, mirror.table.tournament)[0]
        if self.viewer.setup.lesson:
            text = self.viewer.label(
                words("That is the whole game! Try again, or leave and run kortnet play."),
                words("That is the whole game! Try again, or leave for a real match."),
            )
            return Prompt(text, "good", ("start", "quit"))
        if self.viewer.setup.television:
            return Prompt(words("Waiting for the host to start."), "plain")
        if not self.viewer.may(Start()):
            text = words("The host can start another match. See the scores meanwhile.")
            return Prompt(text, "plain", ("scores",))
        if mirror.table.missing:
            text = f"{what_is_missing(mirror.table, words)} {words('Go to the lobby.')}"
            return Prompt(f"{left_out(self.viewer)} {text}".strip(), "good", ("lobby",))
        again = words("Play again, or change the game.")
        parts = [again, left_out(self.viewer), who_changes(mirror.table, words)]
        return Prompt(" ".join(filter(None, parts)), "good", ("start", "lobby"))

    def offers(self) -> list[Offer]:
        words, offers = self.words, []
        if self.board.phase == "round_over":
            if self.board.seat in self._awaited():
                offers.append(Offer("ready", words("ready"), Ready(), "enter", "main"))
        elif tournament := self.mirror.table.tournament:
            offers += between_matches(self.viewer, tournament)[1]
        elif not self.viewer.setup.television:
            able = not self.mirror.table.missing
            again = Offer("start", words("play again"), Start(), "enter", "main", able)
            offers += start_offers(self.viewer, again)
            if not self.viewer.setup.lesson:
                offers.append(Offer("lobby", words("lobby"), ToLobby(), "l"))
        scores = Offer("scores", words("scores"), Read("scores"), "e")
        offers.append(Offer("replay", words("replay"), StepReplay(), "r"))
        if self.game.reviews and self.board.seat is not None and self.board.result:
            offers.append(Offer("review", words("coach"), Do("review"), "o"))
        tables = tables_offers(self.viewer) if self.board.phase == "match_over" else []
        return [*self.viewer.permitted(offers), scores, *tables, *super().offers()]

    def facts(self) -> list[Fact]:
        board, words, names = self.board, self.words, self.mirror.names
        facts = [Fact("ending", self._ending())]
        if result := board.result:
            shown = self.game.result(result)
            opened = {hand.name: hand.cards for hand in shown.hands}
            for seat, name in enumerate(names):
                if hand := result.hands[seat] or opened.get(name):
                    held = words("{who} held {cards}.", who=name, cards=words.cards(hand))
                    facts.append(
                        Fact(f"hand {seat}", f"{held} {self.game.held(seat, result)}".strip())
                    )
            facts.append(Fact("story", " ".join(shown.story)))
        if board.phase == "match_over" and self.mirror.table.tournament:
            following = tournament_fact(self.viewer, self.mirror.table.tournament)
        elif board.phase == "match_over":
            again = words("Type start to play again, or lobby to change game.")
            following = (
                f"{left_out(self.viewer)} {again}".strip() if self.viewer.may(Start()) else ""
            )
        elif board.seat in self._awaited():
            following = words("Type ready for the next round.")
        else:
            following = self._waiting()
        scores = Fact("scores", total_scores(self.viewer))
        table = league_table(self.mirror.table, words) if board.phase == "match_over" else None
        facts += [
            scores,
            Fact("winners", self._winners() or self._play_off()),
            Fact("credit", self._why_a_bot_scores()),
            Fact("next", following),
        ]
        return [*facts, Fact("standings", f"{table.line}." if table else "")]

    def _ending(self) -> str:
        result = self.board.result
        return how_round_ended(self.spec, result, self.viewer.scorers, self.words) if result else ""

    def _why_a_bot_scores(self) -> str:
        people = self.mirror.table.seats
        names = [one.name for one in people if one.scores_for and not one.bot]
        if not names:
            return ""
        return self.words(
            "A result counts only for someone who played half of the match: not for {who}.",
            who=self.words.listed(names),
        )

    def _winners(self) -> str:
        over = self.board.phase == "match_over"
        return who_won(self.board.winners, self.viewer.scorers, self.words) if over else ""

    def _play_off(self) -> str:
        text = self.words("It is level at the top, so the final goes on for another round.")
        return text if self.board.play_offs else ""

    def _awaited(self) -> list[int]:
        people = self.mirror.table.seats
        return [
            seat
            for seat in self.board.readers()
            if not (people[seat].bot or people[seat].stand_in or seat in self.board.ready)
            if seat in self.board.contenders() or people[seat].connected
        ]

    def _waiting(self) -> str:
        who = named_or_counted([self.mirror.names[seat] for seat in self._awaited()], self.words)
        return self.words("Waiting for {who}.", who=who) if who else ""

"""Links that open a board at the page's card table, or in Bridge Base Online's viewer."""

from collections import Counter
from collections.abc import Sequence

from markupsafe import Markup

from acblmerge.exports.viewer import viewer_url
from acblmerge.model.boards import Board, Result
from acblmerge.model.cards import Seat, Strain
from acblmerge.model.contracts import Contract, Play
from acblmerge.render.event.notation import with_suits


class PlayLinks:
    """For a board with its deal. `key` is its number, with the suffix of its group of sections."""

    def __init__(self, board: Board, key: str) -> None:
        assert board.deal
        self._board, self._deal, self._key = board, board.deal, key
        self._plays = [result.play for result in board.results if isinstance(result.play, Play)]

    def link(self, text: str, contract: Contract, declarers: Sequence[Seat]) -> Markup:
        href = self._address(contract, self._likeliest(declarers, contract.strain))
        return Markup(f'<a href="{href}">{with_suits(text)}</a>')

    def of_result(self, result: Result) -> str:
        """With the lead made, if the leader held it. A fouled table may have had other cards."""
        play = result.play
        if not isinstance(play, Play) or result.foul_group:
            return ""
        seats = (play.seat,) if play.seat else play.declarer.side.seats
        for seat in seats:
            if play.lead and play.lead in self._deal.hand(seat.left):
                return f"{self._address(play.contract, seat)}-{play.lead}"
        return self._address(play.contract, self._likeliest(seats, play.contract.strain))

    def on_bridge_base(self) -> str:
        """The viewer plays nothing without a contract: the commonest, or else par, or else 1NT."""
        analysis = self._board.analysis
        played = Counter((play.contract, play.seat) for play in self._plays if play.seat)
        par = [(each.contract, each.declarers[0]) for each in analysis.par.contracts] if analysis else []
        last_resort = (Contract(1, Strain.NOTRUMP), self._board.dealer)
        choices = [*(choice for choice, _ in played.most_common(1)), *par, last_resort]
        return viewer_url(self._board, *choices[0])

    def _address(self, contract: Contract, declarer: Seat) -> str:
        return f"#play-{self._key}-{contract}{declarer}"

    def _likeliest(self, seats: Sequence[Seat], strain: Strain) -> Seat:
        """Who declared this strain more often; or else has more trumps, or more points."""

        def claim(seat: Seat) -> tuple[int, int, int]:
            hand = self._deal.hand(seat)
            declared = sum(play.seat is seat and play.contract.strain is strain for play in self._plays)
            return declared, 0 if strain is Strain.NOTRUMP else len(hand.holding(strain)), hand.hcp

        return max(seats, key=claim)

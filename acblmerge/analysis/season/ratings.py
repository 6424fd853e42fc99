"""Partnership strengths fitted to the board results, allowing for the opponents and the field.

At one table N-S's edge is their strength less E-W's. Matchpoints compare that table with the others that
played the board, so N-S expect 50 plus their edge less the mean edge elsewhere. Before any board is seen, a
partnership's strength is the sum of its two players' and a part of its own. A player's is normal about that
of her circle (see circles.py), which is itself unknown. That shrinks a short record towards the level of the
games that it was earned in, and lets players carry news between fields whose pairs never meet.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from acblmerge.analysis.season.circles import DIVISIONS, circle_positions
from acblmerge.analysis.season.ledger import NOBODY, Floats, Ints, SeasonLedger
from acblmerge.analysis.season.payoff import BOARD_DEVIATION

# In percentage points. Together they spread partnerships by 4.9, so that 19 in 20 lie between 40% and 60%.
PLAYER_DEVIATION = 3.2
PARTNERSHIP_DEVIATION = 1.9
# A player's, for each unit of her circle's position.
CIRCLE_DEVIATION = 1.1
# All three are scaled to the club's own spread. The usual one counts for as much as this many partnerships.
_USUAL_SPREAD_WEIGHT = 4
_LEAST_VARIANCE = 0.1  # as a share of the usual
# Percentages flatten towards 0 and 100, and the model's do not. So a lead over 50 is unsure by this share.
_SCALE_DEVIATION = 0.18

_STRENGTH_TOLERANCE = 1e-9
_ERROR_TOLERANCE = 1e-2  # a variance's own error goes as the square of this
_PASSES = 20
_MOST_STEPS = 1000  # the prior keeps the system well conditioned: real seasons take under a hundred


@dataclass(frozen=True, slots=True)
class Ratings:
    """The percentage to expect in a field of the season's average strength. NaN without board results."""

    percent: Floats
    error: Floats


@dataclass(frozen=True, slots=True)
class PartnershipRatings(Ratings):
    gap_error: (
        Floats  # of the difference between each two. Partnerships of one circle share some of their error.
    )


class FittedStrengths:
    """Fits everybody once. Results fix only differences, so a rating is a strength less the average one."""

    def __init__(self, ledger: SeasonLedger) -> None:
        self._people = len(ledger.people)
        self._model = model = _StrengthModel(ledger)
        self._strengths = np.zeros_like(model.boards)
        if model.boards.any():
            (self._strengths,) = _solve(
                model.multiply, model.diagonal, model.evidence[None], _STRENGTH_TOLERANCE
            )

    def of_partnerships(self, wanted: Ints) -> PartnershipRatings:
        """Each error costs a solution of its own."""
        model = self._model
        percent, covariance = np.full(len(wanted), np.nan), np.full((len(wanted), len(wanted)), np.nan)
        rated = np.flatnonzero(model.boards[wanted])
        if len(rated):
            contrasts = np.tile(-model.boards / model.boards.sum(), (len(rated), 1))
            contrasts[np.arange(len(rated)), wanted[rated]] += 1
            rough = _solve(model.multiply, model.diagonal, contrasts, _ERROR_TOLERANCE)
            percent[rated] = 50 + (contrasts * self._strengths).sum(axis=1)
            # In this form, the error of a rough solution counts only as its square.
            products = contrasts @ rough.T
            covariance[np.ix_(rated, rated)] = products + products.T - rough @ model.multiply(rough).T
        covariance += np.outer(percent - 50, percent - 50) * _SCALE_DEVIATION**2
        variance = np.diag(covariance)
        gaps = np.maximum(np.add.outer(variance, variance) - 2 * covariance, 0)
        return PartnershipRatings(percent, np.sqrt(variance), np.sqrt(gaps))

    def of_players(self) -> Ratings:
        """Each person's, with an average partner.

        There are too many for a solution each. So opponents are taken as known, and each partnership
        passes on what it says of one player given what is known of the other (Gaussian belief propagation).
        The doubt about her circle is then added.
        """
        model, size = self._model, len(self._strengths)
        played = np.flatnonzero(model.boards)
        seats = np.concatenate([model.first[played], model.second[played]])
        pair_boards = np.tile(model.boards[played], 2)
        noise = BOARD_DEVIATION**2 / pair_boards + model.partnership_variance
        told = np.zeros(len(seats))  # the precision that a seat's partnership adds to its player
        for _ in range(_PASSES):
            precision = 1 / model.player_variance + np.bincount(seats, told, size)
            told = 1 / (noise + np.roll(1 / (precision[seats] - told), len(played)))
        boards = np.bincount(seats, pair_boards, size)
        shares = boards / max(1, boards.sum())
        with_circles = _solve(model.multiply, model.diagonal, np.eye(DIVISIONS, size, size - DIVISIONS), 1e-4)
        shared = with_circles - (with_circles @ shares)[:, None]
        from_circles = (shared * np.linalg.solve(with_circles[:, -DIVISIONS:], shared)).sum(axis=0)
        percent, error = (
            50 + self._strengths - shares @ self._strengths,
            np.sqrt(1 / precision + from_circles),
        )
        figures = np.where(boards > 0, [percent, error], np.nan)
        return Ratings(*figures[:, model.pairs : model.pairs + self._people])


class _StrengthModel:
    """The posterior's precision, as an operator. The unknowns are for the pairs, players and circles.

    What the boards say is kept as one small block for each event, so memory grows with the games played.
    """

    def __init__(self, ledger: SeasonLedger) -> None:
        pair, players = _with_strangers(ledger)
        self.pairs = len(players)
        self.first, self.second = players.T + self.pairs
        people = max(len(ledger.people), int(players.max(initial=-1)) + 1)
        self._players = slice(self.pairs, self.pairs + people)
        self._size = self.pairs + people + DIVISIONS

        results = ledger.results
        fouled = np.array([board.fouled for board in ledger.boards], dtype=bool)
        tables = np.bincount(results.board, minlength=len(fouled))
        # A fouled board was scored in groups, and a summary does not say who was in which.
        kept = (~fouled & (tables > 1))[results.board]
        board, ns, ew = results.board[kept], results.ns_entry[kept], results.ew_entry[kept]
        percent = results.ns_percent[kept]
        # A lead over the other tables is this much of a lead over all the tables.
        lead = (percent - np.bincount(board, percent)[board] / tables[board]) * (1 - 1 / tables[board])

        def by_pair(entry: Ints, values: Floats | None = None) -> Floats:
            return np.bincount(pair[entry], values, self._size).astype(np.float64)

        self.boards = by_pair(ns) + by_pair(ew)
        self.evidence = (by_pair(ns, lead) - by_pair(ew, lead)) / BOARD_DEVIATION**2
        self._blocks = [(pair[entries], blocks) for entries, blocks in _blocks(ledger, board, ns, ew)]

        information = np.zeros(self._size)
        for members, blocks in self._blocks:
            np.add.at(information, members, np.diagonal(blocks, axis1=1, axis2=2))
        spread = _spread(information, self.evidence)
        self.player_variance = spread * PLAYER_DEVIATION**2
        self.partnership_variance = spread * PARTNERSHIP_DEVIATION**2
        seated = np.flatnonzero(np.bincount(np.append(ns, ew)))
        seats = np.repeat(ledger.entries.event[seated], 2), players[pair[seated]].ravel()
        self._circles = circle_positions(*seats, people) * CIRCLE_DEVIATION * np.sqrt(spread)

        prior = (
            np.full(self.pairs, 1 / self.partnership_variance),
            np.bincount(players.ravel(), minlength=people) / self.partnership_variance
            + 1 / self.player_variance,
            (self._circles**2).sum(axis=1) / self.player_variance + 1,
        )
        self.diagonal = self.boards / BOARD_DEVIATION**2 + np.concatenate(prior)

    def multiply(self, vectors: Floats) -> Floats:
        pairs, circles = vectors[:, : self.pairs], vectors[:, -DIVISIONS:]
        own = (pairs - vectors[:, self.first] - vectors[:, self.second]) / self.partnership_variance
        personal = (vectors[:, self._players] - circles @ self._circles) / self.player_variance
        image = np.hstack([own, personal, circles - personal @ self._circles.T])
        image -= _add_up(own, self.first, self._size) + _add_up(own, self.second, self._size)
        columns = np.ascontiguousarray(pairs.T)
        pulls, cells = np.zeros(columns.size), np.arange(columns.size).reshape(columns.shape)
        for members, blocks in self._blocks:
            np.add.at(pulls, cells[members].ravel(), (blocks @ columns[members]).ravel())
        image[:, : self.pairs] += pulls.reshape(columns.shape).T
        return image


def _spread(information: Floats, evidence: Floats) -> float:
    """How widely the club's partnerships differ within their games: a variance, as a share of the usual one.

    A pair's mean lead over its fields varies by the spread plus its luck. So each pair gives an estimate, and
    those with many boards count for most.
    """
    usual = 2 * PLAYER_DEVIATION**2 + PARTNERSHIP_DEVIATION**2
    luck = 1 / information[information > 0]
    lead = evidence[information > 0] * luck
    weight = (usual / (usual + luck)) ** 2
    total = weight @ (lead**2 - luck) / usual + _USUAL_SPREAD_WEIGHT
    return max(_LEAST_VARIANCE, float(total / (weight.sum() + _USUAL_SPREAD_WEIGHT)))


def _with_strangers(ledger: SeasonLedger) -> tuple[Ints, Ints]:
    """Return each entry's pair and each pair's players. A guest is a new player each time."""
    entries = ledger.entries
    pair = entries.partnership.copy()
    unknown = pair == NOBODY
    pair[unknown] = len(ledger.members) + np.arange(np.count_nonzero(unknown))
    players = np.concatenate([ledger.members, entries.people[unknown]])
    guests = players == NOBODY
    players[guests] = len(ledger.people) + np.arange(np.count_nonzero(guests))
    return pair, players


def _blocks(ledger: SeasonLedger, board: Ints, ns: Ints, ew: Ints) -> list[tuple[Ints, Floats]]:
    """Return the events' entries and their blocks of the precision, stacked by the number of entries."""
    events = np.arange(len(ledger.events) + 1)
    first_entry = np.searchsorted(ledger.entries.event, events).tolist()
    first_result = np.searchsorted(ledger.entries.event[ns], events).tolist()
    by_size: defaultdict[int, list[tuple[int, Floats]]] = defaultdict(list)
    for event in range(len(ledger.events)):
        span = slice(first_result[event], first_result[event + 1])
        if span.start < span.stop:
            first, size = first_entry[event], first_entry[event + 1] - first_entry[event]
            block = _block(board[span] - board[span.start], ns[span] - first, ew[span] - first, size)
            by_size[size].append((first, block))
    return [
        (
            np.add.outer([first for first, _ in alike], np.arange(size)),
            np.array([block for _, block in alike]) / BOARD_DEVIATION**2,
        )
        for size, alike in by_size.items()
    ]


def _block(board: Ints, ns: Ints, ew: Ints, size: int) -> Floats:
    """X'X for one event, where a row of X is +1 for N-S and -1 for E-W, less its board's mean row."""
    met = np.bincount(ns * size + ew, minlength=size * size).reshape(size, size)
    met = met + met.T
    tables = np.bincount(board)
    cells = len(tables) * size
    sat = np.bincount(board * size + ns, minlength=cells) - np.bincount(board * size + ew, minlength=cells)
    sides = sat.reshape(-1, size) / np.sqrt(np.maximum(tables, 1))[:, None]
    block: Floats = np.diag(met.sum(axis=1)) - met - sides.T @ sides
    return block


def _add_up(vectors: Floats, targets: Ints, size: int) -> Floats:
    """Add the items of each vector into the places that `targets` names."""
    return np.array([np.bincount(targets, vector, size) for vector in vectors], dtype=np.float64)


def _solve(
    multiply: Callable[[Floats], Floats], diagonal: Floats, wanted: Floats, tolerance: float
) -> Floats:
    """Solve a positive definite system for each row of `wanted`, by preconditioned conjugate gradients."""

    def dot(first: Floats, second: Floats) -> Floats:
        products: Floats = np.einsum("ij,ij->i", first, second)
        return products[:, None]

    answer, residual = np.zeros_like(wanted), wanted.copy()
    direction = residual / diagonal
    size = dot(residual, direction)
    enough = size * tolerance**2
    for _ in range(_MOST_STEPS):
        unsolved = size > enough
        if not unsolved.any():
            break
        image = multiply(direction)
        step = np.divide(size, dot(direction, image), out=np.zeros_like(size), where=unsolved)
        answer += step * direction
        residual -= step * image
        scaled = residual / diagonal
        size, previous = dot(residual, scaled), size
        direction *= np.divide(size, previous, out=np.zeros_like(size), where=unsolved)
        direction += scaled
    return answer

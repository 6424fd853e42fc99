"""An entry's account of its session: what each part of its game gained or lost, and the boards to look at."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from acblmerge.analysis.coaching.accounts import Explained
from acblmerge.analysis.coaching.scores_only import Gap
from acblmerge.analysis.coaching.yardstick import Unit
from acblmerge.model.accounts import Topic
from acblmerge.model.phrases import counted
from acblmerge.render.event.coaching.figures import adding_up, signed_figure

TOPIC_LABELS: dict[Topic | Gap, str] = {
    Topic.BIDDING: "Bidding",
    Topic.DECLARER_PLAY: "Declarer play",
    Topic.LEADS: "Opening leads",
    Topic.DEFENSE: "Defense",
    Topic.OPPONENTS: "The opponents",
    Gap.BONUS: "Games and slams",
    Gap.SMALL: "Overtricks, strain",
    Gap.OTHER: "Partscores, penalties",
}
IN_A_SENTENCE: dict[Topic | Gap, str] = {
    Topic.BIDDING: "in the bidding",
    Topic.DECLARER_PLAY: "in declarer play",
    Topic.LEADS: "on opening leads",
    Topic.DEFENSE: "on defense",
    Topic.OPPONENTS: "through what the opponents did",
    Gap.BONUS: "on games and slams",
    Gap.SMALL: "on overtricks and the choice of strain",
    Gap.OTHER: "on partscores and penalties",
}
_FULL_BAR = {Unit.PERCENT: 6.0, Unit.IMPS: 20.0}  # unless a line is longer
_WORTH_SAYING = {Unit.PERCENT: 1.0, Unit.IMPS: 3.0}
_BOARDS_TO_LOOK_AT = 3


class AccountLine(NamedTuple):
    label: str
    figure: str
    swing: int  # from -100 to 100, for its bar


class SessionAccount(NamedTuple):
    headline: str
    lines: list[AccountLine]
    total: tuple[str, str]  # its label and figure
    method: str
    look_at: list[int]  # positions among the entry's results


def session_account(results: Sequence[Explained], unit: Unit, *, teams: bool) -> SessionAccount | None:
    """None for an entry without boards. Where most contracts are unknown, it is an account of the scores."""
    scored = [result for result in results if result.above_average is not None]
    with_splits = [result for result in scored if result.split]
    with_stories = [result for result in scored if result.story]
    by_contract = len(with_splits) >= len(with_stories)
    if not (explained := with_splits if by_contract else with_stories):
        return None
    # A team's points on a board come from two tables, so each table is set against the whole field.
    counted_in = explained if teams else scored
    per_board = 1 / len(counted_in) if unit is Unit.PERCENT else 1
    sums: dict[Topic | Gap, float] = {}
    for result in explained:
        for topic, amount in result.amounts.items():
            sums[topic] = sums.get(topic, 0) + amount * per_board
    if not sums:
        return None
    rows = {label: sums[topic] for topic, label in TOPIC_LABELS.items() if topic in sums}
    total = sum(sums.values()) if teams else per_board * sum(result.above_average or 0 for result in scored)
    if abs(rest := total - sum(rows.values())) >= 0.05:
        rows["Other boards" if len(explained) < len(scored) else "Rounding, factoring"] = rest
    figures = adding_up(list(rows.values()), total, 1)
    full_bar = max(_FULL_BAR[unit], *map(abs, figures))
    basis = "Against the field" if teams else f"On {counted(len(scored), 'board')}"
    return SessionAccount(
        headline=_headline(sums, unit),
        lines=[
            AccountLine(label, signed_figure(figure, 1), round(100 * figure / full_bar))
            for label, figure in zip(rows, figures, strict=True)
        ],
        total=(basis, signed_figure(sum(figures), 1)),
        method=_method(unit, by_contract=by_contract, teams=teams),
        look_at=_worth_a_look(results, unit),
    )


def _headline(sums: dict[Topic | Gap, float], unit: Unit) -> str:
    best, worst = max(sums, key=sums.__getitem__), min(sums, key=sums.__getitem__)
    gained, lost = sums[best] >= _WORTH_SAYING[unit], -sums[worst] >= _WORTH_SAYING[unit]
    gain, loss = IN_A_SENTENCE[best], IN_A_SENTENCE[worst]
    if gained and lost:
        return f"You gained most {gain}, and lost most {loss}."
    if gained:
        return f"You gained most {gain}, and lost little anywhere."
    return f"You lost most {loss}." if lost else "Every part of your game was close to average."


def _method(unit: Unit, *, by_contract: bool, teams: bool) -> str:
    figures = "IMPs" if unit is Unit.IMPS else "Points of percentage, above or below 50"
    if teams:
        figures = f"{'Cross-IMPs' if unit is Unit.IMPS else figures}, for both tables"
    if not by_contract:
        return f"{figures}. No contracts were recorded, so this is what the scores suggest."
    return (
        f"{figures}. A contract is valued by the tricks that the other tables took; the lead and the play "
        "have the rest. “The opponents” is their bidding and their leads. One session has much luck in it."
    )


def _worth_a_look(results: Sequence[Explained], unit: Unit) -> list[int]:
    """The two boards where its own choices cost most, in different parts of the game if they are near
    enough, and the one where they gained most."""
    overall = [sum(result.amounts.values()) for result in results]
    earned = [
        total - result.amounts.get(Topic.OPPONENTS, 0) for total, result in zip(overall, results, strict=True)
    ]
    notable, order = unit.notable, sorted(range(len(results)), key=earned.__getitem__)
    losses = {at: _costliest(results[at]) for at in order if max(earned[at], overall[at]) <= -notable}
    gains = [at for at in reversed(order) if min(earned[at], overall[at]) >= notable]
    chosen: list[int] = []
    seen: Counter[Topic | Gap] = Counter()
    while losses and len(chosen) < _BOARDS_TO_LOOK_AT - bool(gains):
        worst = min(losses, key=lambda at: earned[at] * 0.75 ** seen[losses[at]])
        seen[losses.pop(worst)] += 1
        chosen.append(worst)
    return chosen + gains[: _BOARDS_TO_LOOK_AT - len(chosen)]


def _costliest(result: Explained) -> Topic | Gap:
    theirs_to_mend: list[Topic | Gap] = [topic for topic in result.amounts if topic is not Topic.OPPONENTS]
    return min(theirs_to_mend, key=result.amounts.__getitem__)

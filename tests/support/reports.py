"""A simulated event printed as ACBLscore prints its reports, column for column."""

from acblmerge.model.boards import Mark
from acblmerge.model.cards import Side
from acblmerge.readers.report import read_report
from acblmerge.support.problems import Problems

RULE = "-" * 80
_HOME_STYLE_HEADING = f"""\
DATE>March 2, 2026  |CLUB NO.>999001      | 03/02/2026 16:17
DIR> Ann Example    |RATING>Club Masterpoint (Open)      |GAME>WIN-LOSS
ROUNDS> 2 |BDS/RD> 10 |MP LIMITS>None           |CLUB>EXAMPLE BRIDGE CLUB
PAIRS>   2
{"":34}| Master |{"":30}| Master |{"":9}|{"":7}| Overall |
 No{"Name":>13}{"":18}| Points |{"Name":>12}{"":18}| Points |    Wins | Score |   Rank  |"""
HOME_STYLE = f"""\
EVENT>Kitchen Bridge    |Page> 1
{_HOME_STYLE_HEADING}
  1 K345678 {"Ann Abel":24}0.30{"":12}{"Bob Baker":24}0.30         2       2.00      1
{"":12}{"Quillhaven OR":40}Quillhaven OR
EVENT>Kitchen Bridge    |Page> 2
{_HOME_STYLE_HEADING}
  2{"":9}{"Cy Cole":40}{"Dee Dunn":37}0       0.00
{"TOTALS":>85}    2.00    2.00
"""


def read(text):
    """Return the report's results and the codes of its messages."""
    problems = Problems()
    return read_report(text, "game.txt", problems), [problem.code for problem in problems]


def traveller_report(event, *, numbers=False):
    """Sections that were scored together each print all their boards."""
    lines = []
    for section in event.sections:
        for side in _sides(section):
            lines += _pair_list(event, section, side, numbers)
        for board in _group(event, section).boards:
            lines += _traveller(event, board)
    return "\n".join(lines) + "\n"


def grid_report(event):
    lines = []
    for section in event.sections:
        for side in _sides(section):
            lines += _pair_list(event, section, side, True) + _grid(event, section, side)
    return "\n".join(lines) + "\n"


def _sides(section):
    return (None,) if section.one_winner else tuple(Side)


def _group(event, section):
    return next(group for group in event.groups if section.name in group.sections)


def _pairs(event, section, side):
    return [entry for entry in event.entries if (entry.section, entry.side) == (section.name, side)]


def _pair_list(event, section, side, numbers):
    heading, pairs = event.heading, _pairs(event, section, side)
    average = round(50 * pairs[0].score / pairs[0].percent * 2) / 2
    limits = "/".join(str(stratum.limit) for stratum in event.strata)
    names = f"No{'Name':>13}{'Name':>31}{'':19}" if numbers else f"No Name{'Name':>23}{'':19}"
    ranks = "".join(f"Rnk-{stratum.letter}|" for stratum in event.strata)
    movement = "ONE WINNER" if section.one_winner else "MITCHELL"
    return [
        f"EVENT>{heading.name:25}|SESSION>{event.session_name:13}|SECTION> {section.name} "
        + (side.label if side else ""),
        RULE,
        f"DATE>{heading.date:%B} {heading.date.day}, {heading.date.year}   "
        f"|CLUB NO.>{heading.club_number}    | {event.changed:%m/%d/%Y %H:%M}",
        RULE,
        f"DIR> {event.director:16}|RATING>Club Masterpoint (100%, 70% Open)|MOVEMENT>{movement}",
        RULE,
        f"AVE>{average:7.1f} |TOP>{_group(event, section).top:4} |MP LIMITS>{limits:15}"
        f"|CLUB>{heading.club_name}",
        RULE,
        "PAIRS IN STRAT " + "/".join(f"{stratum.letter}={len(pairs)}" for stratum in event.strata),
        "-" * len(names) + "|   |      Section      |      |Section  |",
        f"{names}|Flt|{ranks} Score | Pct  |Awards   |",
        RULE,
        *(_pair_line(event, pair, numbers) for pair in pairs),
        f"{'Totals':>{len(names)}}{sum(pair.score for pair in pairs):30.2f}",
        "",
    ]


def _pair_line(event, pair, numbers):
    seats = "".join((f"{p.number:8}" if numbers else "") + f"{p.name[:22]:23}" for p in pair.players)
    places = {
        rank.stratum: f"{rank.first}/{rank.last}" if rank.last > rank.first else f"{rank.first}"
        for rank in pair.section_ranks
    }
    ranks = "".join(f"{places.get(stratum.letter, '.'):^6}" for stratum in event.strata)
    award = f"{pair.masterpoints:.2f}({pair.awards[0].basis[1]})" if pair.awards else ""
    return f"{pair.number:2} {seats}  {pair.stratum}  {ranks}{pair.score:7.2f}{pair.percent:7.2f}  {award}"


def _traveller(event, board):
    pairs = {entry.id: entry for entry in event.entries}

    def label(outcome):
        pair = pairs[outcome.entry]
        section = pair.section if len(event.sections) > 1 else ""
        return f"{section}{pair.number}-" + "-".join(player.last_name for player in pair.players)

    def cell(score):
        return f"{score:>4} " if isinstance(score, int) else f" {score:4}"

    lines = [f" RESULTS OF BOARD {board.number}", "", "   SCORES      MATCHPOINTS   NAMES"]
    lines.append("  N-S   E-W    N-S    E-W")
    for result in board.results:
        ns, ew, played = result.ns, result.ew, result.played_ns_score
        if ns.matchpoints is None and ew.matchpoints is None:
            continue
        if played is None:
            scores = f" {cell(ns.score)} {cell(ew.score)}"
        else:
            scores = "    PASS" if played == 0 else f"{played:5}" if played > 0 else f"{-played:11}"
        points = f"{ns.matchpoints or 0:7.2f}{ew.matchpoints or 0:7.2f}"
        lines.append(f"{scores:12}{points} {label(ns)} vs {label(ew)}")
    return [*lines, "-" * 70, ""]


def _grid(event, section, side):
    pairs = _pairs(event, section, side)
    lines = ["   **PAIRS**", "BOARD" + "".join(f"{pair.number:6}" for pair in pairs), "  \\/"]
    for board in _group(event, section).boards:
        outcomes = {outcome.entry: outcome for outcome in board.outcomes()}
        cells = [outcomes.get(pair.id) for pair in pairs]
        lines.append(f"{board.number:4}> " + "".join(f"{_points(outcome):>6}" for outcome in cells))
        lines.append(" " * 7 + "".join(f"{_score(outcome, side):>6}" for outcome in cells))
    return lines


def _points(outcome):
    if outcome is None or outcome.matchpoints is None:
        return ""
    whole, part = divmod(outcome.matchpoints, 1)
    return f"{whole or ''}-" if part == 0.5 else f"{outcome.matchpoints:.2f}" if part else f"{whole} "


def _score(outcome, side):
    if outcome is None:
        return "----"
    text = outcome.score if isinstance(outcome.score, Mark) else outcome.score or "PASS"
    return f"{text}{'*' if side is None and outcome.side is Side.EW else ' '}"

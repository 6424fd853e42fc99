"""Simulated events, printed as a press list and as the pages of a club's old website."""

from html import escape

from acblmerge.model.cards import SUITS, Seat, Strain
from acblmerge.model.contracts import PassOut
from acblmerge.model.events import Kind
from tests.support.reports import traveller_report

_SIDES = {None: "", "NS": "  North-South", "EW": "  East-West"}


def press_list(event):
    """Sections that were ranked together have one list, which is printed for each."""
    heading, lines = event.heading, []
    letters = [stratum.letter for stratum in event.strata]
    for section in event.sections:
        pool = {section.name, *section.ranked_with}
        for side in dict.fromkeys(e.side for e in event.entries if e.section == section.name):
            entries = [e for e in event.entries if e.section in pool and e.side is side]
            entries.sort(key=lambda entry: -entry.score)
            percent, teams = entries[0].percent, heading.kind is Kind.TEAMS
            average = f"  Average: {50 * entries[0].score / percent:6.1f}" if percent else ""
            lines += [
                f"{heading.name} {event.session_name} Session {heading.date:%B} {heading.date.day}, "
                f"{heading.date.year}",
                f"Scores after  3 rounds{average}      Section  {section.name}{_SIDES[side]}",
                f"{'Team' if teams else 'Pair'}    {'Pct' if percent and not teams else '':3}   Score",
            ]
            if len(letters) > 1:
                lines[-1] += "      Section Rank      MPs"
                lines.append(" " * 25 + "     ".join(letters))
            else:
                lines[-1] += "  Rank   MPs"
            lines += [*(_press_line(e, letters, len(pool) > 1, teams) for e in entries), ""]
    return "\n".join(lines) + "\n"


def _press_line(entry, letters, lettered, team):
    places = {r.stratum: f"{r.first}/{r.last}" if r.last > r.first else r.first for r in entry.section_ranks}
    ranks = "".join(f"{places.get(letter, ''):^6}" for letter in letters)
    award = f"{entry.masterpoints:.2f}({entry.awards[0].basis[1]})" if entry.awards else ""
    percent = "" if team or entry.percent is None else f"{entry.percent:.2f}"
    number = f"{entry.section if lettered else ''}{entry.number}"
    stratum = f"  {entry.stratum} " if len(letters) > 1 else "  "
    names = " - ".join(player.name for player in entry.players)
    return f"{number:>3}{percent:>8}{entry.score:8.2f}{stratum}{ranks}  {award:9}{names}"


def composer_page(*events, later=False):
    """As BridgeComposer wrote it in 2011 or, if `later`, with a cell for each suit and each pair."""
    lists = escape("".join(map(press_list, events)), quote=False)
    lines = ['<html><head><meta name="Generator" content="BridgeComposer Version 5.26.2"></head><body>']
    lines.append(f"<pre id=bcrecap>\n{lists}</pre>" if later else f"<!-- BOARD Recap --><pre>\n{lists}</pre>")
    lettered = sum(len(event.sections) for event in events) > 1
    for number in sorted({board.number for event in events for board in event.boards()}):
        played = [(e, board) for e in events for board in e.boards() if board.number == number]
        lines.append("" if later else f"<!-- BOARD {number} -->")
        lines.append(f"<table class=bchd><tr><td><b>Board {number}</b><br>")
        if deal := played[0][1].deal:
            lines += [f"<td>{_hand(deal.hand(Seat(seat)), later)}" for seat in "NWES"]
        lines.append(f"</table><table class={'bcst' if later else 'bchd'}>")
        lines += [_row(e, r, lettered, later) for e, board in played for r in board.results]
        lines.append("</table>")
    return "\n".join([*lines, "</body></html>\n"])


def _hand(hand, in_cells):
    suits = [(s.symbol, " ".join(hand.holding(s)).replace("T", "10") or "&mdash;") for s in SUITS]
    if in_cells:
        return "<table>" + "".join(f"<tr><td>{symbol}<td>{cards}" for symbol, cards in suits) + "</table>"
    return "".join(f"<span>{symbol}</span> {cards}<br/>" for symbol, cards in suits)


def _row(event, result, lettered, later):
    entries, score, play = {entry.id: entry for entry in event.entries}, result.played_ns_score, result.play
    pairs = [
        f"{e.section if lettered else ''}{e.number}-{e.players[0].last_name}-{e.players[1].last_name}"
        for e in (entries[result.ns.entry], entries[result.ew.entry])
    ]
    if score is None:
        scores = [result.ns.score, result.ew.score]
    else:
        scores = ["Pass", ""] if score == 0 else [score, ""] if score > 0 else ["", -score]
    points = [result.ns.matchpoints, 0 if event.heading.kind is Kind.TEAMS else result.ew.matchpoints]
    contract, declarer, made = "", "", ""
    if play and not isinstance(play, PassOut):
        bid, declarer = play.contract, play.declarer
        strain = "NT" if bid.strain is Strain.NOTRUMP else bid.strain.symbol
        contract = f"{bid.level} {strain} {bid.doubling.lower()}"
        made = f"−{-play.overtricks}" if play.overtricks < 0 else play.tricks_taken - 6
    figures = [*scores, *(f"{each:.2f}" for each in points)]
    if later:
        classes = ("contract", "declarer", "made", "scorens", "scoreew", "mpns", "mpew", "pairns", "pairew")
        cells = zip(classes, (contract, declarer, made, *figures, *pairs), strict=True)
        return "<tr>" + "".join(f"<td class=bcst{name}>{escape(str(text))}" for name, text in cells)
    cells = (f"{contract} {declarer}", *figures, " vs ".join(pairs))
    return "<tr>" + "".join(f"<td>{escape(str(text))}</td>" for text in cells) + "</tr>"


def original_page(event):
    """As the original ACBLmerge wrote it, without diagrams. The event has one section."""
    lists, *travellers = escape(traveller_report(event)).split(" RESULTS OF BOARD ")
    lines = ["<html><head><!-- Created by ACBLmerge 1.3.5 --></head><body>", f"<pre>\n{lists}</pre><table>"]
    for traveller in travellers:
        number, _, _, *rows = traveller.splitlines()
        rows = "\n".join(row for row in rows if not row.startswith("-"))
        lines.append(f'<tr><td class="results" id="results{number}"><pre>\n{rows}</pre></td></tr>')
    return "\n".join([*lines, "</table></body></html>\n"])

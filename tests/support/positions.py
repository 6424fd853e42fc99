"""Seeded positions in the play of a hand, valued by endplay, and the page's solver to compare with it."""

import contextlib
import random
from dataclasses import asdict, dataclass

from endplay.dds import solve_all_boards, solve_board
from endplay.dds.solve import SolveMode
from endplay.types import Deal, Denom, Player

from acblmerge.support.resources import shipped
from tests.support.browsing import served

SEATS, SUITS, RANKS = "NESW", "SHDC", "AKQJT98765432"
STRAINS = (*SUITS, "NT")
PACK = [suit + rank for suit in SUITS for rank in RANKS]


@dataclass(frozen=True)
class Played:
    hands: list[list[str]]  # from North, as dealt
    strain: str
    declarer: int
    line: list[str]


def hands_of(pbn):
    return [
        [suit + rank for suit, ranks in zip(SUITS, hand.split("."), strict=True) for rank in ranks]
        for hand in pbn.split()
    ]


def points(hand):
    return sum({"A": 4, "K": 3, "Q": 2, "J": 1}.get(card[1], 0) for card in hand)


# Board 4 of small_events.howell(), in spades by West.
PUBLISHED = Played(
    hands_of("84.Q9653.Q3.AQJ4 KJ.KT42.T654.K65 Q76.87.AKJ87.T98 AT9532.AJ.92.732"), "S", 3, []
)


def deal_hands(chance, wildness=0):
    """Each hand draws more of the suits that it favours: 0 is a fair deal, and 4 gives ten-card suits."""
    liking = [[chance.random() ** wildness for _ in SEATS] for _ in SUITS]
    hands = [[] for _ in SEATS]
    for card in chance.sample(PACK, 52):
        weights = [
            like * (13 - len(hand)) for like, hand in zip(liking[SUITS.index(card[0])], hands, strict=True)
        ]
        chance.choices(hands, weights)[0].append(card)
    return [sorted(hand, key=PACK.index) for hand in hands]


def seeded_position(seed):
    """One in ten is at the opening lead; the others follow up to 51 random cards. Half the deals are fair."""
    chance = random.Random(seed)
    hands = deal_hands(chance, chance.choice([0, 0, 0, 1, 2, 4]))
    played = Played(hands, chance.choice(STRAINS), chance.randrange(4), [])
    deal, _ = endplay_deal(played)
    for _ in range(0 if seed % 10 == 0 else chance.randint(1, 51)):
        played.line.append(chance.choice(sorted(map(card_name, deal.legal_moves()))))
        deal.play(played.line[-1])
    return played


def endplay_deal(played):
    """The position as endplay has it, and the tricks that declarer has won."""
    suits = ([[card[1] for card in hand if card[0] == suit] for suit in SUITS] for hand in played.hands)
    deal = Deal("N:" + " ".join(".".join(map("".join, hand)) for hand in suits))
    deal.trump, deal.first = Denom(STRAINS.index(played.strain)), Player((played.declarer + 1) % 4)
    won = 0
    for count, card in enumerate(played.line, 1):
        deal.play(card)
        won += count % 4 == 0 and deal.first % 2 == played.declarer % 2
    return deal, won


def endplay_values(played):
    """Declarer's total after each card that can be played."""
    deal, won = endplay_deal(played)
    left = 13 - len(played.line) // 4
    declaring = deal.curplayer % 2 == played.declarer % 2
    return {
        card_name(card): won + (tricks if declaring else left - tricks) for card, tricks in solve_board(deal)
    }


def card_name(card):
    return SUITS[card.suit] + card.rank.abbr


@contextlib.contextmanager
def table_modules(page):
    """Give a page the table's modules as `table`, and a `solver`."""
    with served(shipped("static")) as address:
        page.goto(address + "table/table.css")
        page.evaluate(
            """async () => {
                const names = [
                    "assumptions", "best-play", "contract", "layouts", "lead-verdicts", "rules", "solver",
                    "solver-pool",
                ];
                const modules = await Promise.all(names.map(name => import(`./${name}.js`)));
                window.table = Object.assign({}, ...modules);
                window.solver = new table.Solver();
                window.gameOf = ({hands, strain, declarer}) => ({hands, contract: {strain, declarer}});
                window.positionOf = played => table.positionAfter(gameOf(played), played.line);
            }"""
        )
        yield page


def page_values(page, played):
    """What the page's solver says, and the seconds from asking to hearing."""
    return page.evaluate(
        """async played => {
            const start = performance.now();
            const values = await solver.values(positionOf(played));
            return [Object.fromEntries(values), (performance.now() - start) / 1000];
        }""",
        asdict(played),
    )


# What `solve_all_boards` can be asked: the tricks after every lead, after the best, or only yes or no.
QUESTIONS = ("Default", "OptimalOne", "TargetOne")


def endplay_makes(deals, level, question="TargetOne"):
    """Whether declarer makes a contract at this level on each of endplay's deals, from the opening lead."""
    solved = solve_all_boards(deals, SolveMode[question], target=8 - level)
    return [all(tricks < 8 - level for _, tricks in leads) for leads in solved]

import re
from itertools import product
from urllib.parse import parse_qsl, quote, urlsplit

import pytest

from acblmerge.exports.viewer import viewer_url
from acblmerge.model.cards import Card, Deal, Seat, Strain
from acblmerge.model.contracts import Contract, Doubling, PassOut, Play
from tests.support.hand_files import VOIDS, made_board


def fields(number=1, play=None):
    return dict(parse_qsl(urlsplit(viewer_url(made_board(number, deal=Deal.parse(VOIDS)), play)).query))


def test_a_board_alone():
    assert viewer_url(made_board(2, deal=Deal.parse(VOIDS))) == (
        "https://www.bridgebase.com/tools/handviewer.html?n=shakqt9dkq32ca876&e=sakqt9hj87dj7ckqj"
        "&s=sj876h6dt9ct95432&w=s5432h5432da8654c&d=e&v=n&b=2"
    )


def test_dealer_and_vulnerability():
    assert [fields(number)["d"] + fields(number)["v"] for number in (1, 2, 3, 4)] == ["n-", "en", "se", "wb"]


@pytest.mark.parametrize("doubling", Doubling)
def test_the_auction_is_legal_and_ends_in_the_contract(doubling):
    for number, declarer in product((1, 2, 3, 4), Seat):
        auction = fields(number, Play(Contract(3, Strain.NOTRUMP, doubling), declarer, 9))["a"]
        # The call after a bid is an opponent's, and the next is partner's.
        passes, doubles = re.fullmatch("(p{0,3})3n(|d|dr)ppp", auction).groups()
        assert ("NESW" * 2)[number - 1 + len(passes)] == declarer
        assert len(doubles) == len(doubling)


def test_a_pass_out_has_four_passes_and_no_lead():
    assert fields(play=PassOut()) == fields() | {"a": "pppp"}


@pytest.mark.parametrize(("rank", "expected"), [("T", "st"), ("2", None), ("J", None)], ids=str)
def test_the_lead_is_played_only_if_the_leader_held_it(rank, expected):
    play = Play(Contract(4, Strain.HEARTS), Seat.NORTH, 10, Card(Strain.SPADES, rank))
    assert fields(play=play).get("p") == expected


def test_the_longest_link_is_short_and_needs_no_escaping():
    play = Play(Contract(7, Strain.CLUBS, Doubling.REDOUBLED), Seat.SOUTH, 0, Card(Strain.SPADES, "2"))
    url = viewer_url(made_board(36, deal=Deal.parse(VOIDS)), play)
    assert url.endswith("&a=ppp7cdrppp&p=s2")
    assert len(url) <= 160
    assert quote(url, safe=":/?&=") == url

import re
from itertools import product
from urllib.parse import parse_qsl, quote, urlsplit

import pytest

from acblmerge.exports.viewer import viewer_url
from acblmerge.model.cards import Deal, Seat, Strain
from acblmerge.model.contracts import Contract, Doubling
from tests.support.hand_files import VOIDS, made_board


def link(number, declarer=Seat.EAST, contract=Contract(4, Strain.HEARTS)):
    return viewer_url(made_board(number, deal=Deal.parse(VOIDS)), contract, declarer)


def fields(*arguments):
    return dict(parse_qsl(urlsplit(link(*arguments)).query))


def test_a_whole_link():
    assert link(2) == (
        "https://www.bridgebase.com/tools/handviewer.html?n=shakqt9dkq32ca876&e=sakqt9hj87dj7ckqj"
        "&s=sj876h6dt9ct95432&w=s5432h5432da8654c&d=e&v=n&b=2&a=4hppp"
    )


def test_dealer_and_vulnerability():
    assert [fields(number)["d"] + fields(number)["v"] for number in (1, 2, 3, 4)] == ["n-", "en", "se", "wb"]


@pytest.mark.parametrize("doubling", Doubling)
def test_the_auction_is_legal_and_ends_in_the_contract(doubling):
    for number, declarer in product((1, 2, 3, 4), Seat):
        auction = fields(number, declarer, Contract(3, Strain.NOTRUMP, doubling))["a"]
        # The call after a bid is an opponent's, and the next is partner's.
        passes, doubles = re.fullmatch("(p{0,3})3n(|d|dr)ppp", auction).groups()
        assert ("NESW" * 2)[number - 1 + len(passes)] == declarer
        assert len(doubles) == len(doubling)


def test_the_longest_link_is_short_and_needs_no_escaping():
    url = link(36, Seat.SOUTH, Contract(7, Strain.CLUBS, Doubling.REDOUBLED))
    assert url.endswith("&a=ppp7cdrppp")
    assert len(url) <= 160
    assert quote(url, safe=":/?&=") == url

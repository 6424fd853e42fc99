import json

import pytest

from acblmerge.analysis.field.board_kinds import board_kinds, slams_against
from tests.support.fields import group

NOBODY_VULNERABLE, NS_VULNERABLE = 1, 2


@pytest.mark.parametrize(
    ("number", "ns_scores", "kind"),
    [
        (NOBODY_VULNERABLE, [110, 140, 140, -50], "partscore"),
        (NOBODY_VULNERABLE, [420, 450, 170, -50], "game made"),
        (NS_VULNERABLE, [-400, -430, 50, -150], "game made"),
        (NS_VULNERABLE, [1430, 680, 680, 650, -100], "slam made"),
        (NS_VULNERABLE, [1430, 680, 680, 650, 680, 680], "game made"),
        (NOBODY_VULNERABLE, [110, 140, -110, -130], "contested"),
        (NS_VULNERABLE, [620, 620, 500, 300], "contested"),  # E-W sacrificed
        (NOBODY_VULNERABLE, [0, 0], "partscore"),
    ],
)
def test_a_boards_kind_is_told_from_its_scores(number, ns_scores, kind):
    assert board_kinds(group({number: ns_scores})) == [kind]


def test_the_defenders_of_a_slam_are_matchpointed_within_their_field():
    # 6♣ by E-W at two of five tables: each beats the 6NT table's defenders and ties the other, for 1½ of 4.
    slams = slams_against(
        group({1: [-920, -920, -990, -420, 50], 2: [1440, 690], 8: [1440, 1510], 4: [1100, 620]})
    )
    assert (slams["minor"].slams, slams["minor"].boards) == (3, 2)
    assert slams["minor"].percent == pytest.approx((37.5 + 37.5 + 100) / 3)
    # 1440 is 6NT when vulnerable, and seven of a minor when not.
    assert (slams["notrump"].slams, slams["notrump"].percent) == (2, 0)
    assert (slams["major"].slams, slams["any"].slams) == (1, 6)


def test_most_real_boards_get_the_kind_that_their_contracts_show(corpus):
    def is_game(contract):
        return int(contract[0]) >= {"N": 3, "S": 4, "H": 4}.get(contract[1], 5)

    agreed = []
    for path in (*corpus.glob("expected/complete/*/*.json"), *corpus.glob("expected/acbl-live/*.json")):
        for board in json.loads(path.read_bytes())[0]["boards"]:
            played = [r for r in board["results"] if r.get("declarer") and isinstance(r["ns_score"], int)]
            by_ns = sum(r["declarer"] in "NS" for r in played)
            if sum(r["contract"][0] in "67" for r in played) >= len(played) / 5:
                kind = "slam made"
            elif min(by_ns, len(played) - by_ns) >= len(played) / 4:
                kind = "contested"
            else:
                kind = (
                    "game made"
                    if sum(is_game(r["contract"]) for r in played) >= len(played) / 2
                    else "partscore"
                )
            agreed.append(board_kinds(group({board["number"]: [r["ns_score"] for r in played]})) == [kind])
    assert len(agreed) >= 98 and sum(agreed) > 0.85 * len(agreed)

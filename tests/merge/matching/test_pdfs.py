import pytest

from acblmerge.merge.assemble import assemble
from acblmerge.model.events import TimeOfDay
from acblmerge.model.sources import Foreign, Role
from tests.support.matching import as_archived, chosen, codes, hands_file, pdf_file, results_file, source
from tests.support.sessions import deals, only_game, played


@pytest.mark.parametrize(
    ("name", "used"),
    [
        ("260302.pdf", True),
        ("260302A.pdf", True),
        ("Hand Record 2026-03-02.pdf", True),
        ("Mon Mar 2 2026.pdf", True),
        ("set7.pdf", True),
        ("260302E.pdf", False),
        ("260309.pdf", False),
        ("260302 recap.pdf", False),
        ("Lease 2026-03-02.pdf", False),
        ("hands.pdf", False),
        ("N260302A.pdf", False),
    ],
)
def test_in_a_shared_folder_a_pdf_needs_the_right_name(name, used):
    files = [results_file("260302.ACA", played()), results_file("260303.ACA", played(1, 1))]
    game, other = assemble([*files, hands_file("set7.pbn", deals()), pdf_file(name)]).games
    assert (chosen(game, Role.PDF), chosen(other, Role.PDF)) == ([name] * used, [])
    assert len(chosen(only_game(*as_archived(game), together=True), Role.PDF)) == used


@pytest.mark.parametrize(
    ("names", "used", "said"),
    [
        (["scan001.pdf"], ["scan001.pdf"], []),
        (["Recap.pdf"], [], []),
        (["260309.pdf"], [], ["pdf-other-game"]),
        (["scan001.pdf", "hands.pdf"], ["hands.pdf"], []),
        (["scan1.pdf", "scan2.pdf"], [], ["pdf-tie"]),
        (["L260302A.pdf"], [], ["pdf-not-confirmed"]),
        (["Opening leads.pdf"], [], ["pdf-not-confirmed"]),
        (["L260302A.pdf", "D260302A.pdf"], ["D260302A.pdf"], []),
    ],
)
def test_a_pdf_that_lies_alone_with_a_game(names, used, said):
    game = only_game(results_file("260302.ACA", played()), *map(pdf_file, names))
    assert (chosen(game, Role.PDF), codes(game)) == (used, said)


def test_a_document_in_a_crowded_folder_is_not_taken():
    clutter = [source(f"photo{number}.jpg", Foreign()) for number in range(20)]
    assert only_game(results_file("260302.ACA", played()), pdf_file("taxes.pdf"), *clutter).companions == ()


def test_a_bare_date_cannot_give_the_evenings_hands_to_the_afternoon():
    files = [
        results_file("260302.ACA", played()),
        results_file("260302.ACE", played(1, time_of_day=TimeOfDay.EVENING)),
    ]
    assert not any(game.companions for game in assemble([*files, pdf_file("260302.pdf")]).games)


def test_the_pdf_of_a_record_that_does_not_fit_is_left_too():
    game = only_game(results_file("g.ACA", played()), hands_file("h.pbn", deals(1)), pdf_file("h.pdf"))
    assert game.companions == ()

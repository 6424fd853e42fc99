import pytest

from acblmerge.model.cards import Deal, Seat, Vulnerability
from acblmerge.readers.hands.dlm import read_dlm
from acblmerge.readers.hands.gib import read_gib
from acblmerge.readers.hands.lin import read_lin
from acblmerge.readers.hands.machine import read_machine_file
from acblmerge.readers.sources import read_source
from acblmerge.support import limits
from acblmerge.support.problems import InputError
from tests.support.hand_files import VOIDS, deals, dlm_file, machine_file, made_deal, made_deals, read

LAYOUTS = ["bri", "dge", "dup"]
SOUTH_WEST_NORTH = "SJ876H6DT9CT95432,S5432H5432DA8654C,SHAKQT9DKQ32CA876"
EAST = "SAKQT9HJ87DJ7CKQJ"


@pytest.mark.parametrize(("stem", "files", "count"), [("sixteen", 6, 16), ("big-deal", 4, 2)])
def test_one_real_set_gives_the_same_deals_in_every_format(corpus, stem, files, count):
    sources = [read_source(path) for path in (corpus / "hands").glob(f"{stem}.*")]
    expected = deals(read_source(corpus / f"hands/{stem}.pbn").content)
    assert list(expected) == list(range(1, count + 1))
    assert [(deals(source.content), source.problems) for source in sources] == [(expected, ())] * files


def test_a_real_lin_has_the_dealers_and_vulnerabilities_of_its_pbn(corpus):
    lin, pbn = (read_source(corpus / f"hands/sixteen.{kind}").content.boards for kind in ("lin", "pbn"))
    assert [(b.dealer, b.vulnerability) for b in lin] == [(b.dealer, b.vulnerability) for b in pbn]


@pytest.mark.parametrize(("name", "count"), [("dealer.bri", 8), ("sol300.gib", 300)])
def test_other_real_files(corpus, name, count):
    source = read_source(corpus / "hands" / name)
    assert (len(source.content.boards), source.problems) == (count, ())


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    "change",
    [
        lambda data: data,
        lambda data: data + b"\r\n\x1a",
        lambda data: data + bytes(4096),
        lambda data: data.rstrip(b"\0 "),
        lambda data: data.replace(b" ", b"\0"),
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\0", b" "),
    ],
    ids=["plain", "ctrl-z", "blank-records", "unpadded", "nul-padded", "through-notepad"],
)
def test_machine_files_as_they_are_saved(layout, change):
    record, problems = read(change(machine_file(layout, (1, 2, 3))), read_machine_file)
    assert (deals(record), problems) == (made_deals(1, 2, 3), {})


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_damaged_record_keeps_the_later_boards_numbers(layout):
    data = bytearray(machine_file(layout, (1, 2, 3, 4)))
    size = len(data) // 4
    data[size + 5] = ord("?")
    record, problems = read(bytes(data[: 3 * size + 40]), read_machine_file)
    assert (deals(record), list(problems)) == (made_deals(1, 3), ["deal-incomplete"])


def test_a_dup_whose_two_copies_of_a_deal_differ_is_not_believed():
    first, other = machine_file("dup", (1, 2)), machine_file("dup", (7, 2))
    record, problems = read(first[:78] + other[78:146] + first[146:], read_machine_file)
    assert deals(record) == made_deals(2)
    assert "two copies" in problems["deal-incomplete"]


def test_a_dup_starts_at_its_lowest_board_only_if_its_range_fits_its_length():
    data = machine_file("dup", (17, 18, 19))
    assert deals(read(data, read_machine_file)[0]) == made_deals(17, 18, 19)
    assert list(deals(read(data.replace(b" 019 ", b" 036 "), read_machine_file)[0])) == [1, 2, 3]


def test_a_machine_file_past_the_limit_is_refused():
    with pytest.raises(InputError, match="more than 1,000 deals"):
        read(machine_file("bri", (1,)) * (limits.BOARDS + 1), read_machine_file)


def gib_line(number):
    deal = made_deal(number)
    return f"{deal.west} {deal.north} {deal.east} {deal.south}"


def test_a_gib_line_starts_with_west_and_its_tricks_are_not_believed():
    line = "5432.5432.A8654. .AKQT9.KQ32.A876 AKQT9.J87.J7.KQJ J876.6.T9.T95432:88889999777755556666"
    (board,) = read(line, read_gib)[0].boards
    assert (board.deal, board.dealer, board.table) == (Deal.parse(VOIDS), None, None)


@pytest.mark.parametrize(
    "layout",
    [
        "{}\n{}",
        "{}:----88889999--------\n\n{}:\n",
        "{{a\nb}}\n# note\n{} {{c}}\n{}",
        "{}:88889999777755556666{}",
    ],
    ids=["no-tricks", "double-spaced", "comments", "lost-line-end"],
)
def test_ways_to_lay_out_a_gib_file(layout):
    record, problems = read(layout.format(gib_line(1), gib_line(2)), read_gib)
    assert (deals(record), problems) == (made_deals(1, 2), {})


@pytest.mark.parametrize("damaged", [gib_line(2)[:-1], gib_line(2)[:20], "???:88889999777755556666"])
def test_a_damaged_gib_line_keeps_its_number_and_a_title_takes_none(damaged):
    record, problems = read(f"Deals for 2.3.2026...\n{gib_line(1)}\n{damaged}\n{gib_line(3)}\n", read_gib)
    assert (deals(record), set(problems)) == (made_deals(1, 3), {"deal-incomplete", "hands-stray-text"})


@pytest.mark.parametrize(
    "text",
    [
        f"pn|a,b,c,d|st||md|2{SOUTH_WEST_NORTH},|rh||ah|Board 15|sv|b|mb|1S|an|5+ cards|pc|SA|mc|9|",
        f"vg|x,,I,15,15,A,0,B,0|\nqx|o15|md|2{SOUTH_WEST_NORTH},\n{EAST}|\nsv|b|pg||\nqx|c15|md|2{SOUTH_WEST_NORTH}|",
        f"qx|o1|ah|BOARD 15|md|2{SOUTH_WEST_NORTH}|sv|B|",
        f"qx|o15|sv|b|md|2{SOUTH_WEST_NORTH.replace('AKQT9', '9TQKA').replace('D', 'd')}|nt|no closing bar",
    ],
    ids=["hand-history", "vugraph", "heading-before-count", "ranks-rising"],
)
def test_ways_to_lay_out_a_lin_file(text):
    record, problems = read(text, read_lin)
    (board,) = record.boards
    assert (board.number, board.deal, problems) == (15, Deal.parse(VOIDS), {})
    assert (board.dealer, board.vulnerability) == (Seat.WEST, Vulnerability.BOTH)


def test_lin_deals_without_numbers_count_from_one():
    assert list(deals(read(f"md|1{SOUTH_WEST_NORTH}|\n" * 2, read_lin)[0])) == [1, 2]


def test_lin_faults_are_named_by_board():
    rotated = f"{EAST},{SOUTH_WEST_NORTH}"
    boards = [
        ("o1", SOUTH_WEST_NORTH),
        ("o2", SOUTH_WEST_NORTH),
        ("c2", rotated),
        ("o3", SOUTH_WEST_NORTH[:-1]),
    ]
    record, problems = read("".join(f"qx|{room}|md|1{hands}|\n" for room, hands in boards), read_lin)
    assert list(deals(record)) == [1]
    assert "board 2" in problems["deals-conflict"]
    assert "board 3: North has 12 cards" in problems["deal-incomplete"]


def test_a_dlm_gives_only_the_boards_in_its_range():
    record, problems = read(dlm_file((3, 4), stale=(1, 2, 5)), read_dlm)
    assert (deals(record), problems) == (made_deals(3, 4), {})


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda line: line[:-1] + str(int(line[-1]) ^ 1), "check number"),
        (lambda line: line[:20], "cut short"),
        (lambda line: "", "no line"),
    ],
)
def test_a_damaged_board_of_a_dlm_is_left_out_and_named(damage, reason):
    lines = [
        damage(line) if line.startswith("Board 02") else line for line in dlm_file((1, 2, 3)).split("\n")
    ]
    record, problems = read("\n".join(lines), read_dlm)
    assert deals(record) == made_deals(1, 3)
    assert "board 2" in problems["deal-incomplete"] and reason in problems["deal-incomplete"]


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [("key=0", "key=77", "hands-encrypted"), ("To board=1", "To board=9999", "hands-too-many")],
)
def test_a_locked_or_endless_dlm_is_refused(old, new, code):
    with pytest.raises(InputError) as raised:
        read(dlm_file((1,)).replace(old, new), read_dlm)
    assert raised.value.problem.code == code

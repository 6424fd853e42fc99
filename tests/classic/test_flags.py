import pytest

from acblmerge import __version__
from acblmerge.classic.flags import parse_flags
from acblmerge.support.problems import Problems
from tests.support.classic import GAME, REPORT, classic, dealt_game, lay_out, links, read
from tests.support.running import ok, run


@pytest.fixture
def folder(tmp_path):
    return lay_out(tmp_path, dealt_game())


def test_a_value_in_brackets_may_be_left_out():
    flags = parse_flags(["-r", "-o", "a b.htm", "-DD", "-t", "- Monday -", "-p", "", "--w"], Problems())
    assert flags == {"r": "", "o": "a b.htm", "dd": "", "t": "- Monday -", "p": "", "w": ""}


@pytest.mark.parametrize("arguments", [(), ("--help",), ("-r", "x.txt", "-help")])
def test_help_is_shown_without_arguments_or_on_request(arguments):
    assert "-pbnevt TEXT" in ok("classic", *arguments).out


def test_version_alone():
    assert __version__ in ok("classic", "-v").out


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["-h"], "help is --help"),
        (["-t", "-dd"], "-t needs a value"),
        (["-iphon"], "Did you mean -iphone?"),
        (["-t", "Monday", "Pairs"], "double quotes"),
        (["-dd", "-o"], "-r 260126M.txt"),
        (["-r", "."], "is a folder"),
    ],
)
def test_wrong_usage_exits_with_2(arguments, said):
    result = run("classic", *arguments)
    assert (result.status, result.out) == (2, "")
    assert said in result.err


def test_an_unknown_flag_draws_a_warning_and_the_page_is_made(folder):
    result = classic(folder, "-zoom", "2", *REPORT, "-x", "-q")
    assert result.out == classic(folder, *REPORT).out
    assert result.err.count("[flag-unknown]") == 2 and "-zoom" in result.err


def test_retired_flags_each_say_so_once(folder):
    result = classic(folder, *REPORT, "-o", "-c", "2", "-c", "4", "-iphone", "-nohurl", "-appdir", "data")
    for flag in ("-c", "-iphone", "-nohurl", "-appdir"):
        assert result.err.count(f"{flag} is no longer needed") == 1
    assert read(folder / "260302A_iPhone.htm") == read(folder / "260302A.htm")


def test_quiet_keeps_only_warnings(folder):
    assert classic(folder, *REPORT, "-o", "-c", "2", "-q").err == ""
    assert "[pdf-missing]" in classic(folder, *REPORT, "-o", "-pdf", "-q").err


def test_page_options_are_off_without_their_flags(folder):
    plain = classic(folder, *GAME, "-b").out
    full = classic(folder, *GAME, "-b", "-w", "-tm", "-as", "-t", "Tea & <Trumps>").out
    for mark in ('id="winners"', 'class="compass"', "<title>Tea &amp; &lt;Trumps&gt;</title>"):
        assert mark in full
        assert mark not in plain
    assert " N =" in plain
    assert " N =" not in full
    assert links(plain).keys().isdisjoint({"PBN", "GIB", "LIN", "PDF", "Text", "Help"})


def test_each_url_flag_sets_its_own_link(folder):
    """The original's -linurl linked to the GIB address."""
    labels = {"pbnurl": "PBN", "giburl": "GIB", "linurl": "LIN", "txturl": "Text", "pdf": "PDF"}
    labels |= {"hurl": "Help", "mssurl": "Overall rankings"}
    flags = [word for flag in labels for word in (f"-{flag}", f"https://club.example/{flag}")]
    found = links(classic(folder, *GAME, "-g", "-l", *flags).out)
    assert {label: found[label] for label in labels.values()} == {
        label: f"https://club.example/{flag}" for flag, label in labels.items()
    }


@pytest.mark.parametrize("flags", [("-ih", "-isb", "-ieb"), ("-ihead", "-isbody", "-iebody")])
def test_html_is_inserted_by_short_and_long_flags(folder, flags):
    for number in range(3):
        (folder / f"{number}.inc").write_bytes(f"<!-- café {number} -->".encode("cp1252"))
    html = classic(folder, *REPORT, *(w for n, flag in enumerate(flags) for w in (flag, f"{n}.inc"))).out
    order = ("café 0", "</head>", "café 1", "<main", "</main>", "café 2", "</body>")
    assert sorted(order, key=html.index) == list(order)


def test_crlf_ends_every_line(folder):
    classic(folder, *GAME, "-o", "-txt", "out.txt", "-dm", "-p", "out.pbn", "-crlf")
    for name in ("260302A.htm", "out.txt", "260302A.json", "out.pbn"):
        data = (folder / name).read_bytes()
        assert data.count(b"\n") == data.count(b"\r\n") == data.count(b"\r") > 0


def test_pbn_has_the_given_event_and_the_standard_word_for_both_vulnerable(folder):
    classic(folder, *GAME, "-p", "out.pbn", "-pbnevt", "Spring Cup")
    pbn = read(folder / "out.pbn")
    assert '[Event "Spring Cup"]' in pbn
    assert '[Vulnerable "All"]' in pbn
    assert "Both" not in pbn

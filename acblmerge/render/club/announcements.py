"""Results for places outside the site: the club's mailing list, and a frame in its own website."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from acblmerge.model import paths
from acblmerge.model.phrases import when
from acblmerge.model.summaries import Summary
from acblmerge.render.club.cards import GameCard, game_card
from acblmerge.render.club.pages import club_page
from acblmerge.render.theme import Theme

EMBEDDED = 3  # games


@dataclass(frozen=True, slots=True)
class Announcement:
    text: str
    html: str  # plain enough for any mail program


def announcement(games: Sequence[Summary], site_address: str) -> Announcement:
    """The winners of these games, as published, and the link to each if the site has an address."""
    texts, marked = [], []
    for card in (game_card(game, name_club=False, combined={}) for game in games):
        title, lines = f"{card.heading.name}, {when(card.heading)}", _winner_lines(card)
        lines += ["These results are provisional."] if card.provisional else []
        link = site_address and f"{site_address}{card.heading.address}/"
        texts.append("\n".join(filter(None, (title, *lines, link and f"Full results: {link}"))))
        anchor = link and f'Full results: <a href="{escape(link)}">{escape(link)}</a>'
        parts = filter(None, (f"<b>{escape(title)}</b>", *map(escape, lines), anchor))
        marked.append(f"<p>{'<br>'.join(parts)}</p>")
    return Announcement("\n\n".join(texts) + "\n", "".join(marked))


def _winner_lines(card: GameCard) -> list[str]:
    lines = []
    for winner in card.winners:
        names = " and ".join(player.name for player in winner.standing.players if player.name)
        lines.append(", ".join(filter(None, (f"{winner.title}: {names or 'No names given'}", winner.score))))
    return lines


def render_embed(theme: Theme, games: Sequence[Summary], name_club: bool) -> paths.Files:
    cards = [game_card(game, name_club=name_club, combined={}) for game in games]
    return club_page(theme, "embed", paths.EMBED, "Latest results", cards=cards)


def embed_line(site_address: str) -> str:
    """For a Custom HTML block in WordPress, or any other page."""
    source = escape(site_address + paths.EMBED)
    return (
        f'<iframe src="{source}" title="Latest results" width="100%" height="600" style="border:0"></iframe>'
    )

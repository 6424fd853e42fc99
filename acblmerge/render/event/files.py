"""The files that one event is published as."""

from acblmerge.analysis.coaching.splits import EventSplits, parts_of, split_event
from acblmerge.exports.gib import write_gib
from acblmerge.exports.lin import write_lin
from acblmerge.exports.pbn import write_pbn
from acblmerge.exports.results_json import write_results_json
from acblmerge.model import paths
from acblmerge.model.events import Event
from acblmerge.render.event.coaching.script import coaching_script
from acblmerge.render.event.context import EventContext
from acblmerge.render.event.page import page_view
from acblmerge.render.event.real_play import real_play_script
from acblmerge.render.theme import Theme, asset_bytes

_BUNDLE = "event"
_LateScripts = dict[str, tuple[str, str]]


def render_event(theme: Theme, event: Event, context: EventContext) -> paths.Files:
    """The event's folder in a site, and the style sheet and script that its page loads."""
    folder, path = event.address, paths.event_page(event.address)
    splits = split_event(event)
    scripts = _late_scripts(event, splits, theme)
    files = {
        path: _page(event, context, theme, path, scripts, in_site=True),
        f"{folder}/results.json": write_results_json(event, parts_of(splits)),
    }
    stems = event.hand_files()
    for group in event.groups:
        if (stem := stems.get(group.sections)) and f"{folder}/{stem}.pbn" not in files:
            files[f"{folder}/{stem}.pbn"] = write_pbn(event, group)
            files[f"{folder}/{stem}.gib"] = write_gib(group)
            files[f"{folder}/{stem}.lin"] = write_lin(event, group)
    if theme.look.self_contained:
        return files
    late = {path: asset_bytes(text) for path, text in scripts.values()}
    return files | theme.assets(_BUNDLE) | late


def render_event_page(theme: Theme, event: Event, context: EventContext) -> bytes:
    """The page alone, with no link to any other page of a site."""
    scripts = _late_scripts(event, split_event(event), theme)
    return _page(event, context, theme, "index.html", scripts, in_site=False)


def _page(
    event: Event, context: EventContext, theme: Theme, path: str, scripts: _LateScripts, *, in_site: bool
) -> bytes:
    view = page_view(event, context, in_site=in_site)
    address = theme.look.site_address
    qr = _qr_code(f"{address}{event.address}/") if address and in_site else ""
    return theme.page(
        "event/page.html",
        path,
        bundle=_BUNDLE,
        title=view.title,
        description=view.description,
        view=view,
        qr=qr,
        late_scripts=scripts,
    )


def _late_scripts(event: Event, splits: EventSplits, theme: Theme) -> _LateScripts:
    """The path and text of each script that the page fetches only when it is wanted."""
    scripts = {"extras": theme.late_script("event-extras")}
    if any(group.has_deals for group in event.groups):
        scripts["dialogs"] = theme.late_script("event-dialogs")
        scripts["table"] = theme.late_script("table")
    if coaching := coaching_script(event, splits):
        scripts["coaching"] = coaching
    if plays := real_play_script(event):
        scripts["plays"] = plays
    return scripts


def _qr_code(address: str) -> str:
    """For print. A picture of one dot to a square is half the size of a drawing, and needs no file."""
    import segno  # only for a club that has given its site's address

    try:
        return str(segno.make_qr(address).png_data_uri(border=0))
    except segno.DataOverflowError:
        return ""

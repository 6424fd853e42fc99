"""The club's time zone, which a calendar program needs in order to show a game at the right hour."""

import zoneinfo

import yaml

from acblmerge.settings import kinds


def time_zone(node: yaml.Node) -> str:
    """Read a name such as `America/New_York`, in any case and with a space for the underscore."""
    typed = "_".join(kinds.text(node).lower().split())
    for name in zoneinfo.available_timezones():
        if name.lower() == typed:
            return name
    raise kinds.BadValueError(node, "a time zone such as America/New_York, America/Chicago or Europe/London")


def computers_time_zone() -> str:
    """Return "" if it is unknown, or is UTC: that is a server's setting, and says nothing of the club."""
    import tzlocal  # needed only at set-up, and by a club whose settings name no zone

    try:
        name = tzlocal.get_localzone_name() or ""
        zoneinfo.ZoneInfo(name)
    except (LookupError, OSError, ValueError):
        return ""
    return name if "/" in name and not name.startswith("Etc/") else ""

"""The commented `club.yaml` that a new club folder starts with."""

import secrets

from acblmerge.settings.read import FORMAT
from acblmerge.settings.time_zones import computers_time_zone

_STARTER = r"""# Your club's settings. To use a line, remove the # and the space in front of it.
format: {format}

# The name at the top of every page. Without it, the name in the game files is used.
# name: Riverside Bridge Club
# logo: logo.png
# color: '#14594a'

# Where ACBLscore, the Bridgemates and your dealing program keep their files.
# With these, `acblmerge add` finds tonight's game by itself.
# sources:
#   - C:\ACBLSCOR\GAMEFILE
#   - C:\Hands

# Your club's own website, and where these results will be on the web.
# The second turns on the news feed and link previews.
# home_link: https://www.example.org/
# site_address: https://www.example.org/results/

# Where the site is uploaded after each game. acblmerge asks for the password: never write it here.
# upload:
#   to: sftp://name@example.org/public_html/results

# For the menu: a folder of your own pages, written in Markdown, and links to other sites.
# pages: pages
# links:
#   Lessons: https://www.example.org/lessons

# For "Next games" on the home page, and a calendar that players can add to their own.
# schedule:
#   weekly:
#     - Monday 12:30 pm Open Pairs
#   cancelled:
#     - 2026-05-25 Memorial Day
{time_zone}

# Players who do not want to appear, by name or ACBL number. Past games change too.
# hide:
#   - Ann Example
#   - 1234567

# One person under two spellings.
# aliases:
#   Bob Example: Robert Example

# None of these is published unless you turn it on. Photos are named <ACBL number>.jpg.
# photos: photos
# show_masterpoints: true
# publish_pdf: true

# Keep each new game's hands back until `acblmerge release`.
# hold_hands: true

# Stops anyone from working out ACBL numbers from the site. Keep it private.
# If it changes, so does the address of every player's page.
key: '{key}'
"""


def starter_settings() -> str:
    zone = computers_time_zone()
    time_zone = f"time_zone: {zone}" if zone else "# time_zone: America/New_York"
    return _STARTER.format(format=FORMAT, time_zone=time_zone, key=secrets.token_hex(16))

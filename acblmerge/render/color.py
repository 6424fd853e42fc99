"""The club's colour, adjusted until text in it can be read on light and on dark pages."""

import colorsys

Rgb = tuple[int, int, int]

_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
# Against pure white and black. The margin over WCAG's 4.5 covers the tinted backgrounds of the pages.
_LIGHT_CONTRAST, _DARK_CONTRAST = 6.5, 9.5
_DARK_BAND_CONTRAST = 11  # so that the masthead does not glare on a dark page


def color_css(color: str) -> str:
    """Return the rules that make `#rrggbb` the color of links and of the masthead; nothing for ""."""
    if not color:
        return ""
    red, green, blue = bytes.fromhex(color[1:])
    on_light = _readable((red, green, blue), _WHITE, _LIGHT_CONTRAST)
    on_dark = _readable((red, green, blue), _BLACK, _DARK_CONTRAST)
    dark_band = _readable((red, green, blue), _WHITE, _DARK_BAND_CONTRAST)
    return (
        f"\n@media screen {{ :root, .club-html {{ --accent: {on_light}; --band: {on_light}; }} }}"
        "\n@media screen and (prefers-color-scheme: dark) "
        f"{{ :root:not(.light) {{ --accent: {on_dark}; --band: {dark_band}; }} }}\n"
    )


def _readable(color: Rgb, background: Rgb, needed: float) -> str:
    """Change only the lightness: mixing with white would turn a deep colour grey."""
    hue, lightness, saturation = colorsys.rgb_to_hls(*(c / 255 for c in color))
    furthest = 1 if background == _BLACK else 0
    for step in range(101):
        changed = colorsys.hls_to_rgb(hue, lightness + (furthest - lightness) * step / 100, saturation)
        red, green, blue = (round(255 * c) for c in changed)
        darker, lighter = sorted((_luminance((red, green, blue)), _luminance(background)))
        if (lighter + 0.05) / (darker + 0.05) >= needed:
            break
    return f"#{red:02x}{green:02x}{blue:02x}"


def _luminance(color: Rgb) -> float:
    """Relative luminance, as WCAG 2 defines it."""
    red, green, blue = (c / 3294.6 if c <= 10 else ((c / 255 + 0.055) / 1.055) ** 2.4 for c in color)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue

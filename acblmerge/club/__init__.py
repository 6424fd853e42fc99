"""A club folder: `club.yaml`, the originals under `games/`, and the site."""

"""Pages that are a folder of a club's site, or can be written alone."""

from acblmerge.model import paths
from acblmerge.render.theme import Theme


class SiteSection:
    """Gathers the files. The folder of `home` also names the section's templates and its bundle."""

    def __init__(self, home: str, theme: Theme, *, standalone: bool, within: str = "") -> None:
        self._name = home.partition("/")[0]
        self._folder = within if standalone else f"{self._name}/{within}"
        self._theme = theme
        self.standalone = standalone
        self.files: paths.Files = {} if theme.look.self_contained else theme.assets(self._name)

    def add_files(self, files: paths.Files) -> None:
        self.files.update({self._folder + name: data for name, data in files.items()})

    def add_page(self, template: str, name: str, title: str, description: str, **view: object) -> None:
        source, path = f"{self._name}/{template}.html", self._folder + name
        self.files[path] = self._theme.page(
            source, path, bundle=self._name, title=title, description=description, **view
        )

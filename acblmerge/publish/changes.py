"""What a run changed, for the webmaster."""

import io
import zipfile
from dataclasses import dataclass
from pathlib import Path

DELETE_LIST = "files-to-delete.txt"


@dataclass(frozen=True, slots=True)
class Changes:
    site: Path
    upload: tuple[str, ...]  # paths within the site
    delete: tuple[str, ...]
    whole_site: bool  # every file is new

    def as_zip(self) -> bytes:
        """The files to upload, laid out as in the site, with a list of those to delete if there are any."""
        files = {path: (self.site / path).read_bytes() for path in self.upload}
        if self.delete:
            files[DELETE_LIST] = "".join(f"{path}\r\n" for path in self.delete).encode("ascii")
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w") as archive:
            for path, data in files.items():
                member = zipfile.ZipInfo(path)
                member.external_attr = 0o644 << 16  # readable by the web server once unpacked
                archive.writestr(member, data, zipfile.ZIP_DEFLATED)
        return output.getvalue()

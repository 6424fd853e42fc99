"""FTPS, and plain FTP."""

import contextlib
import datetime as dt
import ftplib
import io
import posixpath
import re
import socket
import ssl
from collections.abc import Iterator

from acblmerge.publish import server
from acblmerge.publish.server import ConnectionLostError, Login, ServerConnection, ServerFile
from acblmerge.support.problems import InputError

IMPLICIT_PORT = 990  # where TLS starts at once, and not on request
_GOODBYE_SECONDS = 3
_FULL = re.compile(r"^[45]52|quota|no space|disk.* full|too large|failure writing", re.IGNORECASE)
# For servers without MLSD, such as vsftpd and IIS.
_UNIX_LINE = re.compile(r"(?P<kind>[-dl]).*?\s(?P<size>\d+)\s+\w{3}\s+\d+\s+[\d:]{4,5}\s(?P<name>.+)")
_DOS_LINE = re.compile(r"[\d-]+\s+[\d:]+(?:[AP]M)?\s+(?:<DIR>|(?P<size>\d+))\s+(?P<name>.+)")


class _TolerantSocket(ssl.SSLSocket):
    def unwrap(self) -> socket.socket:
        """Some servers never answer TLS's goodbye after a file. Their reply says whether it was whole."""
        self.settimeout(_GOODBYE_SECONDS)
        with contextlib.suppress(OSError):
            super().unwrap()
        return self


class _SecureFtp(ftplib.FTP_TLS):
    def getresp(self) -> str:
        if self.port == IMPLICIT_PORT and self.sock and not isinstance(self.sock, ssl.SSLSocket):
            self.sock = self.context.wrap_socket(self.sock, server_hostname=self.host)
            self.file = self.sock.makefile("r", encoding=self.encoding)
        return super().getresp()

    def ntransfercmd(self, cmd: str, rest: int | str | None = None) -> tuple[socket.socket, int | None]:
        """Resume the control connection's TLS session, as vsftpd and FileZilla Server demand."""
        line, size = ftplib.FTP.ntransfercmd(self, cmd, rest)
        assert isinstance(self.sock, ssl.SSLSocket)
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return self.context.wrap_socket(line, server_hostname=self.host, session=self.sock.session), size


class FtpServer(ServerConnection):
    def __init__(self, login: Login) -> None:
        self._login = login
        context = ssl.create_default_context()
        context.sslsocket_class = _TolerantSocket
        # Latin-1 passes every byte, so a webmaster's file may be named in any encoding.
        self._ftp = (
            _SecureFtp(context=context, encoding="latin-1")
            if login.destination.scheme == "ftps"
            else ftplib.FTP(encoding="latin-1")
        )
        self._has_mlsd = True
        try:
            self._log_in()
            with self._asking("open the folder"):
                self._enter_top()
        except BaseException:
            self.close()
            raise

    def listing(self, folder: str) -> dict[str, ServerFile]:
        with self._asking(f"list {folder or 'the folder'}"):
            if self._has_mlsd:
                try:
                    return dict(_from_facts(self._ftp.mlsd(folder)))
                except ftplib.error_perm as error:
                    if not str(error).startswith(("500", "502")):
                        raise
                    self._has_mlsd = False
            lines: list[str] = []
            self._ftp.retrlines(f"LIST {folder}".strip(), lines.append)
            return dict(self._from_lines(lines))

    def read(self, path: str) -> bytes:
        blocks: list[bytes] = []
        with self._asking(f"open {path}"):
            self._ftp.retrbinary(f"RETR {path}", blocks.append)
        return b"".join(blocks)

    def write(self, path: str, data: bytes) -> None:
        with self._asking("take a file"):
            try:
                self._ftp.storbinary(f"STOR {path}", io.BytesIO(data), 65536)
            except OSError as error:
                if not isinstance(error, TimeoutError):
                    self._ftp.voidresp()  # a full server hangs up on the file, and then says why
                raise
            # Over plain FTP, a line that is cut looks to the server like the end of the file.
            with contextlib.suppress(ftplib.error_perm):
                if self._ftp.size(path) not in (None, len(data)):
                    raise ConnectionLostError("a file arrived cut short")

    def rename(self, path: str, new_path: str) -> bool:
        with self._asking(f"replace {new_path}"), contextlib.suppress(ftplib.error_perm):
            self._ftp.rename(path, new_path)
            return True
        return False

    def delete(self, path: str) -> None:
        with self._asking(f"delete {path}"):
            self._ftp.delete(path)

    def make_folder(self, folder: str) -> None:
        with self._asking(f"make the folder {folder}"):
            self._ftp.voidcmd(f"MKD {folder}")

    def remove_empty_folder(self, folder: str) -> None:
        # Some servers remove a folder with all that it holds.
        with contextlib.suppress(InputError), self._asking(f"remove {folder}"):
            if not self.listing(folder):
                self._ftp.rmd(folder)

    def close(self) -> None:
        with contextlib.suppress(OSError):
            if self._ftp.sock:
                self._ftp.sock.setblocking(False)
                self._ftp.sock.send(b"QUIT\r\n")
        with contextlib.suppress(OSError):
            self._ftp.close()

    def _log_in(self) -> None:
        login, ftp = self._login, self._ftp
        with self._asking("take a connection"):
            ftp.connect(login.destination.host, login.destination.port, server.STALL_SECONDS)
        with self._asking("encrypt the connection, so the password was not sent"):
            if isinstance(ftp, _SecureFtp) and ftp.port != IMPLICIT_PORT:
                ftp.auth()
        with self._asking("start"):
            if not login.password and login.destination.user != "anonymous":
                raise server.wrong_password(login)  # hosts lock an account after a few empty tries
            try:
                ftp.login(_as_bytes(login.destination.user), _as_bytes(login.password))
            except ftplib.error_perm as error:
                if re.search("TLS|SSL|encrypt", str(error)):
                    raise server.refused(login, "take plain FTP; try ftps://", error) from None
                raise server.wrong_password(login) from None
            except ValueError:  # a line break
                raise server.wrong_password(login) from None
            if isinstance(ftp, _SecureFtp):
                ftp.prot_p()

    def _enter_top(self) -> None:
        places = list(map(_as_bytes, self._login.destination.places))
        for place in places:
            with contextlib.suppress(ftplib.error_perm):
                self._ftp.cwd(place)
                return
        for place in places if self._login.make_folder else ():
            with contextlib.suppress(ftplib.error_perm):
                self._ftp.voidcmd(f"MKD {posixpath.normpath(place)}")
                self._ftp.cwd(place)
                return
        raise server.wrong_folder(
            self._login, [n for n, found in self.listing("").items() if found.is_folder]
        )

    def _from_lines(self, lines: list[str]) -> Iterator[tuple[str, ServerFile]]:
        for line in lines:
            if found := _UNIX_LINE.fullmatch(line):
                name, is_folder = found["name"].partition(" -> ")[0], found["kind"] == "d"
            elif found := _DOS_LINE.fullmatch(line):
                name, is_folder = found["name"], not found["size"]
            elif line.strip() and not line.startswith("total"):
                # Passing over it could take the webmaster's file for a free name.
                raise server.refused(self._login, "list its files in a known form", line)
            else:
                continue
            if name not in (".", ".."):
                yield name, ServerFile(is_folder=True) if is_folder else ServerFile(int(found["size"]))

    @contextlib.contextmanager
    def _asking(self, what: str) -> Iterator[None]:
        try:
            yield
        except ssl.SSLCertVerificationError as error:
            raise server.bad_certificate(self._login, error.verify_message) from None
        except (ftplib.error_perm, ftplib.error_temp) as error:
            if _FULL.search(str(error)):
                raise server.server_full(self._login) from None
            if isinstance(error, ftplib.error_perm):
                raise server.refused(self._login, what, error) from None
            raise ConnectionLostError(error) from None
        except (OSError, EOFError, ftplib.Error) as error:
            raise ConnectionLostError(server.cause_of(error)) from None


def _as_bytes(text: str) -> str:
    """UTF-8, in the form that a Latin-1 connection will send unchanged."""
    return text.encode("utf-8", "replace").decode("latin-1")


def _from_facts(entries: Iterator[tuple[str, dict[str, str]]]) -> Iterator[tuple[str, ServerFile]]:
    for name, facts in entries:
        kind, size, modified = facts.get("type", "").lower(), facts.get("size", ""), None
        with contextlib.suppress(ValueError):
            stamp = dt.datetime.strptime(facts.get("modify", "")[:14], "%Y%m%d%H%M%S")
            modified = stamp.replace(tzinfo=dt.UTC).timestamp()
        if kind == "dir" and name not in (".", ".."):
            yield name, ServerFile(is_folder=True)
        elif kind not in ("dir", "cdir", "pdir"):
            yield name, ServerFile(int(size) if size.isdecimal() else None, modified)

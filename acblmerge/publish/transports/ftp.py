"""FTP, with TLS whenever the server offers it. `ftps://` insists on TLS, and on a good certificate."""

import contextlib
import datetime as dt
import ftplib
import posixpath
import re
import socket
import ssl
from collections.abc import Iterator

import truststore

from acblmerge.publish import server
from acblmerge.publish.server import ConnectionLostError, ListingCutError, Login, ServerConnection, ServerFile
from acblmerge.support.problems import InputError

IMPLICIT_PORT = 990  # where TLS starts at once, and not on request
_GOODBYE_SECONDS = 3
_BLOCK = 65536
_FULL = re.compile(r"^[45]52|quota|no space|disk.* full|too large|failure writing", re.IGNORECASE)
_BUSY = re.compile(
    r"too many|maximum number|max(imum)? (clients|connections|users)|the maximum", re.IGNORECASE
)
_WANTS_TLS = re.compile(r"TLS|SSL|encrypt|cleartext", re.IGNORECASE)
# For servers without MLSD, such as vsftpd and IIS.
_UNIX_LINE = re.compile(
    r"(?P<kind>[-dl])(?P<mode>\S{9}).*?\s(?P<size>\d+)\s+\w{3}\s+\d+\s+[\d:]{4,5}\s(?P<name>.+)"
)
_DOS_LINE = re.compile(r"[\d-]+\s+[\d:]+(?:[AP]M)?\s+(?:<DIR>|(?P<size>\d+))\s+(?P<name>.+)")


class _Ftp(ftplib.FTP_TLS):
    def getresp(self) -> str:
        if self.port == IMPLICIT_PORT and self.sock and not isinstance(self.sock, ssl.SSLSocket):
            self.sock = self.context.wrap_socket(self.sock, server_hostname=self.host)
            self.file = self.sock.makefile("r", encoding=self.encoding)
        return super().getresp()

    def ntransfercmd(self, cmd: str, rest: int | str | None = None) -> tuple[socket.socket, int | None]:
        """Resume the control connection's TLS session, as vsftpd and FileZilla Server demand."""
        line, size = ftplib.FTP.ntransfercmd(self, cmd, rest)
        line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if isinstance(self.sock, ssl.SSLSocket):
            line = self.context.wrap_socket(line, server_hostname=self.host, session=self.sock.session)
        return line, size

    def transfer(self, command: str, data: bytes | None = None) -> tuple[bytes, str]:
        """Send `data`, or else receive. Return what came, and the server's last reply, which ftplib drops."""
        blocks = []
        with self.transfercmd(command) as line:
            if data is not None:
                for start in range(0, len(data), _BLOCK):  # the time limit is for each call
                    line.sendall(data[start : start + _BLOCK])
            while data is None and (block := line.recv(_BLOCK)):
                blocks.append(block)
            if isinstance(line, ssl.SSLSocket):
                # Some servers never answer TLS's goodbye after a file. Their reply says whether it was whole.
                line.settimeout(_GOODBYE_SECONDS)
                with contextlib.suppress(OSError):
                    line.unwrap()
        return b"".join(blocks), self.voidresp()


class FtpServer(ServerConnection):
    def __init__(self, login: Login) -> None:
        self._login = login
        # Latin-1 passes every byte, so a webmaster's file may be named in any encoding.
        self._ftp = _Ftp(context=_tls_context(login), encoding="latin-1")
        self._has_mlsd = True
        self._needs_chmod: bool | None = None  # the first file that is written shows it
        try:
            self._log_in()
            with self._asking("open the folder"):
                self._enter_top()
        except BaseException:
            self.close()
            raise

    def listing(self, folder: str) -> dict[str, ServerFile]:
        with self._asking(f"list {folder or 'the folder'}"):
            try:
                data, reply = self._ftp.transfer(f"{'MLSD' if self._has_mlsd else 'LIST'} {folder}".strip())
            except ftplib.error_perm as error:
                if not self._has_mlsd or not str(error).startswith(("500", "502")):
                    raise
                self._has_mlsd = False
                return self.listing(folder)
        lines = [line.decode("latin-1") for line in data.splitlines()]
        listed = dict(_from_facts(lines) if self._has_mlsd else self._from_lines(lines))
        if "truncated" in reply.lower():  # Pure-FTPd, which still reports success
            raise ListingCutError(self._login, reply, listed)
        return listed

    def describe(self, path: str) -> ServerFile | None:
        with self._asking(f"look for {path}"), contextlib.suppress(ftplib.error_perm):
            return ServerFile(self._ftp.size(path))
        return None

    def read(self, path: str) -> bytes:
        with self._asking(f"open {path}"):
            return self._ftp.transfer(f"RETR {path}")[0]

    def write(self, path: str, data: bytes) -> None:
        with self._asking("take a file"):
            try:
                self._ftp.transfer(f"STOR {path}", data)
            except OSError as error:
                if not isinstance(error, TimeoutError):
                    self._ftp.voidresp()  # a full server hangs up on the file, and then says why
                raise
            # Over plain FTP, a line that is cut looks to the server like the end of the file.
            with contextlib.suppress(ftplib.error_perm):
                if self._ftp.size(path) not in (None, len(data)):
                    raise ConnectionLostError("a file arrived cut short")
        if self._needs_chmod is None:
            written = super().describe(path)
            self._needs_chmod = not written or written.mode is None or written.is_private
        if self._needs_chmod:
            self.make_public(path, ServerFile())

    def rename(self, path: str, new_path: str) -> bool:
        with self._asking(f"replace {new_path}"), contextlib.suppress(ftplib.error_perm):
            self._ftp.rename(path, new_path)
            return True
        return False

    def delete(self, path: str) -> None:
        with self._asking(f"delete {path}"):
            try:
                self._ftp.delete(path)
            except ftplib.error_perm:
                if super().describe(path):
                    raise

    def make_folder(self, folder: str) -> None:
        with self._asking(f"make the folder {folder}"):
            try:
                self._ftp.voidcmd(f"MKD {folder}")
            except ftplib.error_perm:
                if not super().describe(folder):
                    raise
        if self._needs_chmod is not False:
            self.make_public(folder, ServerFile(is_folder=True))

    def make_public(self, path: str, found: ServerFile) -> None:
        mode = (found.mode or 0) | server.public_bits(found.is_folder)
        with self._asking("change permissions"), contextlib.suppress(ftplib.error_perm):  # IIS has none
            self._ftp.voidcmd(f"SITE CHMOD {mode:o} {path}")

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
        if ftp.port != IMPLICIT_PORT:
            self._encrypt()
        is_encrypted = isinstance(self._ftp.sock, ssl.SSLSocket)
        with self._asking("start"):
            if not is_encrypted:
                server.check_may_go_unencrypted(login)
            if not login.password and login.destination.user != "anonymous":
                raise server.wrong_password(login)  # hosts lock an account after a few empty tries
            try:
                ftp.login(_as_bytes(login.destination.user), _as_bytes(login.password), secure=False)
            except (ftplib.error_perm, ftplib.error_temp) as error:
                if _BUSY.search(str(error)):
                    raise server.busy(login, error) from None
                if _WANTS_TLS.search(str(error)) and not is_encrypted:
                    raise _wants_tls(login, error) from None
                if isinstance(error, ftplib.error_temp):
                    raise
                raise server.wrong_password(login, error) from None
            except ValueError:  # a line break
                raise server.wrong_password(login) from None
            if is_encrypted:
                ftp.prot_p()
            ftp.voidcmd("TYPE I")

    def _encrypt(self) -> None:
        where = self._login.destination
        with self._asking("encrypt the connection, so the password was not sent"):
            try:
                self._ftp.auth()
            except (ftplib.error_perm, ftplib.error_temp) as error:
                if where.scheme == "ftps" or str(error).startswith("421"):  # 421: it is hanging up
                    raise
            except ssl.SSLError as error:
                if where.scheme == "ftps" or isinstance(error, ssl.SSLEOFError):
                    raise
                # Its TLS is too old to use, which counts as none.
                self._ftp.close()
                self._ftp.connect(where.host, where.port, server.STALL_SECONDS)

    def _enter_top(self) -> None:
        places = list(map(_as_bytes, self._login.destination.places))
        for place in places:
            with contextlib.suppress(ftplib.error_perm):
                self._ftp.cwd(place)
                return
        for place in places if self._login.make_folder else ():
            with contextlib.suppress(ftplib.error_perm):
                self._ftp.voidcmd(f"MKD {posixpath.normpath(place)}")
                self.make_public(posixpath.normpath(place), ServerFile(is_folder=True))
                self._ftp.cwd(place)
                return
        raise server.wrong_folder(
            self._login, [n for n, found in self.listing("").items() if found.is_folder]
        )

    def _from_lines(self, lines: list[str]) -> Iterator[tuple[str, ServerFile]]:
        for line in lines:
            mode = None
            if found := _UNIX_LINE.fullmatch(line):
                name, is_folder = found["name"].partition(" -> ")[0], found["kind"] == "d"
                mode = int("".join("0" if letter in "-ST" else "1" for letter in found["mode"]), 2)
            elif found := _DOS_LINE.fullmatch(line):
                name, is_folder = found["name"], not found["size"]
            elif line.strip() and not line.startswith("total"):
                # Passing over it could take the webmaster's file for a free name.
                raise server.refused(self._login, "list its files in a known form", line)
            else:
                continue
            if name not in (".", ".."):
                yield name, ServerFile(None if is_folder else int(found["size"]), None, is_folder, mode)

    @contextlib.contextmanager
    def _asking(self, what: str) -> Iterator[None]:
        try:
            yield
        except ssl.SSLCertVerificationError as error:
            raise server.bad_certificate(self._login, error) from None
        except (ftplib.error_perm, ftplib.error_temp) as error:
            if _BUSY.search(str(error)):
                raise server.busy(self._login, error) from None
            if _FULL.search(str(error)):
                raise server.server_full(self._login) from None
            if isinstance(error, ftplib.error_perm):
                raise server.refused(self._login, what, error) from None
            raise ConnectionLostError(error) from None
        except (OSError, EOFError, ftplib.Error) as error:
            raise ConnectionLostError(server.cause_of(error)) from None


def _tls_context(login: Login) -> ssl.SSLContext:
    """Choose how the server's certificate is checked.

    `ftp://` takes any certificate: a shared host's is seldom good, and the other choice is no TLS.
    """
    if login.destination.scheme == "ftps":
        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


def _wants_tls(login: Login, words: Exception) -> InputError:
    return InputError(
        "upload-old-server",
        f"{login.destination.host} requires TLS ({login.quoted(words)}), but offers no kind that is still "
        "safe. Use SFTP, or ask the host for FTPS with TLS 1.2 or later.",
    )


def _as_bytes(text: str) -> str:
    """UTF-8, in the form that a Latin-1 connection will send unchanged."""
    return text.encode("utf-8", "replace").decode("latin-1")


def _from_facts(lines: list[str]) -> Iterator[tuple[str, ServerFile]]:
    """Read the lines of MLSD, such as `type=file;size=12; index.html`."""
    for line in filter(None, lines):
        given, _, name = line.partition(" ")
        facts = dict(fact.partition("=")[::2] for fact in given.lower().split(";"))
        kind, size, modified, mode = facts.get("type", ""), facts.get("size", ""), None, None
        with contextlib.suppress(ValueError):
            stamp = dt.datetime.strptime(facts.get("modify", "")[:14], "%Y%m%d%H%M%S")
            modified = stamp.replace(tzinfo=dt.UTC).timestamp()
        with contextlib.suppress(ValueError):
            mode = int(facts.get("unix.mode", ""), 8) & 0o7777
        if kind == "dir" and name not in (".", ".."):
            yield name, ServerFile(is_folder=True, mode=mode)
        elif kind not in ("dir", "cdir", "pdir"):
            yield name, ServerFile(int(size) if size.isdecimal() else None, modified, mode=mode)

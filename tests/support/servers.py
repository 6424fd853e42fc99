"""Real servers on loopback, each behind a line that can be made to refuse, stall or drop."""

import base64
import contextlib
import functools
import getpass
import http.server
import io
import logging
import os
import select
import shutil
import socket
import ssl
import subprocess
import tarfile
import threading
import time
from dataclasses import dataclass
from pathlib import Path

from tests.conftest import missing
from tests.support.running import contents

LOOPBACK = "127.0.0.1"
USER, PASSWORD = "club", "pâté: 7NT/x"


def program(name):
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    return found or missing(f"{name} is not installed")


def free_port():
    with socket.create_server((LOOPBACK, 0)) as probe:
        return probe.getsockname()[1]


class Line:
    """Passes connections on to a port. Each fault takes the next one that has sent so many bytes."""

    def __init__(self, port):
        self.target = port
        self.faults = []  # ("refuse" | "stall" | "drop", bytes)
        self.sent = 0  # by all clients
        self._listener = socket.create_server((LOOPBACK, 0))
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        with contextlib.suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                threading.Thread(target=self._carry, args=(self._listener.accept()[0],), daemon=True).start()

    def _carry(self, client):
        with (
            contextlib.suppress(OSError),
            client,
            socket.create_connection((LOOPBACK, self.target)) as server,
        ):
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            carried = 0
            while not (self.faults and carried >= self.faults[0][1]):
                ready = select.select([client, server], [], [])[0][0]
                if not (data := ready.recv(4096)):
                    return
                (server if ready is client else client).sendall(data)
                if ready is client:
                    carried += len(data)
                    self.sent += len(data)
            if self.faults.pop(0)[0] == "stall":
                while client.recv(65536):
                    pass


def served(files):
    """A server's files, or a folder's, without the stamps of the log and the shared copy."""
    files = contents(files) if isinstance(files, Path) else files
    return {p: data for p, data in files.items() if not p.startswith(("acblmerge-log-", "acblmerge-shared-"))}


@dataclass
class Host:
    """One place on a server."""

    address: str
    folder: Path
    line: Line | None = None
    password: str = ""
    key_file: Path | None = None

    def files(self):
        return served(self.folder)

    def put(self, path, data):
        """As the webmaster would."""
        (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / path).write_bytes(data)


class GitHost(Host):
    """Read and written with the git program, not with the library that uploads."""

    def git(self, *arguments, data=None):
        command = [program("git"), "--git-dir", self.folder, *arguments]
        return subprocess.run(command, input=data, capture_output=True, check=True).stdout

    def files(self):
        if not self.git("branch", "--list", "gh-pages"):
            return {}
        with tarfile.open(fileobj=io.BytesIO(self.git("archive", "gh-pages"))) as tar:
            return served({each.name: tar.extractfile(each).read() for each in tar if each.isfile()})

    def put(self, path, data):
        parent = b"from refs/heads/gh-pages^0\n" if self.files() else b""
        commit = b"commit refs/heads/gh-pages\ncommitter W <w@example.org> 0 +0000\ndata 0\n" + parent
        self.git(
            "fast-import", data=commit + b"M 644 inline %s\ndata %d\n%s\n" % (path.encode(), len(data), data)
        )


def bare_repository(folder):
    subprocess.run([program("git"), "init", "-q", "--bare", "--template=", folder], check=True)
    return folder


@contextlib.contextmanager
def _daemon(command, port, **options):
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options)
    try:
        for _ in range(500):
            with contextlib.suppress(OSError), socket.create_connection((LOOPBACK, port)):
                break
            assert process.poll() is None, f"{command[0]} did not start"
            time.sleep(0.02)
        yield port
    finally:
        process.terminate()
        process.wait()


def ssh_key(path, passphrase=""):
    subprocess.run(
        [program("ssh-keygen"), "-q", "-t", "ed25519", "-a", "1", "-N", passphrase, "-f", path], check=True
    )
    return path


@contextlib.contextmanager
def sshd(home, *, sftp="internal-sftp", most_bytes=None, **more):
    """OpenSSH, with an account of its own through nss_wrapper, and none of the machine's."""
    import resource
    import signal

    wrapper = next(Path("/usr/lib").glob("*/libnss_wrapper.so"), None) or missing(
        "nss_wrapper is not installed"
    )
    home.mkdir(exist_ok=True)
    hashed = subprocess.check_output([program("openssl"), "passwd", "-5", PASSWORD], text=True).strip()
    uid, gid = os.getuid(), os.getgid()
    (home / "passwd").write_text(
        f"{USER}:{hashed}:{uid}:{gid}::{home}:/bin/sh\nsshd:*:65534:65534::/:/bin/false\n"
    )
    (home / "group").write_text(f"{getpass.getuser()}:x:{gid}:\n")
    if uid == 0:
        Path("/run/sshd").mkdir(exist_ok=True)  # sshd insists on it
    port = free_port()
    options = {
        "ListenAddress": f"{LOOPBACK}:{port}",
        "HostKey": ssh_key(home / "host-key"),
        "AuthorizedKeysFile": f"{ssh_key(home / 'key')}.pub {ssh_key(home / 'locked-key', PASSWORD)}.pub",
        "Subsystem": f"sftp {sftp}",
        "PidFile": "none",
        "StrictModes": "no",
        "UsePAM": "no",
        "PermitRootLogin": "yes",
        "AllowTcpForwarding": "no",
    } | more
    (home / "sshd_config").write_text("".join(f"{key} {value}\n" for key, value in options.items()))
    accounts = {"NSS_WRAPPER_PASSWD": str(home / "passwd"), "NSS_WRAPPER_GROUP": str(home / "group")}

    def limit_files():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))

    command = [program("sshd"), "-D", "-e", "-f", home / "sshd_config"]
    environment = {"PATH": os.environ["PATH"], "LD_PRELOAD": str(wrapper), **accounts}
    with _daemon(command, port, env=environment, preexec_fn=limit_files if most_bytes else None):
        yield port


@contextlib.contextmanager
def vsftpd(home, certificate, more=""):
    """As on many shared hosts: no MLSD, and each data connection must resume the TLS session."""
    port = free_port()
    options = f"""listen=YES listen_address={LOOPBACK} listen_port={port} run_as_launching_user=YES
        anon_root={home}
        write_enable=YES anon_upload_enable=YES anon_mkdir_write_enable=YES anon_other_write_enable=YES
        anon_umask=022 anon_world_readable_only=NO ssl_enable=YES allow_anon_ssl=YES require_ssl_reuse=YES
        force_anon_data_ssl=YES force_anon_logins_ssl=YES rsa_cert_file={certificate} seccomp_sandbox=NO
        isolate=NO isolate_network=NO {more}"""
    (home / "vsftpd.conf").write_text("\n".join(options.split()) + "\n")
    with _daemon([program("vsftpd"), home / "vsftpd.conf"], port):
        yield port


@contextlib.contextmanager
def ftp_server(home, certificate=None):
    """Yields the port, and the class of its connections, whose attributes a test may set."""
    from pyftpdlib import authorizers, handlers, ioloop, servers

    logging.getLogger("pyftpdlib").addHandler(logging.NullHandler())
    base = handlers.TLS_FTPHandler if certificate else handlers.FTPHandler

    class Data(base.dtp_handler):
        def handle_read(self):
            super().handle_read()
            if Session.cut_files_at and self.tot_bytes_received >= Session.cut_files_at:
                Session.cut_files_at = 0
                self.transfer_finished = True  # as when a router closes the line politely
                self.handle_close()

        def _do_ssl_shutdown(self):
            if Session.says_goodbye:
                return super()._do_ssl_shutdown()
            self._ssl_established = False
            self.close()

        handle_read_event = base.dtp_handler.handle_read_event if certificate else handle_read

    class Session(base):
        authorizer, dtp_handler, certfile, auth_failed_timeout = (
            authorizers.DummyAuthorizer(),
            Data,
            certificate,
            0,
        )
        ssl_context = None
        commands = []  # noqa: RUF012
        cut_files_at = 0
        is_full = False
        says_goodbye = True  # in TLS, after each file
        renames_over = True  # IIS does not
        login_reply = ""  # in place of the usual
        most_listed = None  # Pure-FTPd has such a limit
        umask = 0o022

        def pre_process_command(self, line, command, argument):
            self.commands.append(command)
            super().pre_process_command(line, command, argument)

        def ftp_USER(self, line):
            return self.respond(self.login_reply) if self.login_reply else super().ftp_USER(line)

        def ftp_MLSD(self, path):
            names = sorted(self.fs.listdir(path))
            if self.most_listed is None or len(names) <= self.most_listed:
                return super().ftp_MLSD(path)
            self.is_cut = True
            lines = self.fs.format_mlsx(path, names[: self.most_listed], "elr", self._current_facts)
            return self.push_dtp_data(b"".join(lines), cmd="MLSD")

        def respond(self, reply, **options):
            if reply.startswith("226") and self.__dict__.pop("is_cut", False):
                reply = f"226-Output truncated to {self.most_listed} matches\r\n226 Done"
            super().respond(reply, **options)

        def ftp_MKD(self, path):
            if super().ftp_MKD(path):
                Path(path).chmod(0o777 & ~self.umask)

        def ftp_STOR(self, file, mode="w"):
            if self.is_full:
                self.respond("552 Disk quota exceeded.")
            elif super().ftp_STOR(file, mode):
                Path(file).chmod(0o666 & ~self.umask)

        def ftp_RNTO(self, path):
            if not self.renames_over and Path(path).exists():
                return self.respond("550 Cannot create a file when that file already exists.")
            return super().ftp_RNTO(path)

    Session.authorizer.add_user(USER, PASSWORD, str(home), perm="elradfmwM")
    server = servers.FTPServer((LOOPBACK, 0), Session, ioloop=ioloop.IOLoop())
    stop = threading.Event()

    def serve():
        while not stop.is_set():
            server.ioloop.loop(0.05, blocking=False)
        server.close_all()

    thread = threading.Thread(target=serve, daemon=True)
    thread.start()
    try:
        yield server.address[1], Session
    finally:
        stop.set()
        thread.join()


@contextlib.contextmanager
def _http(handler, certificate=None):
    with http.server.ThreadingHTTPServer((LOOPBACK, 0), handler) as server:
        server.handle_error = lambda *_: None  # lines are cut on purpose
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate)
            server.socket = context.wrap_socket(
                server.socket, server_side=True, do_handshake_on_connect=False
            )
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


class _Files(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def web_server(folder):
    with _http(functools.partial(_Files, directory=folder)) as port:
        yield f"http://{LOOPBACK}:{port}/"


def git_server(home, certificate):
    """git's own http-backend over TLS. Like GitHub, it lets anyone read, and takes a token to write."""

    class Backend(_Files):
        def do_GET(self):
            path, _, query = self.path.partition("?")
            given = base64.b64decode(self.headers.get("Authorization", "Basic ").split(" ")[1])
            if "receive-pack" in self.path and given.partition(b":")[2] != PASSWORD.encode("latin-1"):
                return self.send_error(401)
            environment = {
                "GIT_PROJECT_ROOT": str(home),
                "GIT_HTTP_EXPORT_ALL": "1",
                "REMOTE_USER": USER,
                "REQUEST_METHOD": self.command,
                "PATH_INFO": path,
                "QUERY_STRING": query,
                "CONTENT_TYPE": self.headers.get("Content-Type", ""),
                "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
            }
            command = [program("git"), "http-backend"]
            answer = subprocess.run(command, input=self._body(), env=environment, capture_output=True).stdout
            head, _, body = answer.partition(b"\r\n\r\n")
            headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
            self.send_response(int(headers.pop("Status", "200")[:3]))
            for header in (headers | {"Content-Length": len(body)}).items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body)

        do_POST = do_GET

        def _body(self):
            if "chunked" not in self.headers.get("Transfer-Encoding", ""):
                return self.rfile.read(int(self.headers.get("Content-Length", 0)))
            body = b""
            while size := int(self.rfile.readline(), 16):
                body += self.rfile.read(size + 2)[:-2]
            self.rfile.readline()
            return body

    return _http(Backend, certificate)

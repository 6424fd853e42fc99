"""One module for each way of reaching a server."""

from acblmerge.publish.server import Login, ServerConnection


def connect(login: Login) -> ServerConnection:
    """paramiko and dulwich each take longer to import than a game takes to read, so only one is loaded."""
    where = login.destination
    if where.scheme in ("ftp", "http"):
        login.problems.warn(
            "upload-unencrypted",
            f"{where.scheme}:// sends the password for {where.host} unencrypted, so others on the same "
            f"network can read it. Ask the host for {'SFTP or FTPS' if where.scheme == 'ftp' else 'HTTPS'}.",
        )
    if where.is_git:
        from acblmerge.publish.transports.git import GitBranch

        return GitBranch(login)
    if where.scheme == "sftp":
        from acblmerge.publish.transports.sftp import SftpServer

        return SftpServer(login)
    if where.scheme:
        from acblmerge.publish.transports.ftp import FtpServer

        return FtpServer(login)
    from acblmerge.publish.transports.folder import FolderServer

    return FolderServer(login)

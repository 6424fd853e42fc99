"""One module for each way of reaching a server."""

from acblmerge.publish.server import Login, ServerConnection


def connect(login: Login) -> ServerConnection:
    """Open a connection. Only its own library is loaded, since paramiko and dulwich are slow to import."""
    where = login.destination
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

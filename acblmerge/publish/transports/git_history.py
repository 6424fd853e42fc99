"""Git's objects as an upload reads and makes them, and a branch's history with our files taken out."""

import stat
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

from dulwich.objects import ObjectID, ShaFile, Tree
from dulwich.repo import Repo

from acblmerge.model import paths
from acblmerge.publish.manifest import parse_manifest
from acblmerge.support.problems import InputError

AUTHOR = b"acblmerge <acblmerge@localhost>"
_FILE_MODE = 0o100644


class GitObjects:
    """Reads from several repositories and writes to the first. It notes what is `new`, which a push sends."""

    def __init__(self, repo: Repo) -> None:
        self._repos = [repo]
        self.new: dict[ObjectID, None] = {}

    def also_read(self, repo: Repo) -> None:
        self._repos.append(repo)

    def __getitem__(self, name: ObjectID) -> Any:
        for repo in reversed(self._repos[1:]):
            with suppress(KeyError):
                return repo.object_store[name]
        return self._repos[0].object_store[name]

    def add_object(self, made: ShaFile) -> None:
        self._repos[0].object_store.add_object(made)
        self.new[made.id] = None

    def at(self, tree: ObjectID, path: str) -> Any:
        found = self[tree]
        for name in filter(None, path.split("/")):
            found = self[found[name.encode()][1]]
        return found

    def changed_tree(self, old: ObjectID | None, changes: Mapping[str, ObjectID | None]) -> ObjectID:
        """Return the tree with these files put in. None takes out a file or a folder, if it is there."""
        tree = self[old].copy() if old else Tree()
        within: dict[bytes, dict[str, ObjectID | None]] = {}
        for path, blob in changes.items():
            first, _, rest = path.partition("/")
            if rest:
                within.setdefault(first.encode(), {})[rest] = blob
            elif blob:
                tree[first.encode()] = (_FILE_MODE, blob)
            elif first.encode() in tree:
                del tree[first.encode()]
        for name, inner in within.items():
            is_folder = name in tree and stat.S_ISDIR(tree[name][0])
            if (folder := self.changed_tree(tree[name][1] if is_folder else None, inner)) != Tree().id:
                tree[name] = (stat.S_IFDIR, folder)
            elif is_folder:
                del tree[name]
        if tree.id != old:
            self.add_object(tree)
        return ObjectID(tree.id)


def without_our_files(objects: GitObjects, head: ObjectID, deleted: Collection[str]) -> list[ObjectID]:
    """Rewrite a history so that it holds other people's work alone. Return its latest commits, if any.

    Our commits are dropped. Another's keeps its author, date, message and own files; one that came before
    any of ours keeps its id too. `deleted` are paths that are ours even where no manifest lists them.
    """
    rewritten: dict[ObjectID, list[ObjectID]] = {}
    with_manifest: dict[ObjectID, list[ObjectID]] = {}  # the trees, its own and earlier, that have one
    waiting = [head]
    while waiting:
        commit = objects[waiting[-1]]
        if unseen := [parent for parent in commit.parents if parent not in rewritten]:
            waiting += unseen
            continue
        name = waiting.pop()
        parents = list(dict.fromkeys(new for old in commit.parents for new in rewritten[old]))
        our_trees = [commit.tree] if paths.MANIFEST.encode() in objects[commit.tree] else []
        if commit.author == AUTHOR:
            rewritten[name], with_manifest[name] = parents, our_trees or _inherited(commit, with_manifest)
            continue
        with_manifest[name] = _inherited(commit, with_manifest)
        tree = commit.tree
        if trees := [*our_trees, *with_manifest[name]]:
            ours = {*deleted, *(path for each in trees for path in _our_files(objects, each))}
            tree = objects.changed_tree(tree, dict.fromkeys(ours))
        if (tree, parents) != (commit.tree, commit.parents):
            commit = commit.copy()
            commit.tree, commit.parents, commit.gpgsig = tree, parents, None
            objects.add_object(commit)
        rewritten[name] = [commit.id]
    return rewritten[head]


def _inherited(commit: Any, with_manifest: Mapping[ObjectID, list[ObjectID]]) -> list[ObjectID]:
    return list(dict.fromkeys(tree for parent in commit.parents for tree in with_manifest[parent]))


def _our_files(objects: GitObjects, tree: ObjectID) -> list[str]:
    ours = [name.decode("ascii", "replace") for name in objects[tree] if name.startswith(b"acblmerge-")]
    with suppress(ValueError, InputError):
        ours += parse_manifest(objects.at(tree, paths.MANIFEST).as_raw_string(), "").files
    return ours

"""Reads deps.lock.json, which docs/dependencies.md describes, and tells whether a build can trust it."""

load("//tools/build_files/resolver:fingerprint.bzl", "fingerprint")

visibility("//...")

COMMAND = "`bazel run @kiln//tools/build_files`"

_VERSION = 1

# What a library of each kind must have for each field that gives it files.
_FIELDS = {
    "git": {"jar": ["commit", "sha256", "url"], "paths": ["commit", "url"]},
    "local": {"jar": ["sha256"], "paths": []},
    "maven": {"path": ["sha256", "urls"]},
}

def _has(library, field):
    value = library.get(field)
    if field in ["paths", "urls"]:
        return type(value) == "list" and all([type(item) == "string" for item in value])
    if field in ["commit", "sha256"]:
        return type(value) == "string" and len(value) in [40, 64] and not value.strip("0123456789abcdef")
    return type(value) == "string" and value != ""

def _is_whole(library):
    if type(library) != "dict" or not _has(library, "name") or not _has(library, "kind"):
        return False
    return library["kind"] in _FIELDS and all([
        _has(library, field)
        for given, needed in _FIELDS[library["kind"]].items()
        if given in library
        for field in [given] + needed
    ])

def has_files(library):
    """Says whether a library of the lock is more than a list of others."""
    return any([field in library for field in _FIELDS[library["kind"]]])

def in_project(ctx, lock, path):
    """Returns the path object for a path in the lock with this label, which is absolute or relative to its folder."""
    return ctx.path(path if path.startswith("/") else "%s/%s" % (ctx.path(lock).dirname.realpath, path))

def _read(ctx, file):
    ctx.watch(file)
    return ctx.read(file) if file.exists else None

def read_lock(ctx, label):
    """Reads a lock.

    Args:
      ctx: The context of a module extension or of a repository rule.
      label: The lock's.

    Returns:
      Its contents and None, or else None and what is wrong with it.
    """
    text = _read(ctx, ctx.path(label))
    if text == None:
        return None, "does not exist. Run %s to write it." % COMMAND
    lock = json.decode(text, default = None)
    version = lock.get("version") if type(lock) == "dict" else None
    if type(version) == "int" and version > _VERSION:
        return None, "has version %d, and this Kiln reads version %d. Use a newer Kiln, or delete it and run %s." % (
            version,
            _VERSION,
            COMMAND,
        )
    if (version != _VERSION or type(lock.get("inputs")) != "dict" or type(lock.get("libraries")) != "list" or
        not all([_is_whole(library) for library in lock["libraries"]]) or
        len({library["name"]: None for library in lock["libraries"]}) != len(lock["libraries"])):
        return None, "is damaged. Restore it, or delete it and run %s." % COMMAND
    return lock, None

def staleness(ctx, label, lock):
    """Returns what is wrong if a manifest has changed since the lock was written, or else None.

    Args:
      ctx: As for `read_lock`.
      label: As for `read_lock`.
      lock: The lock's contents.

    Returns:
      A string, or None.
    """
    for path, expected in lock["inputs"].items():
        text = _read(ctx, in_project(ctx, label, path))
        if text == None or fingerprint(path, text) != expected:
            return "is stale: %s %s. Run %s to update it." % (path, "is gone" if text == None else "has changed", COMMAND)
    return None

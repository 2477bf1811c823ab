"""Fetches one library of a lock: a Maven jar, a git commit or a local root."""

load("@bazel_tools//tools/build_defs/repo:utils.bzl", "get_auth")
load(":lock.bzl", "COMMAND", "in_project")
load(":locked_library.bzl", "ENTRIES")

visibility("//...")

_MOST_FOLDERS = 100000

_BUILD = """load({rule}, "locked_library")

locked_library(
    name = "library",
    {files},
    library = {name},
    visibility = ["//visibility:public"],
)
"""

def _file_url(path):
    text = str(path)
    for plain, escaped in {"%": "%25", " ": "%20", "#": "%23", "?": "%3F"}.items():
        text = text.replace(plain, escaped)
    return "file://" + text

def _home(repository_ctx, path):
    return repository_ctx.path("%s/%s" % (repository_ctx.os.environ.get("HOME", ""), path))

def _fetch_maven_jar(repository_ctx, library, output):
    lock = repository_ctx.attr.lock
    urls = [
        _file_url(in_project(repository_ctx, lock, url.removeprefix("file:"))) if url.startswith("file:") and not url.startswith("file:/") else url
        for url in library["urls"]
    ]

    # The generator has filled the local repository, so no network is needed after it.
    given = repository_ctx.attr.local_repository
    local = (in_project(repository_ctx, lock, given) if given else _home(repository_ctx, ".m2/repository")).get_child(library["path"])
    urls = ([_file_url(local)] if local.exists else []) + urls
    if not repository_ctx.download(urls, output, library["sha256"], allow_fail = True, auth = get_auth(repository_ctx, urls)).success:
        fail("No address gave the jar of %s with the checksum that the lock has, %s. These were tried: %s. Run %s to fetch it, or to learn why that fails." % (
            library["name"],
            library["sha256"],
            ", ".join(urls),
            COMMAND,
        ))

def _copy_jar(repository_ctx, library, file, output):
    # Given the checksum, Bazel would take the old jar from its cache.
    if not file.exists or repository_ctx.download(_file_url(file), output).sha256 != library["sha256"]:
        fail("The lock is stale: %s, the jar of %s, %s. Run %s to update it." % (
            file,
            library["name"],
            "has another checksum" if file.exists else "does not exist",
            COMMAND,
        ))

def _git(repository_ctx, *arguments):
    git = repository_ctx.which("git") or fail("A git dependency needs `git` on PATH.")
    environment = {"GIT_DIR": "checkout/.git", "GIT_TERMINAL_PROMPT": "0", "GIT_WORK_TREE": "checkout"}
    return repository_ctx.execute([git, "-c", "core.autocrlf=false"] + list(arguments), environment = environment)

def _check_out(repository_ctx, library):
    """Returns the folder of a checkout. The commit's name is its checksum, whichever remote has it."""
    commit, url = library["commit"], library["url"]
    if ":" not in url:
        url = str(in_project(repository_ctx, repository_ctx.attr.lock, url))
    repository_ctx.file("checkout/.git/HEAD", "ref: refs/heads/none\n", executable = False)
    _git(repository_ctx, "init")

    # Not every server hands out a commit by its name.
    attempts = [["--depth=1", "--", remote, commit] for remote in _cached_clones(repository_ctx, library) + [url]]
    for arguments in attempts + [["--tags", "--", url, "+refs/heads/*:refs/remotes/origin/*"]]:
        fetched = _git(repository_ctx, "fetch", "--quiet", *arguments)
        if _git(repository_ctx, "checkout", "--quiet", "--detach", commit).return_code == 0:
            repository_ctx.delete("checkout/.git")
            return repository_ctx.path("checkout")
    fail("Cannot fetch the commit %s of %s from %s. Run %s to fetch it, or to learn why that fails.\n%s" % (
        commit,
        library["name"],
        url,
        COMMAND,
        fetched.stderr,
    ))

def _cached_clones(repository_ctx, library):
    return []

def _link_entries(repository_ctx, roots):
    """Links each file below the roots into one folder. Linking whole folders would make packages of some."""
    pending = [(root, ENTRIES) for root in reversed(roots)]
    linked = {}
    for _ in range(_MOST_FOLDERS):  # Starlark has no `while`.
        if not pending:
            return
        folder, path = pending.pop()
        for file in folder.readdir() if folder.is_dir else []:
            name, entry = file.basename, "%s/%s" % (path, file.basename)
            if name in [".git", "BUILD", "BUILD.bazel"] or ":" in name or not file.exists:
                continue
            if not file.is_dir:
                if linked.setdefault(entry, file) == file:
                    repository_ctx.symlink(file, entry)
            elif not name.startswith("bazel-"):
                pending.append((file, entry))
    fail("%s holds more than %d folders, or links that form a cycle." % (roots, _MOST_FOLDERS))

def _library_repository_impl(repository_ctx):
    library = json.decode(repository_ctx.attr.library)
    checkout = _check_out(repository_ctx, library) if library["kind"] == "git" else None

    def locate(path):
        if checkout:
            return checkout.get_child(path)
        file = in_project(repository_ctx, repository_ctx.attr.lock, path)
        repository_ctx.watch(file)
        return file

    jar = library.get("jar", library.get("path", "")).rpartition("/")[2]
    if library["kind"] == "maven":
        _fetch_maven_jar(repository_ctx, library, jar)
    elif jar:
        _copy_jar(repository_ctx, library, locate(library["jar"]), jar)
    else:
        _link_entries(repository_ctx, [locate(path) for path in library["paths"]])
    repository_ctx.file("BUILD.bazel", executable = False, content = _BUILD.format(
        rule = repr(str(Label(":locked_library.bzl"))),
        files = "jar = %r" % jar if jar else 'entries = glob(["%s/**"], allow_empty = True)' % ENTRIES,
        name = repr(library["name"]),
    ))

library_repository = repository_rule(
    implementation = _library_repository_impl,
    doc = "Has the one target `library`.",
    attrs = {
        "library": attr.string(mandatory = True, doc = "Its entry in the lock, as JSON."),
        "local_repository": attr.string(doc = "The local Maven repository, if it is not the usual one."),
        "lock": attr.label(mandatory = True),
    },
)

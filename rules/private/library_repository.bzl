"""Fetches one library of a lock: a Maven jar, a git commit or a local root."""

load("@bazel_tools//tools/build_defs/repo:utils.bzl", "get_auth")
load(":lock.bzl", "COMMAND", "in_project")
load(":locked_library.bzl", "ENTRIES", "escape_entry")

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

def _environment(repository_ctx, name):
    """Unlike `getenv`, this fetches nothing again for a change: a cache does not alter what a checksum stands for."""
    return repository_ctx.os.environ.get(name, "")

def _setting(repository_ctx, path, key, opening, closing):
    """Returns a list of the texts in a file that follow a key, between two marks."""
    file = in_project(repository_ctx, repository_ctx.attr.lock, path)
    rests = repository_ctx.read(file, watch = "no").split(key)[1:] if file.exists else []
    return [rest.partition(opening)[2].partition(closing)[0].strip() for rest in rests]

def _local_repositories(repository_ctx):
    """Returns the folders that the generator may have filled. The checksum guards against a wrong guess."""
    home = _environment(repository_ctx, "HOME")
    folders = (
        _setting(repository_ctx, "deps.edn", ":mvn/local-repo", '"', '"') +
        _setting(repository_ctx, "project.clj", ":local-repo", '"', '"') +
        _setting(repository_ctx, home + "/.m2/settings.xml", "<localRepository", ">", "<") +
        [home + "/.m2/repository"]
    )
    return [in_project(repository_ctx, repository_ctx.attr.lock, folder.replace("${user.home}", home)) for folder in folders]

def _fetch_maven_jar(repository_ctx, library, output):
    project = _file_url(in_project(repository_ctx, repository_ctx.attr.lock, "."))
    copies = [folder.get_child(library["path"]) for folder in _local_repositories(repository_ctx)]
    urls = [_file_url(copy) for copy in copies if copy.exists] + [
        url if url.startswith("file:/") or not url.startswith("file:") else project + "/" + url.removeprefix("file:")
        for url in library["urls"]
    ]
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
    checkout = repository_ctx.path("checkout")
    environment = {
        "GIT_DIR": "%s/.git" % checkout,
        "GIT_INDEX_FILE": "%s/.git/index" % checkout,
        "GIT_TERMINAL_PROMPT": "0",
        "GIT_WORK_TREE": str(checkout),
    }
    return repository_ctx.execute([git, "-c", "core.autocrlf=false"] + list(arguments), environment = environment)

def _borrow_cached_objects(repository_ctx):
    """Lets the new repository read the clones that the generator has made, so that it needs no network."""
    cache = _environment(repository_ctx, "GITLIBS") or _environment(repository_ctx, "HOME") + "/.gitlibs"
    folder = in_project(repository_ctx, repository_ctx.attr.lock, cache + "/_kiln/repositories")
    objects = ["%s/objects\n" % clone for clone in (folder.readdir(watch = "no") if folder.exists else [])]
    repository_ctx.file("checkout/.git/objects/info/alternates", "".join(objects), executable = False)

def _check_out(repository_ctx, library):
    """Returns the folder of a checkout. The commit's name is its checksum."""
    commit, url = library["commit"], library["url"]
    if ":" not in url:
        url = str(in_project(repository_ctx, repository_ctx.attr.lock, url))
    _borrow_cached_objects(repository_ctx)
    errors = _git(repository_ctx, "init", "--quiet").stderr

    # Not every server hands out a commit by its name.
    for fetch in [None, ["--depth=1", "--", url, commit], ["--tags", "--", url, "+refs/heads/*:refs/remotes/origin/*"]]:
        if fetch:
            errors = _git(repository_ctx, "fetch", "--quiet", *fetch).stderr
        if _git(repository_ctx, "read-tree", "--reset", "-u", commit).return_code == 0:
            repository_ctx.delete("checkout/.git")
            return repository_ctx.path("checkout")
    fail("Cannot fetch the commit %s of %s from %s. Run %s to fetch it, or to learn why that fails.\n%s" % (
        commit,
        library["name"],
        url,
        COMMAND,
        errors,
    ))

def _confined(file, checkout):
    """Returns the file. One outside a git library's checkout is this machine's, and must not get into a program."""
    if checkout and file.exists and not ("%s/" % file.realpath).startswith("%s/" % checkout.realpath):
        fail("%s leads out of its git repository, to %s." % (file, file.realpath))
    return file

def _link_entries(repository_ctx, roots, checkout):
    """Links each file below the roots into one folder. Linking whole folders would make packages of some."""
    pending = [(root, ENTRIES) for root in reversed(roots)]
    linked = {}
    for _ in range(_MOST_FOLDERS):  # Starlark has no `while`.
        if not pending:
            return
        folder, path = pending.pop()
        for file in folder.readdir() if folder.is_dir else []:
            name, entry = file.basename, "%s/%s" % (path, escape_entry(file.basename))

            # A local root may be a part of a workspace, whose Bazel files are not the library's.
            is_bazels = name.startswith("bazel-") if file.is_dir else name in ["BUILD", "BUILD.bazel"]
            if name == ".git" or not file.exists or (is_bazels and not checkout):
                continue
            if not file.is_dir:
                if linked.setdefault(entry, file) == file:
                    repository_ctx.symlink(_confined(file, checkout), entry)
            else:
                pending.append((_confined(file, checkout), entry))
    fail("%s holds more than %d folders, or links that form a cycle." % (roots, _MOST_FOLDERS))

def _library_repository_impl(repository_ctx):
    library = json.decode(repository_ctx.attr.library)
    checkout = _check_out(repository_ctx, library) if library["kind"] == "git" else None

    def locate(path):
        if checkout:
            return _confined(checkout.get_child(path), checkout)
        file = in_project(repository_ctx, repository_ctx.attr.lock, path)
        repository_ctx.watch(file)
        return file

    jar = library.get("jar", library.get("path", "")).rpartition("/")[2]
    if library["kind"] == "maven":
        _fetch_maven_jar(repository_ctx, library, jar)
    elif jar:
        _copy_jar(repository_ctx, library, locate(library["jar"]), jar)
    else:
        _link_entries(repository_ctx, [locate(path) for path in library["paths"]], checkout)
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
        "lock": attr.label(mandatory = True),
    },
)

"""The module extension that gives each project's lock a repository, with a target for each of its libraries."""

load(":labels.bzl", "label_text")
load(":library_repository.bzl", "library_repository")
load(":lock.bzl", "has_files", "read_lock", "staleness")

visibility("//rules")

_ALIAS = 'alias(name = %r, actual = "@%s//:library", visibility = ["//visibility:public"])\n'

def _libraries(project, lock):
    """Returns the libraries of a lock, by the names of their repositories."""
    return {
        "%s.%s" % (project, "".join([c if c.isalnum() or c in ".-_" else "--" for c in library["name"].elems()])): library
        for library in (lock["libraries"] if lock else [])
        if has_files(library)
    }

def _project_repository_impl(repository_ctx):
    label = repository_ctx.attr.lock
    lock, problem = read_lock(repository_ctx, label)
    problem = problem or staleness(repository_ctx, label, lock)
    if problem:
        fail("The lock %s %s" % (label_text(label), problem))
    aliases = [_ALIAS % (library["name"], name) for name, library in _libraries(repository_ctx.attr.project, lock).items()]
    repository_ctx.file("BUILD.bazel", "".join(aliases), executable = False)

_project_repository = repository_rule(
    implementation = _project_repository_impl,
    attrs = {
        "lock": attr.label(mandatory = True),
        "project": attr.string(mandatory = True),
    },
)

def _clojure_deps_impl(module_ctx):
    locks = {}
    for project in [tag for module in module_ctx.modules for tag in module.tags.project]:
        if project.name in locks:
            fail("The locks %s and %s both have the name %r. Rename one in MODULE.bazel, and run the generator again." % (
                label_text(locks[project.name]),
                label_text(project.lock),
                project.name,
            ))
        locks[project.name] = project.lock

        # A lock's problem is left to its own repository, so that the other projects still build.
        _project_repository(name = project.name, lock = project.lock, project = project.name)
        lock, _ = read_lock(module_ctx, project.lock)
        for name, library in _libraries(project.name, lock).items():
            library_repository(name = name, library = json.encode(library), lock = project.lock)
    return module_ctx.extension_metadata(reproducible = True)

clojure_deps = module_extension(
    implementation = _clojure_deps_impl,
    doc = "Fetches what a deps.lock.json lists, each library only when a build uses it.",
    tag_classes = {"project": tag_class(attrs = {
        "lock": attr.label(mandatory = True, doc = "The project's deps.lock.json."),
        "name": attr.string(mandatory = True, doc = "The repository, in which `group/artifact` names a library."),
    })},
)

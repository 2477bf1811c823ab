"""The repository @kiln_workspace, which tells the rules what Bazel does not about the user's workspace."""

visibility("//...")

def _calls(text, function):
    """Returns, for each call of a function in a file, its arguments that are plain strings naming targets."""
    code = " " + " ".join([line.partition("#")[0] for line in text.splitlines()])
    calls = [call.partition(")")[0].replace("'", '"') for call in code.split(" %s(" % function)[1:]]
    arguments = [argument.strip() for call in calls for argument in call.split(",")]
    return [word[1:-1] for word in arguments if word.count('"') == 2 and word[0] == word[-1] and "//" in word]

def _root_texts(repository_ctx):
    """Returns the text of the file that declares the workspace, and of those that it includes."""
    root = repository_ctx.workspace_root
    files = [root.get_child(name) for name in repository_ctx.attr.root_files if root.get_child(name).exists][:1]
    texts = []
    for index in range(100):  # Starlark has no `while`.
        if index < len(files):
            texts.append(repository_ctx.read(files[index]))
            files += [root.get_child(label.lstrip("/:").replace(":", "/")) for label in _calls(texts[-1], "include")]
    return texts

def _links_into_tmp(repository_ctx):
    """Says whether Bazel reaches Kiln or its cache by a link into /tmp, of which the sandbox mounts only its own."""
    kiln = repository_ctx.path(Label("//rules:defs.bzl")).realpath
    mounted = tuple(["%s/" % folder.realpath for folder in [repository_ctx.workspace_root, repository_ctx.path("..")]])
    cache = repository_ctx.getenv("KILN_CACHE") or repository_ctx.getenv("XDG_CACHE_HOME") or ""
    return any([path.startswith("/tmp/") and not path.startswith(mounted) for path in [str(kiln), cache]])

def _workspace_facts_impl(repository_ctx):
    toolchains = [pattern for text in _root_texts(repository_ctx) for pattern in _calls(text, "register_toolchains")]
    repository_ctx.file("BUILD.bazel", executable = False)
    facts = "REGISTERED_TOOLCHAINS = %r\nLINKS_INTO_TMP = %r\n" % (toolchains, _links_into_tmp(repository_ctx))
    repository_ctx.file("facts.bzl", facts, executable = False)

workspace_facts = repository_rule(
    implementation = _workspace_facts_impl,
    doc = "Lists the toolchains that the root workspace registers, since Bazel's own ranking cannot tell " +
          "them from the machine's compiler, which rules_cc registers unasked. Also says whether Kiln is under /tmp.",
    attrs = {"root_files": attr.string_list(mandatory = True)},
    local = True,
)

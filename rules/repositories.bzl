"""The repositories that Kiln needs: one list for WORKSPACE and for Bzlmod."""

load("//release:index.bzl", "BUILT")
load("//rules/private:workspace.bzl", "workspace_facts")
load("//third_party:repository_rules.bzl", "conda_packages", "debian_jars", "debian_sources", "released_repository", "source_archive", "unused_repository")
load("//third_party:sources.bzl", "ARCHIVES", "CONDA_PACKAGES", "JARS", "NOT_RELEASED", "TEST_ONLY")

def _declare(name, rule, **kwargs):
    is_dependency = bool(Label(":BUILD").workspace_name)
    if is_dependency and name in (NOT_RELEASED if BUILT else TEST_ONLY):
        unused_repository(name = "kiln_" + name)
    elif BUILT and name not in NOT_RELEASED:
        released_repository(name = "kiln_" + name, archive = Label("//release:repositories/%s.tar.zst" % name))
    else:
        rule(name = "kiln_" + name, **kwargs)

# buildifier: disable=unnamed-macro
def kiln_dependencies(root_files = ["WORKSPACE.bazel", "WORKSPACE"]):
    """Declares Kiln's libraries and tools. Each is fetched only when a build uses it.

    Args:
      root_files: The names that the file which declares the workspace may have.
    """
    workspace_facts(name = "kiln_workspace", root_files = root_files)
    for name, attrs in ARCHIVES.items():
        _declare(name, source_archive, folder = name, **attrs)
    for name, attrs in CONDA_PACKAGES.items():
        _declare(name, conda_packages, folder = name, **attrs)
    for name in JARS:
        _declare(name, debian_jars, lock = name)
    _declare(
        "library_sources",
        debian_sources,
        lock = "library_sources",
        targets = Label("//tests/libraries/own:targets.bzl"),
    )

# buildifier: disable=unnamed-macro
def kiln_register_toolchains():
    """Lets any C++ cross-compile to Kiln's arm64 platform. Toolchains registered earlier take precedence."""
    native.register_toolchains(str(Label("//rules/platforms:all")))

"""Lets a target use what a release has built for it. In a checkout, everything builds from source."""

load("@rules_cc//cc:defs.bzl", "cc_library")
load("//release:index.bzl", "BUILT")
load("//rules/toolchain:config.bzl", "CPUS")

# The BUILD files of third-party libraries load this.
visibility("public")

# Tells release/contents.bzl which targets can use their outputs from a release.
RELEASED_TAG = "kiln_released"

def built_path(label, suffix = ""):
    """Returns the path of a target's output in a release, below the folder of its CPU."""
    return "%s/%s%s" % (label.package or "third_party", label.name, suffix)

def select_built(name, suffix, from_source):
    """Chooses between the released files of a target and its sources.

    Args:
      name: The name of a target in the current package.
      suffix: What follows the target's name in the path of its archive, or of its folder of files.
      from_source: The value if the release has no such files, or none for this configuration.

    Returns:
      The value of an attribute that is a list of labels.
    """
    path = built_path(native.package_relative_label(name), suffix)
    files = [file for file in BUILT if (file + "/").startswith(path + "/")]
    if not files:
        return from_source
    return select({
        Label("//rules/private:as_released_" + cpu): [Label("//release:built/%s/%s" % (cpu, file)) for file in files]
        for cpu in CPUS
    } | {"//conditions:default": from_source})

def built_tool(name, from_source):
    """Returns the label of the released executable for a target in the current package, or else `from_source`."""
    path = built_path(native.package_relative_label(name))
    return Label("//release:built/tools/" + path) if path in BUILT else from_source

def released_cc_library(name, srcs, alwayslink = False, features = [], tags = [], **kwargs):
    """A static cc_library that a release carries as an archive for each CPU.

    Args:
      name: The target's name.
      srcs: The sources.
      alwayslink: As for cc_library.
      features: As for cc_library.
      tags: As for cc_library.
      **kwargs: Further attributes of the cc_library.
    """
    cc_library(
        name = name,
        srcs = select_built(name, ".lo" if alwayslink else ".a", srcs),
        alwayslink = alwayslink,
        features = features + ["system_include_paths"],  # Bazel 9 would otherwise warn about the headers in `includes`.
        linkstatic = True,
        tags = tags + [RELEASED_TAG],
        **kwargs
    )

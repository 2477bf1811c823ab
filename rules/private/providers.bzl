"""What a Clojure target tells the targets that depend on it."""

visibility("//...")

CljInfo = provider(
    doc = "A compiled library. Each of its two variants is built only if something uses it.",
    fields = {
        "linked": "CljVariantInfo: the code that binaries use, which calls functions directly.",
        "open": "CljVariantInfo: the code that tests use, which reads every var through its root.",
        "resources": "CljResourcesInfo: the target's resources and those of everything below it.",
    },
)

CljVariantInfo = provider(
    doc = "One compilation of a target. A unit is a struct of a `source` and its JSON `interface`. " +
          "An import has one unit, of two folders. The classes that any other target compiles are a " +
          "unit of one folder, in `transitive_units` only. A unit that `stands_in` for a jar's file is " +
          "only offered to an import, which lists it among its own interfaces if it takes it. " +
          "A part of the standard library has one unit, of one file that holds the units `packed`. " +
          "A clj_library's units have the path of its `digest_folder`.",
    fields = {
        "direct_digests": "depset of File: the digests that only a direct dependent takes.",
        "has_jars": "Whether the target is an import, or has one below it.",
        "linking_context": "The objects of `transitive_units`, and the libraries that they need.",
        "transitive_digests": "depset of File: the other digests of the target and of everything below it.",
        "transitive_files": "depset of File: the sources and interfaces of `transitive_units`.",
        "transitive_reports": "depset of File: the optimisation reports, but for the standard library's.",
        "transitive_units": "depset of units: the target's own and those of everything below it.",
        "transitive_unsupported": "depset of File: what the target and each below it use that Kiln lacks.",
        "units": "list of units: the target's own, which a direct dependent may require.",
    },
)

CljResourcesInfo = provider(
    doc = "Resources, in the order in which a name is looked up: a target's before its dependencies'.",
    fields = {
        "entries": "depset of structs of a `file`, which may be a folder, of whether it `holds_jars` " +
                   "that an import has unpacked, and otherwise of its target's further `roots`.",
        "files": "depset of File.",
    },
)

CljLockedInfo = provider(
    doc = "A library of a lock. It may hold anything: Clojure, class files or only resources.",
    fields = {
        "entries": "dict: if it is made of source folders, their files by the names that they would have in a jar.",
        "jar": "File, or None.",
        "name": "Its name in the lock.",
    },
)

def unpacked(units):
    """Returns the units of a CljVariantInfo, with those that a pack holds in place of the pack."""
    return [each for unit in units for each in unit.packed or [unit]]

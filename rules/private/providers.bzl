"""What a Clojure target tells the targets that depend on it."""

visibility("//...")

CljInfo = provider(
    doc = "The transpiled files of a target. A unit is a struct of a `source` and its JSON `interface`.",
    fields = {
        "transitive_files": "depset of File: the sources and interfaces of `transitive_units`.",
        "transitive_units": "depset of units: the target's own and those of everything below it.",
        "units": "list of units: the target's own, which a direct dependent may require.",
    },
)

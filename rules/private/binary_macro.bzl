"""The clj_binary that users call."""

load(":executables.bzl", binary_rule = "clj_binary")
load(":profiles.bzl", "clj_training")

visibility("//rules")

_SHARED_WITH_TRAINING = ["args", "compatible_with", "features", "restricted_to", "target_compatible_with", "testonly", "visibility"]

def clj_binary(name, **kwargs):
    """Compiles a Clojure program to a static executable, and declares NAME.train, which writes its profile.

    Args:
      name: The name of the target and of the executable.
      **kwargs: The attributes that docs/rule-reference.md lists.
    """
    binary_rule(name = name, **kwargs)
    clj_training(
        name = name + ".train",
        binary = name,
        tags = ["manual"],
        **{key: kwargs[key] for key in _SHARED_WITH_TRAINING if key in kwargs}
    )

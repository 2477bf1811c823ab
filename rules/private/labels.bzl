"""Labels and repositories as a user names them."""

visibility("//...")

def label_text(label):
    """Returns a label as a user writes it."""
    return str(label) if label.workspace_name else str(label).lstrip("@")

def repository_name(label):
    """Returns the name that the label's repository was declared with, without what Bzlmod puts before it."""
    return label.workspace_name.replace("+", "~").split("~")[-1]

_STDLIB = Label("//stdlib")

def is_bundled(label):
    """Returns whether a label is of Kiln's standard library."""
    return label.workspace_name == _STDLIB.workspace_name and label.package.partition("/")[0] == _STDLIB.package

"""Tells whether a lock is stale. fingerprint.clj computes the same number for the lock's "inputs"."""

# ASCII but for spaces, control characters and the comma.
_VISIBLE = "!\"#$%&'()*+-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~"

def fingerprint(path, text):
    """A hash of a manifest that its layout, and a Clojure file's comments, do not change.

    Args:
      path: the manifest's path, which tells XML from Clojure.
      text: its contents.

    Returns:
      A string to compare with the lock's.
    """
    has_comments = not path.endswith(".xml")
    kept = []
    in_string, in_comment, escaped = False, False, False
    for c in text.elems():
        if in_comment:
            in_comment = c != "\n"
        elif c == ";" and has_comments and not in_string and not escaped:
            in_comment = True
        else:
            if c == "\"" and not escaped:
                in_string = not in_string
            escaped = c == "\\" and not escaped
            if c in _VISIBLE or (c == "," and in_string):
                kept.append(c)
    return "%d-%d" % (len(kept), hash("".join(kept)) & 0xffffffff)

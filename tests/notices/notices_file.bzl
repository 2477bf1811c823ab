"""Takes a target's notices alone. A filegroup would also build the target, for its runfiles."""

def _notices_file_impl(ctx):
    return [DefaultInfo(files = ctx.attr.target[OutputGroupInfo].notices)]

notices_file = rule(
    implementation = _notices_file_impl,
    attrs = {"target": attr.label(mandatory = True)},
)

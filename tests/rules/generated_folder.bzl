"""A rule whose output is a folder, as those of many code generators are."""

def _generated_folder_impl(ctx):
    folder = ctx.actions.declare_directory(ctx.label.name)
    ctx.actions.run_shell(
        outputs = [folder],
        arguments = [folder.path],
        command = 'mkdir -p "$1/spring" && echo Sale > "$1/spring/sale.txt"',
    )
    return [DefaultInfo(files = depset([folder]))]

generated_folder = rule(implementation = _generated_folder_impl)

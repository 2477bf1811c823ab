"""Guards the number of files that a transpile action takes, each of which a sandbox must set up."""

_InputsInfo = provider(
    doc = "What a target's transpile actions read.",
    fields = {"inputs": "list of lists of File, one for each action."},
)

def _inputs_impl(target, _ctx):
    return [_InputsInfo(inputs = [action.inputs.to_list() for action in target.actions if action.mnemonic == "CljTranspile"])]

_inputs = aspect(implementation = _inputs_impl)

def _find_fault(ctx):
    actions = ctx.attr.target[_InputsInfo].inputs
    if not actions:
        return "has no CljTranspile action"
    for inputs in actions:
        others = [file.path for file in inputs if file.owner.package != "stdlib"]
        if len(others) > ctx.attr.most:
            return "transpiles with %d inputs beyond the standard library, such as %s" % (len(others), others[-1])
    return None

def _transpile_inputs_test_impl(ctx):
    fault = _find_fault(ctx)
    return [AnalysisTestResultInfo(success = not fault, message = "%s %s" % (ctx.attr.target.label, fault) if fault else "")]

transpile_inputs_test = rule(
    implementation = _transpile_inputs_test_impl,
    doc = "Fails if transpiling `target` takes more than `most` files, those of the standard library aside.",
    analysis_test = True,
    attrs = {
        "most": attr.int(mandatory = True),
        "target": attr.label(mandatory = True, aspects = [_inputs]),
    },
)

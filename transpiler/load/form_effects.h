// What a top-level form may do to namespaces, as far as its tree shows.
#pragma once

#include <functional>
#include <vector>

#include "transpiler/tree/ast.h"

namespace kiln {

// Whether it or its functions may intern a var, make one a macro, or change what a name means.
// `is_changer` tells the same of a var outside core.
bool MayChangeNamespaces(const ast::TopLevel& form,
                         const std::function<bool(const Var*)>& is_changer);

// Whether it is a call of `defn` or its kin, as *ns* now resolves that.
bool DefinesOnlyAFunction(Value form);

// The vars that these forms look at before they define them, as `defonce` and `defmulti` do.
std::vector<const Var*> VarsDefinedOnce(const ast::Nodes& forms);

// Whether a function in it has a `def`, whose var exists from when that is analyzed.
bool DefinesInsideFunction(const ast::Node& node);

// Adds the vars that analysis would find in a form, and perhaps more.
void AddVarsNamedIn(Value form, GcVector<Var*>& vars);

}  // namespace kiln

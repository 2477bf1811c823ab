// From a namespace that has been analyzed to its declarations, and back.
#pragma once

#include <functional>
#include <set>
#include <string>

#include "transpiler/tree/declarations.h"
#include "transpiler/tree/facts.h"

namespace kiln {

VarDeclaration DescribeVar(const VarFacts& facts, const std::set<std::string>& open_vars);
TypeDeclaration DescribeType(const TypeFacts& facts);
MemberDeclaration DescribeMember(const HostMember& member);

// The namespace's own vars, by name.
GcVector<Var*> InternedVars(Value ns);

// Makes a var that is deferred.
Var* DeclareVar(Value ns, const VarDeclaration& declaration);

// Creates the namespace with its types and vars. `declare_required` is called once the types have
// their names, since a namespace that it requires may require it back.
void DeclareNamespace(const NamespaceDeclarations& declarations,
                      const std::function<void()>& declare_required);

}  // namespace kiln

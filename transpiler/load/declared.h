// From a namespace that has been analyzed to its declarations, and back.
#pragma once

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

// Creates the namespace with its types and vars, which are deferred. Those that it requires must
// have been declared.
void DeclareNamespace(const NamespaceDeclarations& declarations);

}  // namespace kiln

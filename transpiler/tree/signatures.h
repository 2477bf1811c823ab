// The Java signatures of a user type's methods, and the conversions that they imply.
#pragma once

#include "runtime/dynamic/jvm_table.h"
#include "transpiler/tree/facts.h"

namespace kiln {

using Signatures = GcVector<const HostMember*>;

// A member without a function. `parameters` leave out the instance, and null stands for Object.
const HostMember* NewSignature(const Type& owner, std::string_view name,
                               const GcVector<const Type*>& parameters, const Type* result);
inline bool IsBuiltIn(const HostMember& signature) { return signature.native != nullptr; }

// Those that the type or an interface of the program declares. `count` includes the instance.
Signatures SignaturesOf(const TypeFacts& facts, std::string_view name, size_t count);

// The signature that a method implements, given the one that its own hints spell, or null if it
// has only Objects.
const HostMember* ImplementedSignature(const TypeFacts& facts, const HostMember& hinted);

// The same for a method of a `defclass`, which keeps a result that it hints. `has_hints` is about
// its parameters.
HostMember CompleteSignature(const HostMember& hinted, bool has_hints);
// Whether this method, which has no hints, overrides all that it could.
bool ServesEveryOverload(const HostMember& method);
// A proxy's method takes boxes, and its result is converted if all that it overrides agree on one.
const HostMember* ProxySignature(const TypeFacts& facts, std::string_view name, size_t count);

// Whether a parameter or the result of a method must be converted to this part of its signature.
bool NeedsConversion(const HostMember& signature, const Type& type);
// Converts an argument or a result as the JVM does. For void, it yields nil.
ast::Node* ConvertDeclared(ast::Node* node, const Type& type, bool is_unchecked);

}  // namespace kiln

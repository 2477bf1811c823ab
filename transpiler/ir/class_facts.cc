#include "transpiler/ir/class_facts.h"

#include <algorithm>

#include "runtime/core/collections/operations.h"
#include "runtime/core/errors.h"
#include "runtime/core/state/var.h"
#include "runtime/core/text/names.h"
#include "runtime/core/user_type.h"
#include "transpiler/ir/graph.h"

namespace kiln::ir {

bool HasNoSubclass(const Type* type) {
  return (HasUserMethods(type) && !static_cast<const UserType*>(type)->MayHaveSubclasses()) ||
         type == &kStringType || type == &kKeywordType || type == &kSymbolType ||
         type == &kUnboundType || type == &kReducedType;
}

bool IsTestedInLine(const Type* type) {
  return HasNoSubclass(type) || type->interface != Interface::kNone || type == &kObjectType;
}

bool ActsOnClassInstance(const Function& function) {
  const Block& entry = *function.entry();
  const auto checks_instance = [&](const Instruction* cast) {
    return cast->op == Op::kCastReceiver && cast->operands[0] == entry.parameters[0] &&
           HasUserMethods(cast->tested) &&
           static_cast<const UserType*>(cast->tested)->IsMadeByDefclass();
  };
  return !entry.parameters.empty() && std::ranges::any_of(entry.code, checks_instance);
}

// A constructor begins by making its blank, and an initializer or a method by checking `this`.
bool ServesException(const Function& function) {
  const Instruction& first = *function.entry()->code.front();
  return (first.op == Op::kNewInstance || first.op == Op::kCastReceiver) &&
         HasUserMethods(first.tested) && IsSubtype(first.tested, &kThrowableType) &&
         !HasLoop(function);
}

}  // namespace kiln::ir

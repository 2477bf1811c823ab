#include "runtime/core/host/lacking.h"

#include <algorithm>
#include <string>

#include "runtime/core/errors.h"
#include "runtime/core/host/missing.h"

namespace kiln {
namespace {

// By Interface.
constexpr const Type* kHotInterfaces[] = {
#define KILN_INTERFACE(name, jvm_name, parents) &k##name##Type,
#include "runtime/core/interfaces.def"
#undef KILN_INTERFACE
};

constexpr const Type* kPrimitives[] = {&kPrimitiveLong, &kPrimitiveInt,     &kPrimitiveShort,
                                       &kPrimitiveByte, &kPrimitiveDouble,  &kPrimitiveFloat,
                                       &kPrimitiveChar, &kPrimitiveBoolean, &kPrimitiveVoid};

const Type* ListedAncestorNamed(const Type& type, std::string_view name) {
  for (const Type* each = &type; each != nullptr; each = each->superclass) {
    if (each->name == name) return each;
    for (const Type* listed : each->listed_interfaces()) {
      if (const Type* found = ListedAncestorNamed(*listed, name)) return found;
    }
  }
  return nullptr;
}

// The type itself, one of its supertypes, or null.
const Type* AncestorNamed(const Type& type, std::string_view name) {
  for (const Type* hot : kHotInterfaces) {
    if (!type.Implements(hot->interface)) continue;
    if (const Type* found = ListedAncestorNamed(*hot, name)) return found;
  }
  return ListedAncestorNamed(type, name);
}

// Removes the text up to the first `end` from `text`, and gives it.
std::string_view TakeUpTo(char end, std::string_view& text) {
  const std::string_view taken = text.substr(0, text.find(end));
  text.remove_prefix(std::min(text.size(), taken.size() + 1));
  return taken;
}

}  // namespace

std::vector<LackingOverload> LackingOverloadsOf(const OverloadSet& set, Values arguments) {
  std::vector<LackingOverload> overloads;
  for (std::string_view text = set.lacking; !text.empty();) {
    std::string_view line = TakeUpTo('\n', text);
    LackingOverload overload{line.starts_with(kFieldMark), line.starts_with(kRivalMark)};
    overload.owner = TakeUpTo(' ', line).substr(overload.is_field || overload.is_rival ? 1 : 0);
    if (set.has_receiver && AncestorNamed(*ClassOf(arguments[0]), overload.owner) == nullptr) {
      continue;
    }
    while (!line.empty()) overload.parameters.push_back(TakeUpTo(' ', line));
    overloads.push_back(std::move(overload));
  }
  return overloads;
}

const Type* PrimitiveNamed(std::string_view name) {
  for (const Type* primitive : kPrimitives) {
    if (primitive->name == name) return primitive;
  }
  return nullptr;
}

const Type* ParameterNamed(std::string_view name, Value argument) {
  if (const Type* primitive = PrimitiveNamed(name)) return primitive;
  if (argument.IsNil()) return &kObjectType;
  const Type& type = *ClassOf(argument);
  if (type.kind != TypeKind::kArray || !name.starts_with("[L")) return AncestorNamed(type, name);
  const std::string_view element = name.substr(2, name.size() - 3);
  return AncestorNamed(*type.component, element) != nullptr ? &type : nullptr;
}

void ThrowLacking(std::string_view name, const LackingOverload& overload) {
  const std::string owner(overload.owner);
  if (overload.is_field) {
    ThrowNew(kNoSuchFieldErrorType, "Kiln has no field %s of %s", std::string(name).c_str(),
             owner.c_str());
  }
  std::string parameters;
  for (const std::string_view parameter : overload.parameters) {
    parameters.append(parameters.empty() ? "" : ", ").append(parameter);
  }
  const std::string what = name == "new" ? "constructor" : "member " + std::string(name);
  ThrowNew(kNoSuchMethodErrorType, "Kiln has no %s of %s that takes (%s)", what.c_str(),
           owner.c_str(), parameters.c_str());
}

}  // namespace kiln

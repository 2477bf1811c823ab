// Java's enums. A constant is static data, and the constants of a class lie in one array.
#pragma once

#include "runtime/core/type.h"

namespace kiln {

struct Enum : Object {
  const char* name;
  int64_t ordinal;
  const char* text = nullptr;  // what toString gives, if that is not the name
};

extern const Type kEnumType;
extern const Slots kEnumSlots;

constexpr Type EnumType(const char* name) {
  return {.name = name,
          .superclass = &kEnumType,
          .interfaces = kComparable | kSerializable,
          .slots = &kEnumSlots};
}

// Throws unless `constant` is of this class.
int64_t OrdinalIn(const Type& type, Value constant);
// An enum's valueOf and values.
Value EnumNamed(Span<Enum> constants, Value name);
Value EnumArray(Span<Enum> constants);

Value EnumName(Value self);
int64_t EnumOrdinal(Value self);

}  // namespace kiln

// Defines valueOf and values for the class `Name`, and lists them as members.
#define KILN_DEFINE_ENUM_FUNCTIONS(Name, constants)                    \
  Value Name##Named(Value name) { return EnumNamed(constants, name); } \
  Value Name##Constants() { return EnumArray(constants); }
#define KILN_ENUM_MEMBERS(Name)                                 \
  KILN_MEMBER("static " #Name " valueOf(String)", Name##Named), \
      KILN_MEMBER("static " #Name "[] values()", Name##Constants)

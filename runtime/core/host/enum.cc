// java.lang.Enum.
#include "runtime/core/host/enum.h"

#include "runtime/core/collections/array.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

int64_t OrdinalIn(const Type& type, Value constant) {
  return Expect<Enum>(constant, type)->ordinal;
}

Value EnumNamed(Span<Enum> constants, Value name) {
  const std::string text = ToUtf8(name);
  for (const Enum& constant : constants) {
    if (text == constant.name) return &constant;
  }
  ThrowNew(kIllegalArgumentExceptionType, "No enum constant %s.%s", constants[0].type->name,
           text.c_str());
}

Value EnumArray(Span<Enum> constants) {
  Array* array = NewArray(*ArrayTypeOf(*constants[0].type), constants.size);
  for (const Enum& constant : constants) array->elements<Value>()[constant.ordinal] = &constant;
  return array;
}

Value EnumName(Value self) { return NewString(self.As<Enum>()->name); }
int64_t EnumOrdinal(Value self) { return self.As<Enum>()->ordinal; }
Value EnumClass(Value self) { return ClassValue(*TypeOf(self)); }

constinit const Slots kEnumSlots{
    .to_string =
        [](Value self) {
          const char* text = self.As<Enum>()->text;
          return text != nullptr ? NewString(text) : EnumName(self);
        },
    .compare_to = [](Value self,
                     Value other) { return EnumOrdinal(self) - OrdinalIn(*TypeOf(self), other); },
};
constinit const Type kEnumType{.name = "java.lang.Enum", .interfaces = kComparable | kSerializable};

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("String name()", EnumName),
    KILN_MEMBER("int ordinal()", EnumOrdinal),
    KILN_MEMBER("Class getDeclaringClass()", EnumClass),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kEnumType, kMembers)};

}  // namespace

KILN_MODULE(Enum, kClasses);

}  // namespace kiln

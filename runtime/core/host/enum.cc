// What the classes of enums share.
#include "runtime/core/host/enum.h"

#include "runtime/core/collections/array.h"
#include "runtime/core/host/hierarchy.h"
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

constinit const Slots kEnumSlots{
    .to_string =
        [](Value self) {
          const char* text = self.As<Enum>()->text;
          return text != nullptr ? NewString(text) : EnumName(self);
        },
    .compare_to = [](Value self,
                     Value other) { return EnumOrdinal(self) - OrdinalIn(*TypeOf(self), other); },
};
constinit const Type kEnumType = JvmClass({.name = "java.lang.Enum"});

}  // namespace kiln

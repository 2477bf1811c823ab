// Boxes, and the check of their type.
#include "runtime/interop/box.h"

#include <cxxabi.h>

#include <cstdio>
#include <cstdlib>

#include "runtime/core/errors.h"
#include "runtime/core/memory.h"
#include "runtime/core/numbers/tower.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

struct CppBox : Object {
  void* pointer;
  const std::type_info* pointer_type;
  bool has_expired;
};

Value DescribeBox(Value self) {
  const auto* box = self.As<CppBox>();
  char address[32];
  snprintf(address, sizeof address, " %p", box->pointer);
  return NewString(interop::TypeName(*box->pointer_type) + address);
}

bool BoxesEqual(Value self, Value other) {
  return other.Is(kCppBoxType) && self.As<CppBox>()->pointer == other.As<CppBox>()->pointer;
}

int64_t HashBox(Value self) {
  return LongHashCode(reinterpret_cast<intptr_t>(self.As<CppBox>()->pointer));
}

constexpr Slots kBoxSlots{.to_string = DescribeBox, .equals = BoxesEqual, .hash_code = HashBox};

// The rules for catching a pointer are those for converting one, so the C++ runtime knows them.
bool Convert(const std::type_info& from, const std::type_info& to, void*& pointer) {
  return to.__do_catch(&from, &pointer, 1);
}

// A C callback gets its arguments as `void*`, which says nothing about the object but `const`.
bool ConvertsFromVoid(const std::type_info& from, const std::type_info& to) {
  const auto& wanted = static_cast<const abi::__pbase_type_info&>(to);
  const bool wants_const = (wanted.__flags & abi::__pbase_type_info::__const_mask) != 0;
  return from == typeid(void*) || (wants_const && from == typeid(const void*));
}

}  // namespace

constinit const Type kCppBoxType{.name = "kiln.lang.CppBox", .slots = &kBoxSlots};

namespace interop {

std::string TypeName(const std::type_info& type) {
  char* demangled = abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr);
  std::string name = demangled == nullptr ? type.name() : demangled;
  free(demangled);
  return name;
}

Value NewBox(void* pointer, const std::type_info& type) {
  auto* box = New<CppBox>(kCppBoxType);
  box->pointer = pointer;
  box->pointer_type = &type;
  return box;
}

void* OpenBox(Value value, const std::type_info& type) {
  if (!value.Is(kCppBoxType)) {
    ThrowNew(value.IsNil() ? kNullPointerExceptionType : kClassCastExceptionType,
             "Expected a box of %s, but got %s", TypeName(type).c_str(),
             value.IsNil() ? "nil" : ClassOf(value)->name);
  }
  const auto* box = value.As<CppBox>();
  const std::type_info& held = *box->pointer_type;
  if (box->has_expired) {
    ThrowNew(kIllegalStateExceptionType,
             "This box of %s was the argument of a callback that has returned",
             TypeName(held).c_str());
  }
  void* pointer = box->pointer;
  if (&held == &type || ConvertsFromVoid(held, type) || Convert(held, type, pointer))
    return pointer;
  ThrowNew(kClassCastExceptionType, "This box holds %s, but was unboxed as %s",
           TypeName(held).c_str(), TypeName(type).c_str());
}

void ExpireBox(Value box) { box.As<CppBox>()->has_expired = true; }

}  // namespace interop
}  // namespace kiln

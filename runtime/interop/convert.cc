// The slow paths of conversions: wide integers, errors, arrays and text.
#include "runtime/interop/convert.h"

#include <cstring>

#include "runtime/core/memory.h"
#include "runtime/core/numbers/tower.h"

namespace kiln::interop {
namespace {

constexpr int kWordBits = 64;

}  // namespace

WideInteger ToWideInteger(Value value, const std::type_info& type) {
  if (value.IsChar()) return value.AsChar();
  if (!IsInteger(value)) {
    ThrowNew(value.IsNil() ? kNullPointerExceptionType : kClassCastExceptionType,
             "Expected an integer for %s, but got %s", TypeName(type).c_str(),
             value.IsNil() ? "nil" : ClassOf(value)->name);
  }
  const Bignum number = WidenToBignum(value);
  if (number.FitsLong()) return number.LowBits();
  if (number.Sign() < 0 || number.BitLength() > kWordBits) ThrowOutOfRange(value, type);
  return static_cast<uint64_t>(number.LowBits());
}

Value BoxWideInteger(WideInteger number) {
  const auto low = static_cast<int64_t>(number);
  if (low == number) return BoxLong(low);
  const auto high = static_cast<int64_t>((number - low) >> kWordBits);
  return BoxBigInt((Bignum(high) << kWordBits) + low);
}

void ThrowOutOfRange(Value value, const std::type_info& type) {
  ThrowNew(kIllegalArgumentExceptionType, "Value out of range for %s: %s", TypeName(type).c_str(),
           StrText(value).c_str());
}

void* ElementsOf(Value array, const Type* expected, const std::type_info& pointer) {
  const Type* type = array.object->type;
  const bool takes_any = pointer == typeid(void*) || pointer == typeid(const void*);
  if (type != expected && !(takes_any && type->component->kind == TypeKind::kPrimitive)) {
    ThrowNew(kClassCastExceptionType, "An array of %s cannot be passed as %s",
             type->component->name, TypeName(pointer).c_str());
  }
  return array.As<Array>()->elements<char>();
}

std::string_view CollectedUtf8(Value string) {
  const std::string utf8 = ToUtf8(string);
  auto* copy = static_cast<char*>(AllocatePointerFree(utf8.size() + 1));
  std::memcpy(copy, utf8.c_str(), utf8.size() + 1);
  return {copy, utf8.size()};
}

const char* CollectedCString(Value string) {
  if (string.IsNil()) return nullptr;
  const std::string_view utf8 = CollectedUtf8(string);
  if (const size_t at = utf8.find('\0'); at != std::string_view::npos) {
    ThrowNew(kIllegalArgumentExceptionType,
             "A string with a NUL, here at byte %zu, cannot be a const char*: pass a std::string",
             at);
  }
  return utf8.data();  // NOLINT(bugprone-suspicious-stringview-data-usage): it ends in a NUL
}

}  // namespace kiln::interop

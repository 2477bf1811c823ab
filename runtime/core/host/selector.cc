#include "runtime/core/host/selector.h"

#include "runtime/core/text/munge.h"
#include "runtime/core/text/names.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

Value FieldSelector(std::string_view name) {
  return InternKeyword(NewString("-"), NewString(name));
}

bool IsFieldSelector(Value selector) {
  if (IsPlainSelector(selector)) return false;
  const auto* qualifier = selector.As<Name>()->ns.As<String>();
  return qualifier->length == 1 && qualifier->At(0) == '-';
}

Value OverloadSelector(std::string_view name, Span<const Type*> parameters) {
  std::string types;
  for (const Type* type : parameters) types += (types.empty() ? "" : "+") + std::string(type->name);
  return InternKeyword(NewString(types), NewString(name));
}

bool IsPlainSelector(Value selector) { return selector.As<Name>()->ns.IsNil(); }

bool IsSameMemberName(Value one, Value other) {
  if (StringsEqual(one.As<Name>()->name, other.As<Name>()->name)) return true;
  const auto* a = one.As<Name>()->name.As<String>();
  const auto* b = other.As<Name>()->name.As<String>();
  size_t same = 0;
  while (same < a->length && same < b->length && a->At(same) == b->At(same)) ++same;
  if (same == a->length || same == b->length) return a->length == b->length;
  // Munging leaves letters alone, so most names differ without it.
  const auto is_letter = [](char16_t unit) {
    return (unit >= 'a' && unit <= 'z') || (unit >= 'A' && unit <= 'Z');
  };
  return !is_letter(a->At(same)) && !is_letter(b->At(same)) &&
         Munge(ToUtf8(one.As<Name>()->name)) == Munge(ToUtf8(other.As<Name>()->name));
}

}  // namespace kiln

// StringsEqual and CompareStrings for the inner loops of searches, where a call costs as much as
// they do.
#pragma once

#include <algorithm>

#include "runtime/core/text/blocks.h"
#include "runtime/core/text/string.h"
#include "runtime/core/text/text_view.h"

namespace kiln {

KILN_INLINE bool StringsEqualInline(Value a, Value b) {
  const String* left = a.As<String>();
  const String* right = b.As<String>();
  if (left->length != right->length || left->is_wide != right->is_wide) return false;
  const size_t bytes = size_t{left->length} << left->is_wide;
  return CommonPrefix(left->narrow(), right->narrow(), bytes) == bytes;
}

KILN_INLINE int64_t CompareStringsInline(Value a, Value b) {
  const TextView left = ViewOf(a);
  const TextView right = ViewOf(b);
  if (left.is_wide() || right.is_wide()) return left.Compare(right);
  const size_t shared = std::min(left.size(), right.size());
  const size_t same = CommonPrefix(left.narrow(), right.narrow(), shared);
  return same < shared ? left.narrow()[same] - right.narrow()[same]
                       : static_cast<int64_t>(left.size() - right.size());
}

}  // namespace kiln

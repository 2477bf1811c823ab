// The inner loop of java.text.DecimalFormat, which is written in Clojure.
#include <algorithm>

#include "runtime/core/host/member.h"
#include "runtime/core/text/text_builder.h"

namespace kiln {

// Lays out ASCII `digits`, of which `point` stand before the decimal separator. Zeros at their end
// are shown only as far as `least_decimals`, which is -1 to show the separator even without any.
Value LayOutFixed(Value digits, int64_t point, int64_t least_whole, int64_t most_whole,
                  int64_t least_decimals, int64_t group_size, char16_t zero, char16_t grouping,
                  char16_t decimal) {
  const TextView all = ViewOf(digits);
  auto length = static_cast<int64_t>(all.size());
  while (length > 0 && all[length - 1] == '0') --length;
  if (length == 0) point = 0;
  const int64_t width = std::min(std::max(point, least_whole), most_whole);
  const int64_t decimals = std::max({length - point, least_decimals, int64_t{0}});

  TextBuilder text;
  const auto put = [&](int64_t i) {
    text.Append(i >= 0 && i < length ? zero + (all[i] - '0') : zero);
  };
  int64_t until_group = group_size > 0 ? (width - 1) % group_size + 1 : width;
  for (int64_t i = point - width; i < point; ++i, --until_group) {
    if (until_group == 0) {
      text.Append(grouping);
      until_group = group_size;
    }
    put(i);
  }
  if (width == 0 && decimals == 0) put(-1);
  if (decimals > 0 || least_decimals < 0) text.Append(decimal);
  for (int64_t i = 0; i < decimals; ++i) put(point + i);
  return text.Finish();
}

extern constinit const Type kDecimalLayoutType{.name = "kiln.lang.DecimalLayout"};

namespace {

constexpr Member kMembers[] = {KILN_MEMBER(
    "static String fixed(String, int, int, int, int, int, char, char, char)", LayOutFixed, kInert)};

constexpr HostClass kClasses[] = {KILN_CLASS(kDecimalLayoutType, kMembers)};

}  // namespace

KILN_MODULE(DecimalLayout, kClasses);

}  // namespace kiln

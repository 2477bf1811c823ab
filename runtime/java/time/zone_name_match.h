// Finding the zone whose name a text has at some position, for both kinds of formatter.
#pragma once

#include "runtime/core/text/utf8.h"
#include "runtime/zones/zone_names.h"

namespace kiln {

// The longest name wins, and of equal ones the first. `Matches` takes a TextView.
template <typename Matches>
struct ZoneNameMatch {
  Matches matches;
  int64_t length = 0;  // 0 if no name has matched
  std::string_view zone;
  ZoneNameKind kind = ZoneNameKind::kGeneric;

  void Offer(const ZoneNames& row, std::string_view id, bool is_long) {
    using enum ZoneNameKind;
    for (const ZoneNameKind each : {kStandard, kDaylight, kGeneric}) {
      const std::string_view utf8 = row.Name(each, is_long);
      if (std::ssize(utf8) <= length) continue;
      const TextView name = IsAscii(utf8) ? utf8 : ViewOf(NewString(utf8));
      if (std::ssize(name) <= length || !matches(name)) continue;
      length = std::ssize(name);
      zone = id;
      // A name that is the same all year tells nothing.
      kind = each == kStandard && utf8 == row.Name(kDaylight, is_long) ? kGeneric : each;
    }
  }

  void OfferAll(ZoneNameTable table, bool is_long) {
    for (ZoneNameTable rows : {ZoneNameTable::Us(), table}) {
      for (ZoneNames row; rows.Next(row);) Offer(row, row.first_zone(), is_long);
      if (table == ZoneNameTable::Us()) break;
    }
  }
};

}  // namespace kiln

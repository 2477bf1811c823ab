// Finding the zone whose name a text has at some position, for both kinds of formatter.
#pragma once

#include "runtime/core/text/utf8.h"
#include "runtime/zones/zone_names.h"

namespace kiln {

// The longest name wins, and of equal ones the first. `Matches` takes a TextView.
template <typename Matches>
struct ZoneNameMatch {
  Matches matches;
  // The two units that a name must begin with, in any case.
  char16_t first, second;
  int64_t length = 0;  // 0 if no name has matched
  std::string_view zone;
  ZoneNameKind kind = ZoneNameKind::kGeneric;

  void Offer(const NameOfZone& name) {
    if (std::ssize(name.text) <= length) return;
    const TextView text = IsAscii(name.text) ? name.text : ViewOf(NewString(name.text));
    if (std::ssize(text) <= length || !matches(text)) return;
    length = std::ssize(text);
    zone = name.zone;
    kind = name.kind;
  }

  void OfferZone(ZoneNameTable table, std::string_view id, bool is_long) {
    for (const NameOfZone& name : table.Find(id).All(id, is_long)) Offer(name);
  }

  void OfferAll(ZoneNameTable table, bool is_long) {
    for (const NameOfZone& name : table.NamesLike(first, second, is_long)) Offer(name);
  }
};

}  // namespace kiln

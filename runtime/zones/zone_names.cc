// Each table is one string, which takes less room than pointers to its parts would.
#include "runtime/zones/zone_names.h"

#include <string.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace kiln {
namespace {

#define KILN_ROW(names, zones) names "\t" zones "\n"
#define KILN_NO_ROW(names, zones)

// clang-format off
#define KILN_NAMES_IN_US KILN_ROW
#define KILN_NAMES_IN_UK KILN_NO_ROW
#define KILN_NAMES_IN_CANADA KILN_NO_ROW
#define KILN_NAMES_IN_ROOT KILN_NO_ROW
constexpr char kUs[] =
#include "runtime/zones/zone_names.def"
    ;
#undef KILN_NAMES_IN_US
#undef KILN_NAMES_IN_UK
#define KILN_NAMES_IN_US KILN_NO_ROW
#define KILN_NAMES_IN_UK KILN_ROW
constexpr char kUk[] =
#include "runtime/zones/zone_names.def"
    ;
#undef KILN_NAMES_IN_UK
#undef KILN_NAMES_IN_CANADA
#define KILN_NAMES_IN_UK KILN_NO_ROW
#define KILN_NAMES_IN_CANADA KILN_ROW
constexpr char kCanada[] =
#include "runtime/zones/zone_names.def"
    ;
#undef KILN_NAMES_IN_CANADA
#undef KILN_NAMES_IN_ROOT
#define KILN_NAMES_IN_CANADA KILN_NO_ROW
#define KILN_NAMES_IN_ROOT KILN_ROW
constexpr char kRoot[] =
#include "runtime/zones/zone_names.def"
    ;
// clang-format on

// All that is not ASCII counts as one letter, and ends the key.
int KeyOf(char16_t first, char16_t second) {
  constexpr char16_t kOther = 128;
  return first >= kOther ? 0 : (first | 32) << 8 | (second >= kOther ? 0 : second | 32);
}
int KeyOfName(const NameOfZone& name) {
  return KeyOf(static_cast<uint8_t>(name.text[0]), static_cast<uint8_t>(name.text[1]));
}

}  // namespace

std::string_view ZoneNames::Name(ZoneNameKind kind, bool is_long) const {
  std::string_view rest = names;
  for (int skipped = 2 * static_cast<int>(kind) + (is_long ? 1 : 0); skipped > 0; --skipped) {
    rest.remove_prefix(rest.find('|') + 1);
  }
  return rest.substr(0, rest.find('|'));
}

std::array<NameOfZone, 3> ZoneNames::All(std::string_view zone, bool is_long) const {
  using enum ZoneNameKind;
  const std::string_view standard = Name(kStandard, is_long), daylight = Name(kDaylight, is_long);
  return {{{standard, zone, standard == daylight ? kGeneric : kStandard},
           {daylight, zone, kDaylight},
           {Name(kGeneric, is_long), zone, kGeneric}}};
}

ZoneNameTable ZoneNameTable::Us() { return ZoneNameTable({kUs, sizeof kUs - 1}); }
ZoneNameTable ZoneNameTable::Uk() { return ZoneNameTable({kUk, sizeof kUk - 1}); }
ZoneNameTable ZoneNameTable::Canada() { return ZoneNameTable({kCanada, sizeof kCanada - 1}); }
ZoneNameTable ZoneNameTable::Root() { return ZoneNameTable({kRoot, sizeof kRoot - 1}); }

bool ZoneNameTable::Next(ZoneNames& row) {
  if (rest_.empty()) return false;
  const size_t tab = rest_.find('\t');
  const size_t end = rest_.find('\n', tab);
  row = {rest_.substr(0, tab), rest_.substr(tab + 1, end - tab - 1)};
  rest_.remove_prefix(end + 1);
  return true;
}

std::span<const NameOfZone> ZoneNameTable::NamesLike(char16_t first, char16_t second,
                                                     bool is_long) const {
  // An index is made on first use, and never changes.
  static constinit std::mutex mutex;
  static auto& indexes = *new std::map<std::pair<const char*, bool>, std::vector<NameOfZone>>;
  const std::lock_guard locked(mutex);
  std::vector<NameOfZone>& index = indexes[{rest_.begin(), is_long}];
  if (index.empty()) {
    for (ZoneNameTable table : {Us(), *this}) {
      for (ZoneNames row; table.Next(row);) {
        for (const NameOfZone& name : row.All(row.first_zone(), is_long)) {
          const bool is_new = std::ranges::find(index, name.text, &NameOfZone::text) == index.end();
          if (name.text.size() >= 2 && is_new) index.push_back(name);
        }
      }
    }
    std::ranges::stable_sort(index, {}, KeyOfName);
  }
  return std::ranges::equal_range(index, KeyOf(first, second), {}, KeyOfName);
}

ZoneNames ZoneNameTable::Find(std::string_view id) const {
  // A program asks for the same zone again and again.
  struct Latest {
    const char* table;
    std::string_view id;
    ZoneNames row;
  };
  thread_local constinit Latest latest{};
  if (latest.table == rest_.begin() && latest.id == id) return latest.row;

  const std::string word = " " + std::string(id) + " ";
  for (ZoneNameTable table : {*this, Us()}) {
    for (ZoneNames row; table.Next(row);) {
      const void* found = memmem(row.zones.data(), row.zones.size(), word.data(), word.size());
      if (found == nullptr) continue;
      latest = {rest_.begin(), {static_cast<const char*>(found) + 1, id.size()}, row};
      return row;
    }
  }
  return {};
}

}  // namespace kiln

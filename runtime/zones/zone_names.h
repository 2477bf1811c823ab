// What the English locales call each zone.
#pragma once

#include <array>
#include <span>
#include <string_view>

namespace kiln {

enum class ZoneNameKind { kStandard, kDaylight, kGeneric };

struct NameOfZone {
  std::string_view text, zone;
  // What the name tells. One that is the same all year counts as generic.
  ZoneNameKind kind;
};

// A row of zone_names.def.
struct ZoneNames {
  std::string_view names;
  std::string_view zones;

  // In UTF-8. Empty if the zone is called by its offset.
  std::string_view Name(ZoneNameKind kind, bool is_long) const;
  std::array<NameOfZone, 3> All(std::string_view zone, bool is_long) const;
  std::string_view first_zone() const { return zones.substr(1, zones.find(' ', 1) - 1); }
};

// The rows for a locale. All but that of the United States hold only what differs from it.
class ZoneNameTable {
 public:
  static ZoneNameTable Us();
  static ZoneNameTable Uk();
  static ZoneNameTable Canada();
  static ZoneNameTable Root();

  // The row for a zone, here or else in the United States. It is empty if there is none.
  ZoneNames Find(std::string_view id) const;
  // At least all the names that begin with these two letters in any case, in the order of the rows.
  std::span<const NameOfZone> NamesLike(char16_t first, char16_t second, bool is_long) const;

 private:
  explicit ZoneNameTable(std::string_view rows) : rest_(rows) {}

  // Takes the next row, unless none is left.
  bool Next(ZoneNames& row);

  std::string_view rest_;
};

}  // namespace kiln

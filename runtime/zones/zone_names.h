// What the English locales call each zone.
#pragma once

#include <string_view>

namespace kiln {

enum class ZoneNameKind { kStandard, kDaylight, kGeneric };

// A row of zone_names.def.
struct ZoneNames {
  std::string_view names;
  std::string_view zones;

  // In UTF-8. Empty if the zone is called by its offset.
  std::string_view Name(ZoneNameKind kind, bool is_long) const;
  std::string_view first_zone() const { return zones.substr(1, zones.find(' ', 1) - 1); }
};

// The rows for a locale. All but that of the United States hold only what differs from it.
class ZoneNameTable {
 public:
  static ZoneNameTable Us();
  static ZoneNameTable Uk();
  static ZoneNameTable Canada();
  static ZoneNameTable Root();

  // Takes the next row, unless none is left.
  bool Next(ZoneNames& row);
  // The row for a zone, here or else in the United States. It is empty if there is none.
  ZoneNames Find(std::string_view id) const;
  bool operator==(const ZoneNameTable& other) const { return rest_.data() == other.rest_.data(); }

 private:
  explicit ZoneNameTable(std::string_view rows) : rest_(rows) {}

  std::string_view rest_;
};

}  // namespace kiln

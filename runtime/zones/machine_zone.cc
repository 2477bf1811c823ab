// Which zone the machine is in. Only its name is taken from there, and never its rules.
#include <limits.h>
#include <time.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "runtime/zones/database.h"

namespace kiln {
namespace {

constexpr char kLocalTime[] = "/etc/localtime";
constexpr std::string_view kFolderName = "zoneinfo/";

// Empty if it cannot be read. No zone's file is as long as the limit.
std::string ContentsOf(const std::string& path) {
  FILE* file = std::fopen(path.c_str(), "re");
  if (file == nullptr) return {};
  std::string bytes(size_t{1} << 16, '\0');
  bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file));
  std::fclose(file);
  return bytes;
}

std::string IdOfLocalTime() {
  char path[PATH_MAX];
  const ssize_t length = readlink(kLocalTime, path, sizeof path);
  const std::string_view target(path, length > 0 ? length : 0);
  if (const size_t folder = target.find(kFolderName); folder != target.npos) {
    return std::string(target.substr(folder + kFolderName.size()));
  }
  // It is a copy, as in a container that mounts its host's file.
  const std::string copy = ContentsOf(kLocalTime);
  if (copy.empty()) return {};
  const auto is_copy_of = [&](const ZoneRegion& region) {
    return copy == region.file ||
           copy == ContentsOf("/usr/share/zoneinfo/" + std::string(region.id));
  };
  if (is_copy_of(*FindRegion("UTC"))) return "UTC";
  for (const ZoneRegion& region : AllRegions()) {
    if (is_copy_of(region)) return std::string(region.id);
  }
  return kLocalTime;
}

}  // namespace

std::string MachineZoneId() {
  const char* setting = std::getenv("TZ");
  std::string id = setting != nullptr && *setting != '\0' ? setting : IdOfLocalTime();
  for (const std::string_view prefix : {":", "posix/"}) {
    if (id.starts_with(prefix)) id.erase(0, prefix.size());
  }
  return id;
}

int64_t MachineOffset() {
  const time_t now = time(nullptr);
  tm fields{};
  return localtime_r(&now, &fields) != nullptr ? fields.tm_gmtoff : 0;
}

}  // namespace kiln

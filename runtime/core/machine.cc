#include "runtime/core/machine.h"

#include <fcntl.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string_view>

namespace kiln {
namespace {

// Empty if it cannot be read. The kernel gives such a file in one piece.
std::string ReadShortFile(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return "";
  char text[4096];
  const ssize_t length = read(file, text, sizeof text);
  close(file);
  return {text, static_cast<size_t>(std::max<ssize_t>(length, 0))};
}

// No limit is written as "max" or -1, or has no file.
size_t LimitIn(const std::string& text) {
  const int64_t number = std::strtoll(text.c_str(), nullptr, 10);
  return number > 0 ? number : SIZE_MAX;
}

size_t ProcessorsOf(const std::string& quota, const std::string& period) {
  if (LimitIn(quota) == SIZE_MAX || LimitIn(period) == SIZE_MAX) return SIZE_MAX;
  return (LimitIn(quota) - 1) / LimitIn(period) + 1;
}

void Tighten(ControlGroupLimits& limits, const std::string& folder) {
  const auto file = [&](const char* name) { return ReadShortFile(folder + "/" + name); };
  const std::string quota_and_period = file("cpu.max");
  limits.memory_bytes = std::min(
      {limits.memory_bytes, LimitIn(file("memory.max")), LimitIn(file("memory.limit_in_bytes"))});
  limits.processors = std::min(
      {limits.processors,
       ProcessorsOf(quota_and_period, quota_and_period.substr(quota_and_period.find(' ') + 1)),
       ProcessorsOf(file("cpu.cfs_quota_us"), file("cpu.cfs_period_us"))});
}

// Takes the text up to a separator off `text`.
std::string_view TakeUntil(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

// In version 1 each controller has a folder. Version 2 names none, and has them all in one.
bool HasLimits(std::string_view controllers) {
  if (controllers.empty()) return true;
  while (!controllers.empty()) {
    const std::string_view name = TakeUntil(controllers, ',');
    if (name == "memory" || name == "cpu") return true;
  }
  return false;
}

const ControlGroupLimits& OwnLimits() {
  static const ControlGroupLimits limits = ReadControlGroupLimits("");
  return limits;
}

}  // namespace

// A container may have its own group mounted as the top one. So a folder of the path need not
// exist.
ControlGroupLimits ReadControlGroupLimits(const std::string& root) {
  ControlGroupLimits limits{SIZE_MAX, SIZE_MAX};
  const std::string groups = ReadShortFile(root + "/proc/self/cgroup");
  for (std::string_view lines = groups; !lines.empty();) {
    std::string_view path = TakeUntil(lines, '\n');
    TakeUntil(path, ':');
    const std::string_view controllers = TakeUntil(path, ':');
    if (!HasLimits(controllers)) continue;
    std::string folder = root + "/sys/fs/cgroup/" + std::string(controllers);
    do {
      Tighten(limits, folder += "/" + std::string(TakeUntil(path, '/')));
    } while (!path.empty());
  }
  return limits;
}

size_t UsableMemory() {
  return std::min<size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE),
                          OwnLimits().memory_bytes);
}

int UsableProcessors() {
  cpu_set_t allowed;
  const int count = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  return static_cast<int>(std::min<size_t>(count, OwnLimits().processors));
}

}  // namespace kiln

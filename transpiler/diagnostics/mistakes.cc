#include "transpiler/diagnostics/mistakes.h"

#include <algorithm>

namespace kiln {
namespace {

constexpr size_t kMostShown = 50;
constexpr size_t kMostOtherPlaces = 6;

// The errors that have one cause, in source order.
using Group = std::vector<const CompileError*>;

// A line such as "It also affects line 9, line 12 and app/db.clj:4.", or nothing.
std::string DescribeOtherPlaces(const Group& group) {
  std::vector<std::string> places;
  for (size_t i = 1; i < group.size(); ++i) {
    const CompileError& error = *group[i];
    if (error.file == group[i - 1]->file && error.position.line == group[i - 1]->position.line) {
      continue;
    }
    places.push_back((error.file == group[0]->file ? "line " : error.file + ":") +
                     std::to_string(error.position.line));
  }
  if (places.empty()) return "";
  if (const size_t count = places.size(); count > kMostOtherPlaces + 1) {
    places.resize(kMostOtherPlaces);
    places.push_back(std::to_string(count - kMostOtherPlaces) + " more lines");
  }
  std::string text = "It also affects " + places[0];
  for (size_t i = 1; i < places.size(); ++i) {
    text += (i + 1 == places.size() ? " and " : ", ") + places[i];
  }
  return text + ".\n";
}

}  // namespace

void Mistakes::Add(const CompileError& error, const std::string& cause) {
  errors_.try_emplace({error.file, error.position.line, error.position.column, error.message},
                      Entry{error, cause});
}

std::string Mistakes::Render() const {
  std::vector<Group> groups;
  std::map<std::string, size_t> indices;  // by cause
  for (const auto& [key, entry] : errors_) {
    const size_t index = entry.cause.empty()
                             ? groups.size()
                             : indices.try_emplace(entry.cause, groups.size()).first->second;
    if (index == groups.size()) groups.emplace_back();
    groups[index].push_back(&entry.error);
  }
  std::string text;
  for (size_t i = 0; i < std::min(groups.size(), kMostShown); ++i) {
    text += RenderError(*groups[i][0]) + DescribeOtherPlaces(groups[i]);
  }
  if (groups.size() < 2) return text;
  text += std::to_string(groups.size()) + " errors";
  if (groups.size() > kMostShown) {
    text += ", of which the first " + std::to_string(kMostShown) + " are shown";
  }
  return text + ".\n";
}

void Mistakes::ThrowIfAny(const std::vector<std::string>& warnings) const {
  if (empty()) return;
  std::string report;
  for (const std::string& warning : warnings) report += warning;
  throw CompileErrors{errors_.begin()->second.error, report + Render()};
}

}  // namespace kiln

// Rendering a mistake with its source line, and finding the name that was probably meant.
#include "transpiler/diagnostics/diagnostic.h"

#include <algorithm>
#include <cstdio>

#include "transpiler/diagnostics/excerpt.h"
#include "transpiler/diagnostics/mounted_files.h"

namespace kiln {
namespace {

// A message may quote a form of any size.
std::string Shortened(const std::string& text) {
  constexpr size_t kMaxBytes = 4000;
  if (text.size() <= kMaxBytes) return text;
  size_t end = kMaxBytes;
  while (end > 0 && (text[end] & 0xC0) == 0x80) --end;
  return text.substr(0, end) + "...";
}

std::string Render(const CompileError& error, const char* severity,
                   const std::vector<std::string>& lines) {
  const auto [line, column] = error.position;
  std::string text = error.file;
  if (!text.empty() && line > 0) text += ":" + std::to_string(line) + ":" + std::to_string(column);
  text +=
      (text.empty() ? "" : ": ") + std::string(severity) + ": " + Shortened(error.message) + "\n";
  if (line > 0 && static_cast<size_t>(line) <= lines.size())
    text += Excerpt(lines[line - 1], column);
  return error.hint.empty() ? text : text + Shortened(error.hint) + "\n";
}

// The number of insertions, deletions, replacements and swaps of neighbours from `a` to `b`.
size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<std::vector<size_t>> cost(a.size() + 1, std::vector<size_t>(b.size() + 1));
  for (size_t i = 0; i <= a.size(); ++i) {
    for (size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                             cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
      }
    }
  }
  return cost[a.size()][b.size()];
}

}  // namespace

std::string RenderError(const CompileError& error) {
  return Render(error, "error", ReadSourceLines(error.file));
}

// A file may have thousands, so its lines are kept.
std::string RenderWarning(const CompileError& warning) {
  static std::string file;
  static std::vector<std::string> lines;
  if (warning.file != file) lines = ReadSourceLines(file = warning.file);
  return Render(warning, "warning", lines);
}

std::string SuggestName(std::string_view name, const std::vector<std::string>& candidates) {
  constexpr size_t kLongestName = 200;  // the distance costs the product of the lengths
  const std::string* best = nullptr;
  size_t best_distance = std::min<size_t>(name.size() / 3, 3);
  for (const std::string& candidate : candidates) {
    if (std::max(name.size(), candidate.size()) > kLongestName) continue;
    const size_t distance = EditDistance(name, candidate);
    if (distance == 0 || distance > best_distance) continue;
    if (best == nullptr || distance < best_distance || candidate < *best) {
      best = &candidate;
      best_distance = distance;
    }
  }
  if (best == nullptr) return "";
  return "Did you mean " + (best->ends_with('?') ? "`" + *best + "`" : *best) + "?";
}

bool ReadWholeFile(const std::string& path, std::string& contents) {
  if (ReadMountedFile(path, contents)) return true;
  FILE* file = std::fopen(path.c_str(), "rb");
  if (file == nullptr) return false;
  char buffer[1 << 14];
  contents.clear();
  while (std::feof(file) == 0 && std::ferror(file) == 0) {
    contents.append(buffer, std::fread(buffer, 1, sizeof buffer, file));
  }
  const bool is_complete = std::ferror(file) == 0;
  std::fclose(file);
  return is_complete;
}

}  // namespace kiln

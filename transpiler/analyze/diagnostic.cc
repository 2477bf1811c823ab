// Rendering a mistake with its source line, and finding the name that was probably meant.
#include "transpiler/analyze/diagnostic.h"

#include <algorithm>
#include <cstdio>

namespace kiln {
namespace {

std::string SourceLine(const std::string& path, int line) {
  std::string text;
  if (!ReadWholeFile(path, text)) return "";
  size_t start = 0;
  for (int current = 1; current < line; ++current) {
    start = text.find('\n', start);
    if (start == std::string::npos) return "";
    ++start;
  }
  return text.substr(start, text.find_first_of("\r\n", start) - start);
}

// Blanks as wide as the text before `column`, which counts UTF-16 units.
std::string IndentTo(const std::string& line, int column) {
  std::string indent;
  for (const unsigned char byte : line) {
    if ((byte & 0xC0) == 0x80) continue;
    if (static_cast<int>(indent.size()) + 1 >= column) break;
    indent.append(byte >= 0xF0 ? 2 : 1, byte == '\t' ? '\t' : ' ');
  }
  return indent;
}

std::string Render(const CompileError& error, const char* severity) {
  const auto [line, column] = error.position;
  std::string text = error.file;
  if (!text.empty() && line > 0) text += ":" + std::to_string(line) + ":" + std::to_string(column);
  text += (text.empty() ? "" : ": ") + std::string(severity) + ": " + error.message + "\n";
  if (const std::string source = line > 0 ? SourceLine(error.file, line) : ""; !source.empty()) {
    text += "  " + source + "\n  " + IndentTo(source, column) + "^\n";
  }
  return error.hint.empty() ? text : text + error.hint + "\n";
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

std::string RenderError(const CompileError& error) { return Render(error, "error"); }
std::string RenderWarning(const CompileError& warning) { return Render(warning, "warning"); }

std::string SuggestName(std::string_view name, const std::vector<std::string>& candidates) {
  const std::string* best = nullptr;
  size_t best_distance = std::min<size_t>(name.size() / 3, 3);
  for (const std::string& candidate : candidates) {
    const size_t distance = EditDistance(name, candidate);
    if (distance == 0 || distance > best_distance) continue;
    if (best == nullptr || distance < best_distance || candidate < *best) {
      best = &candidate;
      best_distance = distance;
    }
  }
  return best == nullptr ? "" : "Did you mean " + *best + "?";
}

bool ReadWholeFile(const std::string& path, std::string& contents) {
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

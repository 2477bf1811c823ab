#include "transpiler/diagnostics/excerpt.h"

#include <utf8proc.h>

#include "runtime/core/text/text_view.h"
#include "transpiler/diagnostics/diagnostic.h"

namespace kiln {
namespace {

// How many columns are shown on each side of the caret.
constexpr int kContext = 120;

}  // namespace

std::vector<std::string> ReadSourceLines(const std::string& path) {
  std::string contents;
  if (!ReadWholeFile(path, contents)) return {};
  std::string_view text = contents;
  if (constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
      text.starts_with(kByteOrderMark)) {
    text.remove_prefix(kByteOrderMark.size());
  }
  std::vector<std::string> lines;
  while (!text.empty()) {
    text.remove_prefix(lines.emplace_back(text.substr(0, text.find_first_of("\r\n"))).size());
    if (text.starts_with('\r')) text.remove_prefix(1);
    if (text.starts_with('\n')) text.remove_prefix(1);
  }
  return lines;
}

// What a terminal cannot show, or would obey, becomes U+FFFD.
std::string Excerpt(std::string_view line, int column) {
  if (line.empty()) return "";
  std::string shown = column > kContext + 1 ? "..." : "";
  std::string indent(shown.size(), ' ');
  for (int at = 1; !line.empty() && at < column + kContext;) {
    int32_t point = 0;
    const auto length =
        utf8proc_iterate(reinterpret_cast<const uint8_t*>(line.data()), line.size(), &point);
    if (at >= column - kContext) {
      const bool is_visible =
          length > 0 && (point == '\t' || utf8proc_category(point) != UTF8PROC_CATEGORY_CC);
      shown += is_visible ? line.substr(0, length) : "\uFFFD";
      if (at < column && point == '\t') {
        indent += '\t';
      } else if (at < column) {
        indent.append(is_visible ? utf8proc_charwidth(point) : 1, ' ');
      }
    }
    at += length > 0 ? static_cast<int>(UnitCount(point)) : 1;
    line.remove_prefix(length > 0 ? length : 1);
  }
  return "  " + shown + (line.empty() ? "" : "...") + "\n  " + indent + "^\n";
}

}  // namespace kiln

// The members that rewrite a whole String: its indentation and its escapes.
#include <algorithm>

#include "runtime/core/gc_containers.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

// Without their ends. The last one is what follows the last line break, and may be empty.
GcVector<Value> LinesOf(Value string) {
  const TextView text = ViewOf(string);
  GcVector<Value> lines;
  size_t start = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '\n' && text[i] != '\r') continue;
    lines.push_back(CopyToString(text.Slice(start, i)));
    if (text[i] == '\r' && i + 1 < text.size() && text[i + 1] == '\n') ++i;
    start = i + 1;
  }
  lines.push_back(CopyToString(text.From(start)));
  return lines;
}

int64_t IndentOf(Value line) {
  return StringLength(line) - StringLength(TrimWhitespace(line, true, false));
}

}  // namespace

Value StringIndent(Value self, int64_t spaces) {
  GcVector<Value> lines = LinesOf(self);
  if (StringLength(lines.back()) == 0) lines.pop_back();
  TextBuilder text;
  for (const Value line : lines) {
    for (int64_t i = 0; i < spaces; ++i) text.Append(' ');
    text.AppendText(ViewOf(line).From(std::clamp<int64_t>(-spaces, 0, IndentOf(line))));
    text.Append('\n');
  }
  return text.Finish();
}

Value StringStripIndent(Value self) {
  const GcVector<Value> lines = LinesOf(self);
  int64_t least = IndentOf(lines.back());
  for (const Value line : lines) {
    if (IndentOf(line) < StringLength(line)) least = std::min(least, IndentOf(line));
  }
  TextBuilder text;
  for (size_t i = 0; i < lines.size(); ++i) {
    if (i > 0) text.Append('\n');
    const TextView line = ViewOf(TrimWhitespace(lines[i], false, true));
    text.AppendText(line.From(std::min<size_t>(least, line.size())));
  }
  return text.Finish();
}

Value StringTranslateEscapes(Value self) {
  constexpr std::u16string_view kEscapes = u"btnfrs\"'\\";
  constexpr std::u16string_view kMeanings = u"\b\t\n\f\r \"'\\";
  const std::u16string source = ToUtf16(self);  // its terminator ends an escape that is cut short
  TextBuilder text;
  for (size_t i = 0; i < source.size();) {
    char16_t unit = source[i++];
    if (unit != '\\') {
      text.Append(unit);
    } else if (unit = source[i++]; kEscapes.find(unit) != kEscapes.npos) {
      text.Append(kMeanings[kEscapes.find(unit)]);
    } else if (IsBetween(unit, '0', '7')) {
      const size_t end = i + (unit <= '3' ? 2 : 1);
      for (unit -= '0'; i < end && IsBetween(source[i], '0', '7'); ++i)
        unit = unit * 8 + (source[i] - '0');
      text.Append(unit);
    } else if (unit == '\r' || unit == '\n') {
      if (unit == '\r' && source[i] == '\n') ++i;
    } else {
      ThrowNew(kIllegalArgumentExceptionType, "Invalid escape sequence at index %zu", i - 2);
    }
  }
  return text.Finish();
}

namespace {

constexpr Member kStringMembers[] = {
    KILN_MEMBER("String indent(int)", StringIndent),
    KILN_MEMBER("String stripIndent()", StringStripIndent),
    KILN_MEMBER("String translateEscapes()", StringTranslateEscapes),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kStringType, kStringMembers)};

}  // namespace

KILN_MODULE(StringLayout, kClasses);

}  // namespace kiln

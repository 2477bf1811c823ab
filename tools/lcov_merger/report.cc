#include "tools/lcov_merger/report.h"

#include <algorithm>
#include <charconv>
#include <stdexcept>

namespace kiln::lcov {
namespace {

// Removes the text up to the first `separator`, or all of it, and returns that.
std::string_view TakeField(std::string_view& text, char separator = ',') {
  const std::string_view field = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), field.size() + 1));
  return field;
}

uint64_t TakeNumber(std::string_view& text) {
  const std::string field(TakeField(text));
  const char* end = field.data() + field.size();
  uint64_t number = 0;
  if (const auto read = std::from_chars(field.data(), end, number);
      read.ec != std::errc() || read.ptr != end) {
    throw std::runtime_error("expected a number, not '" + field + "'");
  }
  return number;
}

// The two lines that say how many `items` there are, and how many of them were hit.
template <typename Items, typename IsHit>
std::string Totals(const std::string& kind, const Items& items, IsHit is_hit) {
  const auto hit =
      std::ranges::count_if(items, [&](const auto& item) { return is_hit(item.second); });
  return kind + "F:" + std::to_string(items.size()) + "\n" + kind + "H:" + std::to_string(hit) +
         "\n";
}

}  // namespace

void Report::Add(std::string_view line) {
  const std::string_view kind = TakeField(line, ':');
  if (kind == "SF") {
    const std::optional<std::string> path = choose_path_(std::string(line));
    current_ = path ? &sources_[*path] : nullptr;
  } else if (kind == "end_of_record") {
    current_ = nullptr;
  } else if (current_ != nullptr) {
    current_->Add(kind, line);
  }
}

// The other kinds of line name a test or give totals, which a sum does not keep.
void Report::Source::Add(std::string_view kind, std::string_view fields) {
  if (kind == "DA") {
    uint64_t& count = lines[TakeNumber(fields)];
    count += TakeNumber(fields);
  } else if (kind == "FN") {
    std::string span = std::to_string(TakeNumber(fields));
    const size_t digits = fields.find_first_not_of("0123456789");
    if (digits != fields.npos && fields[digits] == ',')
      span += "," + std::to_string(TakeNumber(fields));
    functions[std::string(fields)].lines = span;
  } else if (kind == "FNDA") {
    const uint64_t calls = TakeNumber(fields);
    functions[std::string(fields)].calls += calls;
  } else if (kind == "BRDA") {
    const uint64_t line = TakeNumber(fields);
    const std::string block(TakeField(fields));
    std::optional<uint64_t>& taken = branches[{line, block, std::string(TakeField(fields))}];
    if (fields != "-") taken = taken.value_or(0) + TakeNumber(fields);
  }
}

std::string Report::Source::Text() const {
  std::string text;
  for (const auto& [name, function] : functions) {
    if (!function.lines.empty()) text += "FN:" + function.lines + "," + name + "\n";
  }
  for (const auto& [name, function] : functions) {
    text += "FNDA:" + std::to_string(function.calls) + "," + name + "\n";
  }
  text += Totals("FN", functions, [](const Function& function) { return function.calls != 0; });
  for (const auto& [place, taken] : branches) {
    const auto& [line, block, branch] = place;
    text += "BRDA:" + std::to_string(line) + "," + block + "," + branch + "," +
            (taken ? std::to_string(*taken) : "-") + "\n";
  }
  if (!branches.empty()) {
    text += Totals("BR", branches, [](const auto& taken) { return taken.value_or(0) != 0; });
  }
  for (const auto& [line, count] : lines) {
    text += "DA:" + std::to_string(line) + "," + std::to_string(count) + "\n";
  }
  return text + Totals("L", lines, [](uint64_t count) { return count != 0; });
}

std::string Report::Text() const {
  std::string text;
  for (const auto& [path, source] : sources_) {
    text += "SF:" + path + "\n" + source.Text() + "end_of_record\n";
  }
  return text;
}

}  // namespace kiln::lcov

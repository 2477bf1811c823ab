#include "transpiler/profile/profile.h"

#include <algorithm>
#include <charconv>
#include <fstream>

#include "runtime/training/format.h"

namespace kiln::profile {
namespace {

class Reader {
 public:
  explicit Reader(const std::string& path) : path_(path), file_(path) {}

  Profile Read() {
    ReadHeading();
    Profile profile;
    FunctionCounts* function = nullptr;
    while (StartLine() != training::kEndLine) {
      if (kind_ == training::kFunctionLine) {
        const uint64_t outline = TakeNumber();
        function = &profile.functions[std::string(rest_)];
        *function = ReadCounts(outline);
      } else if (kind_ == training::kTargetLine && function != nullptr) {
        function->targets.push_back({TakeNumber(), TakeNumber(), std::string(rest_)});
      } else if (kind_ == training::kSourceLine) {
        const uint64_t count = TakeNumber();
        profile.lines[std::string(rest_)] = count;
      } else {
        FailAsDamaged("this line is of no known kind");
      }
    }
    if (TakeNumber() != before_line_.value) FailAsDamaged("its checksum does not match");
    if (!(file_ >> std::ws).eof()) FailAsDamaged("there is more after its end");
    return profile;
  }

 private:
  void ReadHeading() {
    if (!file_) Fail("the profile cannot be opened");
    if (file_.peek() == EOF) FailAsDamaged("it is empty");
    if (StartLine() != training::kHeading) Fail("this file is not a Kiln profile");
    if (const uint64_t version = TakeNumber(); version != training::kVersion) {
      Fail("the profile has version " + std::to_string(version) + ", and this Kiln reads version " +
           std::to_string(training::kVersion));
    }
  }

  FunctionCounts ReadCounts(uint64_t outline) {
    if (StartLine() != training::kCountsLine) FailAsDamaged("a function has no counts");
    FunctionCounts counts{.outline = outline, .entries = TakeNumber(), .inner = {}, .targets = {}};
    while (!rest_.empty()) counts.inner.push_back(TakeNumber());
    return counts;
  }

  // Git and editors may change line endings, or put a byte order mark first.
  std::string_view StartLine() {
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    if (!std::getline(file_, line_)) FailAsDamaged("it is cut short");
    rest_ = line_;
    if (++line_number_ == 1 && rest_.starts_with(kByteOrderMark)) {
      rest_.remove_prefix(kByteOrderMark.size());
    }
    if (rest_.ends_with('\r')) rest_.remove_suffix(1);
    before_line_ = after_line_;
    after_line_.Add(rest_);
    after_line_.Add("\n");
    return kind_ = TakeWord();
  }

  std::string_view TakeWord() {
    const std::string_view word = rest_.substr(0, rest_.find(' '));
    rest_.remove_prefix(std::min(word.size() + 1, rest_.size()));
    return word;
  }

  uint64_t TakeNumber() {
    const std::string_view word = TakeWord();
    uint64_t number = 0;
    const auto [end, error] = std::from_chars(word.begin(), word.end(), number);
    if (error != std::errc() || end != word.end()) FailAsDamaged("a number is missing");
    return number;
  }

  [[noreturn]] void FailAsDamaged(const std::string& cause) const {
    Fail("the profile is damaged: " + cause);
  }

  [[noreturn]] void Fail(const std::string& cause) const {
    throw Unreadable(path_ + ":" + std::to_string(std::max(line_number_, 1)) + ": " + cause +
                     ". Run the program's .train target to write a new one.");
  }

  const std::string& path_;
  std::ifstream file_;
  std::string line_;
  int line_number_ = 0;
  std::string_view kind_;  // the line's first word
  std::string_view rest_;
  training::Checksum before_line_;
  training::Checksum after_line_;
};

}  // namespace

Profile ReadProfile(const std::string& path) { return Reader(path).Read(); }

}  // namespace kiln::profile

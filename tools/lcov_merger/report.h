// The sum of some LCOV files.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>

namespace kiln::lcov {

class Report {
 public:
  // Gives the path under which to report a source, or nothing to leave it out.
  using PathChooser = std::function<std::optional<std::string>(const std::string& path)>;

  explicit Report(PathChooser choose_path) : choose_path_(std::move(choose_path)) {}

  // Takes the next line of a file. Throws std::runtime_error.
  void Add(std::string_view line);
  std::string Text() const;

 private:
  struct Function {
    std::string lines;  // the first, and from some tools the last
    uint64_t calls = 0;
  };
  struct Source {
    std::map<std::string, Function> functions;
    // By line, block and branch. A branch whose block never ran has no count.
    std::map<std::tuple<uint64_t, std::string, std::string>, std::optional<uint64_t>> branches;
    std::map<uint64_t, uint64_t> lines;

    void Add(std::string_view kind, std::string_view fields);
    std::string Text() const;
  };

  PathChooser choose_path_;
  std::map<std::string, Source> sources_;
  Source* current_ = nullptr;  // null between records, and in one that is left out
};

}  // namespace kiln::lcov

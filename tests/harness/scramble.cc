// Makes a profile wrong but well formed: what was rare is now hot, and calls have others' targets.
#include <iostream>
#include <random>
#include <sstream>
#include <string>
#include <utility>

#include "runtime/training/format.h"

int main() {
  using namespace kiln::training;
  std::mt19937_64 random;
  const auto any_count = [&] { return std::to_string(random() % 3 == 0 ? 0 : random() % 100'000); };
  Checksum checksum;
  std::string previous_target;
  for (std::string line; std::getline(std::cin, line) && !line.starts_with(kEndLine);) {
    std::istringstream words(line);
    std::string kind, call, word;
    words >> kind;
    if (kind == kCountsLine) {
      for (line = kind; words >> word;) line += " " + any_count();
    } else if (kind == kTargetLine) {
      words >> call >> word;
      std::getline(words, word);
      const std::string other = std::exchange(previous_target, word);
      line = kind + " " + call + " 100000" + (random() % 2 == 0 || other.empty() ? word : other);
    }
    checksum.Add(line + "\n");
    std::cout << line << "\n";
  }
  std::cout << kEndLine << " " << checksum.value << "\n";
}

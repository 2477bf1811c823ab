// Sums LCOV files. It takes the options of Bazel's own merger, which needs Java, and so can stand
// in for it: after each test, and as the --coverage_report_generator.
#include <regex.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <set>
#include <stdexcept>
#include <vector>

#include "tools/lcov_merger/report.h"

namespace kiln::lcov {
namespace {

constexpr char kUsage[] = R"(
usage: lcov_merger (--coverage_dir=FOLDER | --reports_file=LIST) --output_file=FILE
           [--source_file_manifest=LIST] [--filter_sources=REGEX]...
           [--sources_to_replace_file=LIST])";

struct Options {
  std::vector<std::string> inputs;
  bool names_inputs = false;
  std::string output;
  std::optional<std::set<std::string>> wanted_sources;
  std::vector<regex_t> unwanted_sources;
  std::map<std::string, std::string> replacements;
};

[[noreturn]] void FailOnFile(const std::string& verb, const std::string& path) {
  throw std::runtime_error("cannot " + verb + " " + path + ": " + std::strerror(errno));
}

std::vector<std::string> ReadLines(const std::string& path) {
  std::ifstream file(path);
  std::vector<std::string> lines;
  for (std::string line; std::getline(file, line);) lines.push_back(line);
  if (!file.eof()) FailOnFile("read", path);
  return lines;
}

void AddOption(const std::string& option, Options& options) {
  const size_t equals = option.find('=');
  const std::string name = equals != option.npos ? option.substr(0, equals) : "";
  const std::string value = option.substr(equals + 1);
  if (name == "--coverage_dir") {
    options.names_inputs = true;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(value)) {
      if (entry.path().extension() == ".dat") options.inputs.push_back(entry.path());
    }
  } else if (name == "--reports_file") {
    options.names_inputs = true;
    for (const std::string& path : ReadLines(value)) options.inputs.push_back(path);
  } else if (name == "--output_file") {
    options.output = value;
  } else if (name == "--source_file_manifest") {
    const std::vector<std::string> paths = ReadLines(value);
    options.wanted_sources.emplace(paths.begin(), paths.end());
  } else if (name == "--filter_sources") {
    regex_t& pattern = options.unwanted_sources.emplace_back();
    if (regcomp(&pattern, ("^(" + value + ")$").c_str(), REG_EXTENDED | REG_NOSUB) != 0) {
      throw std::runtime_error("the regex in " + option + " is invalid");
    }
  } else if (name == "--sources_to_replace_file") {
    for (const std::string& line : ReadLines(value)) {
      const size_t colon = line.find(':');
      if (colon != line.npos) options.replacements[line.substr(0, colon)] = line.substr(colon + 1);
    }
  } else {
    throw std::runtime_error("unknown argument " + option + kUsage);
  }
}

std::optional<std::string> ChoosePath(const Options& options, const std::string& reported) {
  const auto replacement = options.replacements.find(reported);
  const std::string& path =
      replacement != options.replacements.end() ? replacement->second : reported;
  const auto matches = [&](const regex_t& pattern) {
    return regexec(&pattern, path.c_str(), 0, nullptr, 0) == 0;
  };
  if (std::ranges::any_of(options.unwanted_sources, matches)) return std::nullopt;
  if (options.wanted_sources && !options.wanted_sources->contains(path)) return std::nullopt;
  return path;
}

void AddFile(const std::string& path, Report& report) {
  size_t number = 0;
  for (const std::string& line : ReadLines(path)) {
    ++number;
    try {
      report.Add(line);
    } catch (const std::runtime_error& error) {
      throw std::runtime_error(path + ":" + std::to_string(number) + ": " + error.what());
    }
  }
}

void Merge(char** first, char** last) {
  Options options;
  for (; first != last; ++first) AddOption(*first, options);
  if (!options.names_inputs || options.output.empty()) {
    throw std::runtime_error(std::string("an argument is missing") + kUsage);
  }
  Report report([&](const std::string& path) { return ChoosePath(options, path); });
  for (const std::string& path : options.inputs) AddFile(path, report);
  std::ofstream output(options.output);
  output << report.Text();
  output.close();
  if (!output) FailOnFile("write", options.output);
}

}  // namespace
}  // namespace kiln::lcov

int main(int argc, char** argv) {
  try {
    kiln::lcov::Merge(argv + 1, argv + argc);
    return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "lcov_merger: %s\n", error.what());
    return EXIT_FAILURE;
  }
}

// Reports the counters of `bazel coverage` as LCOV when the process exits. Only instrumented units
// refer to this file, and they declare what they call (transpiler/emit/counter_table.cc).
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace kiln {
namespace {

// The arrays have an item for each counter.
struct CountedSource {
  const char* path;
  size_t size;
  const int* lines;
  const char* const* function_names;  // null for the counter of a form
  const uint64_t* counts;
};

// It is made on first use, in a static initializer, and outlives the handlers of exit.
constinit std::vector<CountedSource>* sources = nullptr;
constinit pid_t counting_process = 0;

std::string RecordOf(const CountedSource& source) {
  std::string functions;
  std::string calls;
  size_t functions_found = 0;
  size_t functions_hit = 0;
  std::map<int, uint64_t> count_by_line;
  for (size_t i = 0; i < source.size; ++i) {
    const uint64_t count = __atomic_load_n(&source.counts[i], __ATOMIC_RELAXED);
    uint64_t& highest = count_by_line[source.lines[i]];
    highest = std::max(highest, count);
    const char* name = source.function_names[i];
    if (name == nullptr) continue;
    functions += "FN:" + std::to_string(source.lines[i]) + "," + name + "\n";
    calls += "FNDA:" + std::to_string(count) + "," + name + "\n";
    ++functions_found;
    functions_hit += count != 0 ? 1 : 0;
  }
  std::string record = "SF:" + std::string(source.path) + "\n" + functions + calls +
                       "FNF:" + std::to_string(functions_found) +
                       "\nFNH:" + std::to_string(functions_hit) + "\n";
  size_t lines_hit = 0;
  for (const auto& [line, count] : count_by_line) {
    record += "DA:" + std::to_string(line) + "," + std::to_string(count) + "\n";
    lines_hit += count != 0 ? 1 : 0;
  }
  return record + "LH:" + std::to_string(lines_hit) +
         "\nLF:" + std::to_string(count_by_line.size()) + "\nend_of_record\n";
}

bool WriteAndClose(int file, std::string_view text) {
  if (file < 0) return false;
  ssize_t written = 0;
  while (!text.empty() &&
         (written = TEMP_FAILURE_RETRY(write(file, text.data(), text.size()))) > 0) {
    text.remove_prefix(written);
  }
  return close(file) == 0 && text.empty();
}

void WriteReport() {
  const char* folder = std::getenv("COVERAGE_DIR");
  // A forked child has only a copy of the counts.
  if (folder == nullptr || getpid() != counting_process) return;
  std::string report;
  for (const CountedSource& source : *sources) report += RecordOf(source);

  // A test may start several programs. Bazel merges their files into the test's own.
  constexpr std::string_view kSuffix = ".dat";
  std::string path = std::string(folder) + "/kiln-XXXXXX" + std::string(kSuffix);
  if (!WriteAndClose(mkstemps(path.data(), kSuffix.size()), report)) {
    std::fprintf(stderr, "Cannot write the coverage report %s: %s\n", path.c_str(),
                 strerrordesc_np(errno));
  }
  // It merges nothing for a test that fails, which then keeps what is added here, if Bazel has
  // already made the file.
  if (const char* output = std::getenv("COVERAGE_OUTPUT_FILE")) {
    WriteAndClose(open(output, O_WRONLY | O_APPEND | O_CLOEXEC), report);
  }
}

}  // namespace

bool RegisterCounters(const char* path, size_t size, const int* lines,
                      const char* const* function_names, const uint64_t* counts) {
  if (sources == nullptr) {
    sources = new std::vector<CountedSource>;
    counting_process = getpid();
    std::atexit(WriteReport);
  }
  sources->push_back({path, size, lines, function_names, counts});
  return true;
}

}  // namespace kiln

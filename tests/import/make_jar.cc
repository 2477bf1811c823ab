// Usage: make_jar JAR [ENTRY FILE]...
#include <fstream>
#include <iterator>

#include "tests/harness/zip_writer.h"

int main(int argc, char** argv) {
  std::vector<kiln::ZipEntry> entries;
  for (int i = 2; i + 1 < argc; i += 2) {
    std::ifstream file(argv[i + 1], std::ios::binary);
    entries.push_back({argv[i], {std::istreambuf_iterator<char>(file), {}}});
  }
  return argc > 1 && kiln::WriteZip(argv[1], entries) ? 0 : 1;
}

// `kiln pack`. A pack begins with two lines for each file, its path and its size. After an empty
// line come the contents. Each source is followed by its interface.
#include "transpiler/driver/pack.h"

#include <charconv>
#include <fstream>

#include "transpiler/diagnostics/mounted_files.h"
#include "transpiler/driver/commands.h"
#include "transpiler/driver/files.h"

namespace kiln::driver {

bool IsPack(const std::string& path) { return path.ends_with(".pack"); }

void Pack(Arguments& arguments) {
  std::string output;
  std::string index;
  std::string contents;
  const auto add = [&](const std::string& path) {
    const std::string text = ReadFile(path);
    index += path + "\n" + std::to_string(text.size()) + "\n";
    contents += text;
  };
  while (!arguments.empty()) {
    if (arguments.Accept("--output")) {
      output = arguments.Take();
    } else if (arguments.Accept("--dependency")) {
      add(arguments.Take());
      add(arguments.Take());
    } else {
      arguments.RejectNext();
    }
  }
  WriteFile(output, index + "\n" + contents);
}

std::vector<CompiledSource> MountPack(const std::string& path) {
  std::ifstream pack(path, std::ios::binary);
  std::vector<std::pair<std::string, size_t>> files;
  for (std::string name, digits; std::getline(pack, name) && !name.empty();) {
    std::getline(pack, digits);
    std::from_chars(digits.data(), digits.data() + digits.size(),
                    files.emplace_back(name, 0).second);
  }
  if (!pack || files.size() % 2 != 0) {
    throw CompileError{"", {}, path + " is not a pack that Kiln wrote"};
  }
  size_t offset = pack.tellg();
  for (const auto& [name, size] : files) {
    MountFile(name, {path, offset, size});
    offset += size;
  }
  std::vector<CompiledSource> sources;
  for (size_t i = 0; i < files.size(); i += 2) {
    sources.push_back({files[i].first, files[i + 1].first});
  }
  return sources;
}

}  // namespace kiln::driver

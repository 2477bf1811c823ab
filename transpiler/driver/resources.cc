// Serving resources to macros, and `kiln embed`.
#include "transpiler/driver/resources.h"

#include <map>

#include "runtime/java/net/resource.h"
#include "transpiler/driver/commands.h"
#include "transpiler/driver/files.h"
#include "transpiler/driver/unpacked_jars.h"
#include "transpiler/emit/emit.h"
#include "transpiler/load/uses.h"

namespace kiln::driver {
namespace {

// A file is read only when it is asked for, and once, whatever the number of its names.
std::map<std::string, std::string, std::less<>> paths_by_name;
std::map<std::string, std::string> contents_by_path;
std::map<std::string_view, Resource> resources_by_name;

const Resource* ReadResource(std::string_view wanted) {
  const auto found = paths_by_name.find(wanted);
  if (found == paths_by_name.end()) return nullptr;
  const auto& [name, path] = *found;
  NoteResourcePath(path);
  if (!contents_by_path.contains(path)) {
    contents_by_path.emplace(path, path.empty() ? "" : ReadFile(path));
  }
  return &resources_by_name.emplace(name, Resource{name, contents_by_path[path]}).first->second;
}

// As in a jar, each folder above it is an empty entry whose name ends in a slash.
void AddResource(const std::string& name, const std::string& path) {
  paths_by_name.emplace(name, path);
  for (size_t slash = name.find('/'); slash != name.npos; slash = name.find('/', slash + 1)) {
    paths_by_name.emplace(name.substr(0, slash + 1), "");
  }
}

}  // namespace

bool AcceptResource(Arguments& arguments) {
  if (arguments.Accept("--resource")) {
    const std::string name = arguments.Take();
    AddResource(name, arguments.Take());
  } else if (arguments.Accept("--jar-resources")) {
    for (const UnpackedFile& file : UnpackedResources(arguments.Take())) {
      AddResource(file.name, file.path);
    }
  } else {
    return false;
  }
  find_resource = ReadResource;
  return true;
}

void Embed(Arguments& arguments) {
  std::string output;
  while (!arguments.empty()) {
    if (arguments.Accept("--output")) {
      output = arguments.Take();
    } else if (!AcceptResource(arguments)) {
      arguments.RejectNext();
    }
  }
  std::vector<Resource> resources;
  resources.reserve(paths_by_name.size());
  for (const auto& [name, path] : paths_by_name) resources.push_back(*ReadResource(name));
  WriteFile(output, resources.empty() ? "" : emit::EmitResources(resources));
}

}  // namespace kiln::driver

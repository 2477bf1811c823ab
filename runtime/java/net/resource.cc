// Finding a resource by name, and opening its URL.
#include "runtime/java/net/resource.h"

#include <unistd.h>

#include <cstdlib>
#include <string>

#include "runtime/core/collections/operations.h"
#include "runtime/core/gc_containers.h"
#include "runtime/core/host/member.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/program_tables.h"
#include "runtime/core/text/string.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/io/file.h"
#include "runtime/java/io/file_streams.h"
#include "runtime/java/io/readers.h"
#include "runtime/java/net/locator.h"
#include "runtime/java/net/locator_parts.h"

namespace kiln {

KILN_READ_PROGRAM_TABLES(resources, Resource)

namespace {

std::string ArchiveRoot() { return std::string(kResourceProtocol) + ":!/"; }

const Resource* FindEmbeddedResource(std::string_view name) {
  for (const Span<Resource> table : resources_tables()) {
    for (const Resource& resource : table) {
      if (resource.name == name) return &resource;
    }
  }
  return nullptr;
}

// The absolute path of a resource in a folder of KILN_RESOURCE_PATH, or nothing. A build has none.
std::string FindResourceFile(const std::string& name) {
  static const char* const setting = std::getenv("KILN_RESOURCE_PATH");
  if (setting == nullptr || outside_world_guard != nullptr) return "";
  const bool leaves_folder = ("/" + name + "/").find("/../") != name.npos;
  if (leaves_folder || name.starts_with('/') || name.find('\0') != name.npos) return "";
  for (std::string_view rest = setting; !rest.empty();) {
    const std::string folder(rest.substr(0, rest.find(':')));
    rest.remove_prefix(std::min(rest.size(), folder.size() + 1));
    char* absolute = realpath(folder.c_str(), nullptr);
    if (absolute == nullptr) continue;
    std::string path = absolute + ("/" + name);
    std::free(absolute);
    if (access(path.c_str(), F_OK) == 0) return path;
  }
  return "";
}

}  // namespace

const Resource* (*find_resource)(std::string_view name) = FindEmbeddedResource;

Value ResourceUrl(Value name) {
  std::string text = ToUtf8(name);
  if (const std::string path = FindResourceFile(text); !path.empty()) {
    return NewLocalUrl("file", PercentEncode(path, kPathCharacters, false));
  }
  if (find_resource(text) == nullptr) text += '/';  // as the name of a folder has it
  if (find_resource(text) == nullptr) return kNil;
  return NewLocalUrl("jar", ArchiveRoot() + PercentEncode(text, kPathCharacters, false));
}

Value ResourceNames() {
  TouchOutsideWorld("listing the resources");
  GcVector<Value> names;
  for (const Span<Resource> table : resources_tables()) {
    for (const Resource& resource : table) names.push_back(NewString(resource.name));
  }
  return NewVector(names);
}

// Nil if there is none. Opening a URL would link every protocol.
Value ResourceText(Value name) {
  const Resource* resource = find_resource(ToUtf8(name));
  return resource == nullptr ? kNil : NewString(resource->bytes);
}

Value OpenResource(std::string_view url) {
  if (constexpr std::string_view kFile = "file:"; url.starts_with(kFile)) {
    return NewFileInputStream(NewFile(NewString(PercentDecode(url.substr(kFile.size())))));
  }
  const std::string root = "jar:" + ArchiveRoot();
  if (!url.starts_with(root)) return kNil;
  const Resource* resource = find_resource(PercentDecode(url.substr(root.size())));
  return resource == nullptr ? kNil : NewStaticBytesInputStream(resource->bytes);
}

Value OpenResourceAt(Value url) { return OpenResource(StrText(url)); }

extern const Type kResourcesType;
constinit const Type kResourcesType{.name = "kiln.lang.Resources"};

namespace {

constexpr Member kResourcesMembers[] = {
    KILN_MEMBER("static URL find(String)", ResourceUrl),
    KILN_MEMBER("static Object names()", ResourceNames),
    KILN_MEMBER("static InputStream open(URL)", OpenResourceAt),
    KILN_MEMBER("static String text(String)", ResourceText),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kResourcesType, kResourcesMembers)};

}  // namespace

KILN_MODULE(Resources, kClasses);

}  // namespace kiln

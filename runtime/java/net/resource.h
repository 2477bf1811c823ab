// The files that a target lists in `resources`, and the URLs by which a program opens them.
#pragma once

#include <string_view>

#include "runtime/core/type.h"

namespace kiln {

struct Resource {
  std::string_view name;
  std::string_view bytes;
};

// Returns the resource of this name, which lives for ever, or null. It searches the program's
// tables, unless the transpiler has replaced it to serve macros from files.
extern const Resource* (*find_resource)(std::string_view name);

// The URL of a resource is that of an entry in the jar "resource:", such as jar:resource:!/a/b.txt.
inline constexpr std::string_view kResourceProtocol = "resource";

// The URL of the resource with this name, a String, or nil if there is none. A file in a folder of
// KILN_RESOURCE_PATH comes first.
Value ResourceUrl(Value name);
// An InputStream of the resource whose URL has this text, or nil if there is none.
Value OpenResource(std::string_view url);

}  // namespace kiln

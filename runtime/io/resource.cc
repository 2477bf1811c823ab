// Finding a resource by name, and the members of its URL.
#include "runtime/io/resource.h"

#include <string>

#include "runtime/core/errors.h"
#include "runtime/host/member.h"
#include "runtime/io/readers.h"
#include "runtime/text/string.h"
#include "runtime/text/utf8.h"

namespace kiln {
namespace {

struct Url : Object {
  const Resource* resource;
};

const Resource& ResourceOf(Value url) { return *Expect<Url>(url, kUrlType)->resource; }

const Resource* FindEmbeddedResource(std::string_view name) {
  for (const Resource& resource : EmbeddedResources()) {
    if (resource.name == name) return &resource;
  }
  return nullptr;
}

}  // namespace

[[gnu::weak]] Span<Resource> EmbeddedResources() { return {}; }

constinit const Resource* (*find_resource)(std::string_view name) = FindEmbeddedResource;

Value ResourceUrl(Value name) {
  const Resource* resource = find_resource(ToUtf8(name));
  if (resource == nullptr) return kNil;
  Url* url = New<Url>(kUrlType);
  url->resource = resource;
  return url;
}

Value UrlOpenStream(Value url) { return NewStaticBytesInputStream(ResourceOf(url).bytes); }
Value UrlPath(Value url) { return NewString(ResourceOf(url).name); }
Value UrlProtocol(Value /*url*/) {
  return NewString(kResourceScheme.substr(0, kResourceScheme.size() - 1));
}
Value UrlToString(Value url) {
  return NewString(std::string(kResourceScheme).append(ResourceOf(url).name));
}

extern const Type kResourcesType;
constinit const Type kResourcesType{.name = "kiln.lang.Resources"};

namespace {

constexpr Slots kUrlSlots{
    .to_string = UrlToString,
    .equals =
        [](Value self, Value other) {
          return other.Is(kUrlType) && &ResourceOf(self) == &ResourceOf(other);
        },
    .hash_code = [](Value self) { return StringHashCode(UrlPath(self)); },
};

constexpr Member kUrlMembers[] = {
    KILN_MEMBER("InputStream openStream()", UrlOpenStream),
    KILN_MEMBER("String getFile()", UrlPath),
    KILN_MEMBER("String getPath()", UrlPath),
    KILN_MEMBER("String getProtocol()", UrlProtocol),
    KILN_MEMBER("String toExternalForm()", UrlToString),
};
constexpr Member kResourcesMembers[] = {KILN_MEMBER("static URL find(String)", ResourceUrl)};
constexpr HostClass kClasses[] = {KILN_CLASS(kUrlType, kUrlMembers),
                                  KILN_CLASS(kResourcesType, kResourcesMembers)};

}  // namespace

constinit const Type kUrlType{
    .name = "java.net.URL", .interfaces = kSerializable, .slots = &kUrlSlots};

KILN_MODULE(Resources, kClasses);

}  // namespace kiln

// What java.net.URI and URL share. A locator uses no network.
#pragma once

#include <string>

#include "runtime/core/type.h"
#include "runtime/java/net/locator_parts.h"

namespace kiln {

extern const Type kUriType, kUrlType;

// A URL with no host, whose path is taken as it is.
Value NewLocalUrl(std::string_view protocol, std::string_view path);

// The path that a `file:` URI or URL names, as a String. Nil for any other value.
Value LocalPathOf(Value locator);

// The URL that a string spells, or nil if it is malformed, as a file's path is.
Value UrlOrNil(Value text);

// Each part is a String as it is written, or nil.
struct Locator : Object {
  Value text;
  Value scheme, authority, user_info, host, path, query, fragment, opaque;
  int port;
  // Of a URL: a vector of a program's own URLStreamHandler and its default port, or nil.
  Value handler;
};

Value NewLocator(const Type& type, const LocatorParts& parts, Value text = kNil);
inline Value LocatorText(Value self) { return self.As<Locator>()->text; }
LocatorParts PartsOfLocator(Value self);
LocatorParts::Part Lowered(LocatorParts::Part part);
uint32_t HashOfPart(const LocatorParts::Part& part);
std::string ServerText(Value user_info, Value host, int64_t port);

Value NewUri(Value text);
Value NewUrl(Value text);
Value UriToUrl(Value self);
Value UrlHandler(Value self);
Value LocatorScheme(Value self);
int64_t LocatorPort(Value self);
Value LocatorRawAuthority(Value self);
Value LocatorRawUserInfo(Value self);
Value LocatorRawPath(Value self);
Value LocatorRawQuery(Value self);
Value LocatorRawFragment(Value self);

}  // namespace kiln

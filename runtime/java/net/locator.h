// What java.net.URI and URL share. A locator keeps only its text, and uses no network.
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

struct Locator : Object {
  Value text;
};

Value NewLocator(const Type& type, std::string_view text);
inline Value LocatorText(Value self) { return self.As<Locator>()->text; }
LocatorParts PartsOfLocator(Value self);
LocatorParts::Part Lowered(LocatorParts::Part part);
uint32_t HashOfPart(const LocatorParts::Part& part);
std::string ServerText(Value user_info, Value host, int64_t port);

Value NewUri(Value text);
Value NewUrl(Value text);
Value LocatorScheme(Value self);
int64_t LocatorPort(Value self);
Value LocatorRawAuthority(Value self);
Value LocatorRawUserInfo(Value self);
Value LocatorRawPath(Value self);
Value LocatorRawQuery(Value self);
Value LocatorRawFragment(Value self);

}  // namespace kiln

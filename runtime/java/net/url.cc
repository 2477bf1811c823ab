// java.net.URL.
#include <algorithm>
#include <string>
#include <utility>

#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/throwable.h"
#include "runtime/java/net/locator.h"
#include "runtime/java/net/resource.h"

namespace kiln {

namespace {

using Part = LocatorParts::Part;

constexpr std::pair<std::string_view, int> kDefaultPorts[] = {
    {"http", 80},   {"https", 443},         {"ftp", 21}, {"file", -1}, {"jar", -1},
    {"mailto", -1}, {kResourceProtocol, -1}};

int DefaultPortOf(const std::string& protocol) {
  for (const auto& [known, port] : kDefaultPorts) {
    if (known == protocol) return port;
  }
  ThrowNew(kMalformedUrlExceptionType, "unknown protocol: %s", protocol.c_str());
}

// What counts in comparing URLs. A host is its name, as on a JVM that cannot resolve it.
struct UrlIdentity {
  Part protocol, host, file, fragment;
  int port;

  bool operator==(const UrlIdentity&) const = default;
};

UrlIdentity IdentityOf(Value url) {
  const LocatorParts parts = PartsOfLocator(url);
  return {parts.scheme, Lowered(parts.host.value_or("")),
          parts.path.value_or("") + (parts.query ? "?" + *parts.query : ""), parts.fragment,
          parts.port < 0 ? DefaultPortOf(*parts.scheme) : parts.port};
}

constexpr Slots kUrlSlots{
    .to_string = LocatorText,
    .equals =
        [](Value self, Value other) {
          return other.Is(kUrlType) && IdentityOf(self) == IdentityOf(other);
        },
    .hash_code = [](Value self) -> int64_t {
      const UrlIdentity url = IdentityOf(self);
      return static_cast<int32_t>(HashOfPart(url.protocol) + HashOfPart(url.host) +
                                  HashOfPart(url.file) + HashOfPart(url.fragment) + url.port);
    }};

Value CheckedUrl(LocatorParts parts) {
  if (!parts.scheme) ThrowNew(kMalformedUrlExceptionType, "no protocol: %s", parts.Text().c_str());
  parts.scheme = Lowered(parts.scheme);
  DefaultPortOf(*parts.scheme);
  if (parts.authority && !LocatorParts::Split("//" + *parts.authority, true).host) {
    ThrowNew(kMalformedUrlExceptionType, "Invalid port in %s", parts.authority->c_str());
  }
  return NewLocator(kUrlType, parts.Text());
}

LocatorParts SplitUrl(Value text) {
  const std::string whole = ToUtf8(text);
  const size_t start = std::min(whole.find_first_not_of(" \t\r\n"), whole.size());
  return LocatorParts::Split(whole.substr(start, whole.find_last_not_of(" \t\r\n") + 1 - start),
                             true);
}

}  // namespace

Value NewLocalUrl(std::string_view protocol, std::string_view path) {
  return NewLocator(kUrlType, std::string(protocol).append(":").append(path));
}

Value NewUrl(Value text) { return CheckedUrl(SplitUrl(text)); }

Value NewUrlWithin(Value base, Value text) {
  if (base.IsNil()) return NewUrl(text);
  const LocatorParts reference = SplitUrl(text);
  return reference.Text().empty() ? base : CheckedUrl(PartsOfLocator(base).Resolve(reference));
}

Value NewUrlAtPort(Value protocol, Value host, int64_t port, Value file) {
  const std::string server = host.IsNil() ? "" : "//" + ServerText(kNil, host, port);
  return NewUrl(NewString(ToUtf8(protocol) + ":" + server + ToUtf8(file)));
}
Value NewUrlAtHost(Value protocol, Value host, Value file) {
  return NewUrlAtPort(protocol, host, -1, file);
}

Value UrlHost(Value self) { return NewString(PartsOfLocator(self).host.value_or("")); }
int64_t UrlDefaultPort(Value self) { return DefaultPortOf(*PartsOfLocator(self).scheme); }
Value UrlToUri(Value self) { return NewUri(LocatorText(self)); }

Value UrlFile(Value self) {
  LocatorParts parts = PartsOfLocator(self);
  parts.authority.reset();
  return NewString(parts.SchemeSpecific());
}

constinit const Type kUrlType = JvmClass({.name = "java.net.URL", .slots = &kUrlSlots});

namespace {

constexpr Member kUrlMembers[] = {
    KILN_MEMBER("new(String)", NewUrl),
    KILN_MEMBER("new(URL, String)", NewUrlWithin),
    KILN_MEMBER("new(String, String, String)", NewUrlAtHost),
    KILN_MEMBER("new(String, String, int, String)", NewUrlAtPort),
    KILN_MEMBER("String getProtocol()", LocatorScheme),
    KILN_MEMBER("String getHost()", UrlHost),
    KILN_MEMBER("int getPort()", LocatorPort),
    KILN_MEMBER("int getDefaultPort()", UrlDefaultPort),
    KILN_MEMBER("String getAuthority()", LocatorRawAuthority),
    KILN_MEMBER("String getUserInfo()", LocatorRawUserInfo),
    KILN_MEMBER("String getPath()", LocatorRawPath),
    KILN_MEMBER("String getQuery()", LocatorRawQuery),
    KILN_MEMBER("String getRef()", LocatorRawFragment),
    KILN_MEMBER("String getFile()", UrlFile),
    KILN_MEMBER("String toExternalForm()", ToString),
    KILN_MEMBER("URI toURI()", UrlToUri),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kUrlType, kUrlMembers),
                                  KILN_CLASS(kMalformedUrlExceptionType)};

}  // namespace

KILN_MODULE(Url, kClasses);

}  // namespace kiln

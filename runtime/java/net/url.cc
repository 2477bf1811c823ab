// java.net.URL.
#include <algorithm>
#include <charconv>
#include <string>
#include <utility>

#include "runtime/core/call.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/host/hierarchy.h"
#include "runtime/core/host/member.h"
#include "runtime/core/text/string.h"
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

// A function from a protocol to what Locator::handler holds, once a program has set a factory.
constinit Value handler_finder;

const int* DefaultPortOf(std::string_view protocol) {
  for (const auto& [known, port] : kDefaultPorts) {
    if (known == protocol) return &port;
  }
  return nullptr;
}

int DefaultPortOf(Value url) {
  const Value handler = UrlHandler(url);
  return handler.IsNil() ? *DefaultPortOf(ToUtf8(LocatorScheme(url)))
                         : static_cast<int>(UnboxLong(Nth(handler, 1)));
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
          parts.port < 0 ? DefaultPortOf(url) : parts.port};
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

[[noreturn]] void Refuse(const std::string& reason) {
  Throw(NewThrowable(kMalformedUrlExceptionType, NewString(reason)));
}

Value FindHandler(const std::string& protocol) {
  return handler_finder.IsNil() || protocol == "file" ? kNil
                                                      : Invoke(handler_finder, NewString(protocol));
}

bool IsBlank(char byte) { return static_cast<unsigned char>(byte) <= ' '; }

std::string_view Trimmed(std::string_view text) {
  while (!text.empty() && IsBlank(text.back())) text.remove_suffix(1);
  while (!text.empty() && IsBlank(text.front())) text.remove_prefix(1);
  return text.size() > 3 && text[3] == ':' && Lowered(std::string(text.substr(0, 3))) == "url"
             ? text.substr(4)
             : text;
}

void SplitAuthority(std::string_view authority, LocatorParts& parts) {
  const size_t at = authority.find('@');
  parts.authority = authority;
  parts.user_info.reset();
  parts.host = "";
  if (at != authority.rfind('@')) return;
  if (at != authority.npos) parts.user_info = authority.substr(0, at);
  const std::string_view server = authority.substr(at + 1);
  const bool is_bracketed = server.starts_with('[');
  const std::string_view host =
      server.substr(0, is_bracketed ? server.find(']') + 1 : server.find(':'));
  const std::string_view after = server.substr(host.size());
  if (is_bracketed && (host.size() < 4 || !(after.empty() || after[0] == ':'))) {
    Refuse("Invalid authority field: " + *parts.authority);
  }
  parts.host = host;
  if (is_bracketed && !IsIpv6Address(host.substr(1, host.size() - 2)))
    Refuse("Invalid host: " + *parts.host);
  parts.port = -1;
  if (after.size() < 2) return;
  const std::string_view digits = after.substr(1);
  const auto [stop, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), parts.port);
  if (error != std::errc() || stop != digits.data() + digits.size()) {
    Refuse("For input string: \"" + std::string(digits) + "\"");
  }
}

// What follows "!/" in the path of a jar: URL is the entry.
size_t EntryStart(const std::string& path) {
  const size_t mark = path.rfind("!/");
  if (mark == path.npos) Refuse("no !/ in spec");
  return mark + 1;
}

std::string PathWithin(const LocatorParts& base, std::string_view reference) {
  const std::string& path = *base.path;
  const size_t root = base.scheme == "jar" && !path.empty() ? EntryStart(path) : 0;
  if (reference.starts_with('/') && root == 0) return std::string(reference);
  if (reference.starts_with('/')) return path.substr(0, root).append(reference);
  if (path.empty()) return std::string(base.authority ? "/" : "").append(reference);
  const std::string joined = path.substr(root, path.rfind('/') + 1 - root).append(reference);
  const bool has_dots = joined.find("/.") != joined.npos || joined.starts_with("./");
  return path.substr(0, root) + (has_dots ? NormalizedPath(joined) : joined);
}

// Puts what the text gives, which has no protocol, in place of what `parts` has from a base.
void Overlay(std::string_view text, LocatorParts& parts) {
  if (Part fragment = CutAt(text, '#'); fragment || !text.empty()) parts.fragment = fragment;
  if (text.empty()) return;
  parts.query = CutAt(text, '?');
  if (text.empty() && !parts.path->empty()) parts.path->erase(parts.path->rfind('/') + 1);
  if (text.starts_with("//") && !text.starts_with("////")) {
    const size_t end = std::min(text.find('/', 2), text.size());
    SplitAuthority(text.substr(2, end - 2), parts);
    if (end > 2) parts.path = "";
    text.remove_prefix(end);
  }
  if (!text.empty()) parts.path = PathWithin(parts, text);
}

Value CheckedUrl(const LocatorParts& parts, Value handler) {
  if (handler.IsNil()) handler = FindHandler(*parts.scheme);
  if (handler.IsNil() && DefaultPortOf(*parts.scheme) == nullptr) {
    Refuse("unknown protocol: " + *parts.scheme);
  }
  if (parts.port < -1) Refuse("Invalid port number :" + std::to_string(parts.port));
  for (const char byte : handler.IsNil() && parts.host ? std::string_view(*parts.host) : "") {
    if (kUserCharacters.Has(byte)) continue;
    if (IsBlank(byte) || std::string_view("/?#@\\\x7f").find(byte) != std::string_view::npos) {
      Refuse(std::string("Illegal character found in host: '") + byte + "'");
    }
  }
  if (handler.IsNil() && parts.scheme == "jar") EntryStart(*parts.path);
  const Value url = NewLocator(kUrlType, parts);
  url.As<Locator>()->handler = handler;
  return url;
}

}  // namespace

Value NewLocalUrl(std::string_view protocol, std::string_view path) {
  return NewLocator(kUrlType,
                    {.scheme = std::string(protocol), .path = std::string(path), .host = ""});
}

Value UrlHandler(Value self) { return self.As<Locator>()->handler; }

Value NewHandledUrl(Value base, Value text, Value handler) {
  if (text.IsNil()) Refuse("The URL is null");
  const std::string whole = ToUtf8(text);
  std::string_view rest = Trimmed(whole);
  LocatorParts parts{.path = "", .host = ""};
  if (const size_t length = SchemeLength(rest); length > 0) {
    parts.scheme = Lowered(std::string(rest.substr(0, length)));
    rest.remove_prefix(length + 1);
  }
  if (!base.IsNil()) {
    const LocatorParts context = PartsOfLocator(base);
    if (handler.IsNil() && (!parts.scheme || parts.scheme == context.scheme))
      handler = UrlHandler(base);
    if (!parts.scheme || (parts.scheme == context.scheme && context.path->starts_with('/')))
      parts = context;
  }
  if (!parts.scheme) Refuse("no protocol: " + whole);
  Overlay(rest, parts);
  return CheckedUrl(parts, handler);
}
Value NewUrlWithin(Value base, Value text) { return NewHandledUrl(base, text, kNil); }
Value NewUrl(Value text) { return NewUrlWithin(kNil, text); }

Value UrlOrNil(Value text) {
  const std::string whole = ToUtf8(text);
  if (SchemeLength(Trimmed(whole)) == 0) return kNil;
  try {
    return NewUrl(text);
  } catch (const Thrown& thrown) {
    if (!thrown.value().Is(kMalformedUrlExceptionType)) throw;
    return kNil;
  }
}

Value NewHandledUrlAtPort(Value protocol, Value host, int64_t port, Value file, Value handler) {
  LocatorParts parts{.scheme = Lowered(ToUtf8(protocol))};
  if (!host.IsNil()) {
    parts.host = ServerText(kNil, host, -1);
    parts.authority = ServerText(kNil, host, port);
    parts.port = static_cast<int>(port);
  }
  const std::string whole = ToUtf8(file);
  std::string_view path = whole;
  parts.fragment = CutAt(path, '#');
  parts.query = CutAt(path, '?');
  parts.path = path;
  return CheckedUrl(parts, handler);
}
Value NewUrlAtPort(Value protocol, Value host, int64_t port, Value file) {
  return NewHandledUrlAtPort(protocol, host, port, file, kNil);
}
Value NewUrlAtHost(Value protocol, Value host, Value file) {
  return NewUrlAtPort(protocol, host, -1, file);
}

// False if there is one already.
bool SetUrlHandlerFinder(Value finder) {
  if (!handler_finder.IsNil()) return false;
  handler_finder = Published(finder);
  return true;
}

bool UrlSameFile(Value self, Value other) {
  UrlIdentity ours = IdentityOf(self);
  const UrlIdentity theirs = IdentityOf(CheckReceiver(other, kUrlType));
  ours.fragment = theirs.fragment;
  return ours == theirs;
}

Value HandlerOfUrl(Value url) { return UrlHandler(CheckReceiver(url, kUrlType)); }
Value UrlHost(Value self) { return self.As<Locator>()->host; }
int64_t UrlDefaultPort(Value self) { return DefaultPortOf(self); }
Value UrlToUri(Value self) { return NewUri(LocatorText(self)); }

Value UrlFile(Value self) {
  const Value query = LocatorRawQuery(self);
  if (query.IsNil()) return LocatorRawPath(self);
  return ConcatenateStrings({{LocatorRawPath(self), NewString("?"), query}});
}

Value NewMalformedUrlException(Value message) {
  return NewThrowable(kMalformedUrlExceptionType, message);
}
Value NewPlainMalformedUrlException() { return NewMalformedUrlException(kNil); }

extern const Type kUrlsType;
constinit const Type kUrlsType{.name = "kiln.lang.Urls"};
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
    KILN_MEMBER("boolean sameFile(URL)", UrlSameFile),
};
constexpr Member kMalformedMembers[] = {KILN_MEMBER("new()", NewPlainMalformedUrlException),
                                        KILN_MEMBER("new(String)", NewMalformedUrlException)};
constexpr Member kUrlsMembers[] = {
    KILN_MEMBER("static URL create(URL, String, Object)", NewHandledUrl),
    KILN_MEMBER("static URL create(String, String, int, String, Object)", NewHandledUrlAtPort),
    KILN_MEMBER("static Object handler(URL)", HandlerOfUrl),
    KILN_MEMBER("static boolean setHandlerFinder(Object)", SetUrlHandlerFinder),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kUrlType, kUrlMembers),
                                  KILN_CLASS(kMalformedUrlExceptionType, kMalformedMembers),
                                  KILN_CLASS(kUrlsType, kUrlsMembers)};

}  // namespace

KILN_MODULE(Url, kClasses);

}  // namespace kiln

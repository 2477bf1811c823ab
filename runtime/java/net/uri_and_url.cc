// The members of URI and URL. A locator keeps only its text.
#include "runtime/java/net/uri_and_url.h"

#include <algorithm>

#include "runtime/core/host/member.h"
#include "runtime/core/memory.h"
#include "runtime/core/text/unicode.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/throwable.h"
#include "runtime/java/io/file.h"
#include "runtime/java/net/locator_parts.h"
#include "runtime/java/net/resource.h"

namespace kiln {
namespace {

using Part = LocatorParts::Part;

struct Locator : Object {
  Value text;
};

constexpr std::pair<std::string_view, int> kDefaultPorts[] = {
    {"http", 80},   {"https", 443},         {"ftp", 21}, {"file", -1}, {"jar", -1},
    {"mailto", -1}, {kResourceProtocol, -1}};

Value NewLocator(const Type& type, std::string_view text) {
  auto* locator = New<Locator>(type);
  locator->text = NewString(text);
  return locator;
}

Value TextOf(Value self) { return self.As<Locator>()->text; }
LocatorParts PartsOf(Value self) {
  return LocatorParts::Split(ToUtf8(TextOf(self)), self.Is(kUrlType));
}
Value Raw(const Part& part) { return part ? NewString(*part) : kNil; }
Value Decoded(const Part& part) { return part ? NewString(PercentDecode(*part)) : kNil; }

Part Lowered(Part part) {
  if (part) std::transform(part->begin(), part->end(), part->begin(), ascii::ToLower);
  return part;
}

int DefaultPortOf(const std::string& protocol) {
  for (const auto& [known, port] : kDefaultPorts) {
    if (known == protocol) return port;
  }
  ThrowNew(kMalformedUrlExceptionType, "unknown protocol: %s", protocol.c_str());
}

// The case of an escape's digits does not count in a URI.
Part WithUpperEscapes(Part part) {
  for (size_t i = 0; part && i < part->size(); ++i) {
    if (!IsPercentEscape(*part, i)) continue;
    for (const size_t digit : {i + 1, i + 2}) (*part)[digit] = ascii::ToUpper((*part)[digit]);
  }
  return part;
}

LocatorParts ComparedPartsOf(Value uri) {
  LocatorParts parts = PartsOf(uri);
  for (Part* part : {&parts.scheme, &parts.host}) *part = Lowered(*part);
  for (Part* part : {&parts.authority, &parts.path, &parts.query, &parts.fragment, &parts.opaque,
                     &parts.user_info}) {
    *part = WithUpperEscapes(*part);
  }
  return parts;
}

// A missing part comes first.
int64_t CompareParts(const Part& a, const Part& b) {
  if (a && b) return CompareStrings(NewString(*a), NewString(*b));
  return int64_t{a.has_value()} - int64_t{b.has_value()};
}

int64_t CompareUris(Value self, Value other) {
  const LocatorParts a = ComparedPartsOf(self);
  const LocatorParts b = ComparedPartsOf(CheckReceiver(other, kUriType));
  const bool name_servers = a.host && b.host;
  for (const int64_t order :
       {CompareParts(a.scheme, b.scheme), CompareParts(a.opaque, b.opaque),
        name_servers ? CompareParts(a.user_info, b.user_info)
                     : CompareParts(a.authority, b.authority),
        name_servers ? CompareParts(a.host, b.host) : 0,
        name_servers ? int64_t{a.port} - b.port : 0, CompareParts(a.path, b.path),
        CompareParts(a.query, b.query), CompareParts(a.fragment, b.fragment)}) {
    if (order != 0) return order;
  }
  return 0;
}

uint32_t HashOf(const Part& part) { return part ? StringHashCode(NewString(*part)) : 0; }

// That of the JVM, where it sets the order of a map.
int64_t UriHashCode(Value self) {
  const LocatorParts parts = ComparedPartsOf(self);
  uint32_t hash = 0;
  const auto add = [&](const Part& part) {
    if (part) hash = hash * 127 + HashOf(part);
  };
  const auto add_letters = [&](const Part& part) {
    for (const char letter : part.value_or("")) hash = hash * 31 + letter;
  };
  add_letters(parts.scheme);
  for (const Part& part : {parts.fragment, parts.opaque, parts.path, parts.query}) add(part);
  add(parts.host ? parts.user_info : parts.authority);
  add_letters(parts.host);
  return static_cast<int32_t>(hash + (parts.host ? 1949U * parts.port : 0));
}

// What counts in comparing URLs. A host is its name, as on a JVM that cannot resolve it.
struct UrlIdentity {
  Part protocol, host, file, fragment;
  int port;

  bool operator==(const UrlIdentity&) const = default;
};

UrlIdentity IdentityOf(Value url) {
  const LocatorParts parts = PartsOf(url);
  return {parts.scheme, Lowered(parts.host.value_or("")),
          parts.path.value_or("") + (parts.query ? "?" + *parts.query : ""), parts.fragment,
          parts.port < 0 ? DefaultPortOf(*parts.scheme) : parts.port};
}

constexpr Slots kUriSlots{
    .to_string = TextOf,
    .equals = [](Value self,
                 Value other) { return other.Is(kUriType) && CompareUris(self, other) == 0; },
    .hash_code = UriHashCode,
    .compare_to = CompareUris};

constexpr Slots kUrlSlots{.to_string = TextOf,
                          .equals =
                              [](Value self, Value other) {
                                return other.Is(kUrlType) && IdentityOf(self) == IdentityOf(other);
                              },
                          .hash_code = [](Value self) -> int64_t {
                            const UrlIdentity url = IdentityOf(self);
                            return static_cast<int32_t>(HashOf(url.protocol) + HashOf(url.host) +
                                                        HashOf(url.file) + HashOf(url.fragment) +
                                                        url.port);
                          }};

Value CheckedUri(std::string_view text) {
  CheckUri(text);
  return NewLocator(kUriType, text);
}

// A part that a constructor was given, with its punctuation, or nothing for nil.
std::string Given(const char* before, Value part, std::string_view allowed,
                  const char* after = "") {
  if (part.IsNil()) return "";
  return before + PercentEncode(ToUtf8(part), allowed, true) + after;
}

std::string ServerText(Value user_info, Value host, int64_t port) {
  const std::string name = ToUtf8(host);
  const bool needs_brackets = name.find(':') != std::string::npos && !name.starts_with('[');
  return Given("", user_info, "_-!.~'()*,;:$&+=", "@") +
         (needs_brackets ? "[" + name + "]" : name) +
         (port == -1 ? "" : ":" + std::to_string(port));
}

Value UriAround(Value scheme, const std::string& specific, Value fragment) {
  return CheckedUri(Given("", scheme, kUriPunctuation, ":") + specific +
                    Given("#", fragment, kUriPunctuation));
}

Value UriWithPath(Value scheme, const std::string& authority, Value path, Value query,
                  Value fragment) {
  const std::string quoted = Given("", path, kPathPunctuation);
  if (!scheme.IsNil() && !quoted.empty() && quoted[0] != '/') {
    ThrowNew(kUriSyntaxExceptionType, "Relative path in absolute URI: %s", quoted.c_str());
  }
  return UriAround(scheme, authority + quoted + Given("?", query, kUriPunctuation), fragment);
}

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

// What both classes have

Value LocatorScheme(Value self) { return Raw(PartsOf(self).scheme); }
int64_t LocatorPort(Value self) { return PartsOf(self).port; }

#define KILN_PART(Name, part)                                            \
  Value LocatorRaw##Name(Value self) { return Raw(PartsOf(self).part); } \
  Value LocatorDecoded##Name(Value self) { return Decoded(PartsOf(self).part); }
KILN_PART(Authority, authority)
KILN_PART(UserInfo, user_info)
KILN_PART(Path, path)
KILN_PART(Query, query)
KILN_PART(Fragment, fragment)
KILN_PART(Specific, SchemeSpecific())
#undef KILN_PART

Value LocalPathOf(Value locator) {
  if (!locator.Is(kUriType) && !locator.Is(kUrlType)) return kNil;
  return Lowered(PartsOf(locator).scheme) == "file" ? LocatorDecodedPath(locator) : kNil;
}

// URI

Value NewUri(Value text) { return CheckedUri(ToUtf8(text)); }

Value UriCreate(Value text) {
  try {
    return NewUri(text);
  } catch (const Thrown& thrown) {
    if (!thrown.value().Is(kUriSyntaxExceptionType)) throw;
    Throw(NewThrowable(kIllegalArgumentExceptionType, ThrowableMessage(thrown.value()),
                       thrown.value()));
  }
}

Value NewUriOfSpecific(Value scheme, Value specific, Value fragment) {
  return UriAround(scheme, Given("", specific, kUriPunctuation), fragment);
}

Value NewUriOfAuthority(Value scheme, Value authority, Value path, Value query, Value fragment) {
  return UriWithPath(scheme, Given("//", authority, kUriPunctuation), path, query, fragment);
}

Value NewUriOfServer(Value scheme, Value user_info, Value host, int64_t port, Value path,
                     Value query, Value fragment) {
  const std::string server = host.IsNil() ? "" : "//" + ServerText(user_info, host, port);
  return UriWithPath(scheme, server, path, query, fragment);
}

Value NewUriOfHost(Value scheme, Value host, Value path, Value fragment) {
  return NewUriOfServer(scheme, kNil, host, -1, path, kNil, fragment);
}

Value UriHost(Value self) { return Raw(PartsOf(self).host); }
bool UriIsAbsolute(Value self) { return PartsOf(self).scheme.has_value(); }
bool UriIsOpaque(Value self) { return PartsOf(self).opaque.has_value(); }

Value UriAsciiText(Value self) {
  return NewString(PercentEncode(ToUtf8(TextOf(self)), std::string(kUriPunctuation) + "%#", false));
}

Value UriNormalize(Value self) {
  LocatorParts parts = PartsOf(self);
  if (parts.opaque || *parts.path == NormalizedPath(*parts.path)) return self;
  parts.path = NormalizedPath(*parts.path);
  return NewLocator(kUriType, parts.Text());
}

Value UriResolve(Value self, Value other) {
  if (UriIsAbsolute(CheckReceiver(other, kUriType))) return other;
  return NewLocator(kUriType, PartsOf(self).Resolve(PartsOf(other)).Text());
}
Value UriResolveText(Value self, Value text) { return UriResolve(self, UriCreate(text)); }

Value UriRelativize(Value self, Value other) {
  const LocatorParts base = PartsOf(UriNormalize(self));
  const LocatorParts full = PartsOf(UriNormalize(CheckReceiver(other, kUriType)));
  if (base.opaque || full.opaque || Lowered(base.scheme) != Lowered(full.scheme) ||
      base.authority != full.authority)
    return other;
  const std::string folder =
      *base.path + (base.path == full.path || base.path->ends_with('/') ? "" : "/");
  if (!full.path->starts_with(folder)) return other;
  const LocatorParts rest{
      .path = full.path->substr(folder.size()), .query = full.query, .fragment = full.fragment};
  return NewLocator(kUriType, rest.Text());
}

Value UriToUrl(Value self) {
  if (!UriIsAbsolute(self)) ThrowNew(kIllegalArgumentExceptionType, "URI is not absolute");
  return CheckedUrl(SplitUrl(TextOf(self)));
}

Value FileToUri(Value file) {
  std::string path = ToUtf8(FileAbsolutePath(file));
  if (!path.ends_with('/') && FileIsDirectory(file)) path += '/';
  return NewLocator(kUriType, "file:" + PercentEncode(path, kPathPunctuation, true));
}

Value NewFileAtLocator(Value locator) {
  const Value path = LocalPathOf(CheckReceiver(locator, kObjectType));
  if (path.IsNil())
    ThrowNew(kIllegalArgumentExceptionType, "Not a file: %s", StrText(locator).c_str());
  return NewFile(path);
}

// URL

Value NewLocalUrl(std::string_view protocol, std::string_view path) {
  return NewLocator(kUrlType, std::string(protocol).append(":").append(path));
}

Value NewUrl(Value text) { return CheckedUrl(SplitUrl(text)); }

Value NewUrlWithin(Value base, Value text) {
  if (base.IsNil()) return NewUrl(text);
  const LocatorParts reference = SplitUrl(text);
  return reference.Text().empty() ? base : CheckedUrl(PartsOf(base).Resolve(reference));
}

Value NewUrlAtPort(Value protocol, Value host, int64_t port, Value file) {
  const std::string server = host.IsNil() ? "" : "//" + ServerText(kNil, host, port);
  return NewUrl(NewString(ToUtf8(protocol) + ":" + server + ToUtf8(file)));
}
Value NewUrlAtHost(Value protocol, Value host, Value file) {
  return NewUrlAtPort(protocol, host, -1, file);
}

Value UrlHost(Value self) { return NewString(PartsOf(self).host.value_or("")); }
int64_t UrlDefaultPort(Value self) { return DefaultPortOf(*PartsOf(self).scheme); }
Value UrlToUri(Value self) { return NewUri(TextOf(self)); }

Value UrlFile(Value self) {
  LocatorParts parts = PartsOf(self);
  parts.authority.reset();
  return NewString(parts.SchemeSpecific());
}

// Forms: application/x-www-form-urlencoded

extern const Type kLocatorsType;
constinit const Type kUriType{
    .name = "java.net.URI", .interfaces = kComparable | kSerializable, .slots = &kUriSlots};
constinit const Type kUrlType{
    .name = "java.net.URL", .interfaces = kSerializable, .slots = &kUrlSlots};
constinit const Type kLocatorsType{.name = "kiln.lang.Locators"};

namespace {

constexpr Member kUriMembers[] = {
    KILN_MEMBER("new(String)", NewUri),
    KILN_MEMBER("new(String, String, String)", NewUriOfSpecific),
    KILN_MEMBER("new(String, String, String, String)", NewUriOfHost),
    KILN_MEMBER("new(String, String, String, String, String)", NewUriOfAuthority),
    KILN_MEMBER("new(String, String, String, int, String, String, String)", NewUriOfServer),
    KILN_MEMBER("static URI create(String)", UriCreate),
    KILN_MEMBER("String getScheme()", LocatorScheme),
    KILN_MEMBER("String getHost()", UriHost),
    KILN_MEMBER("int getPort()", LocatorPort),
    KILN_MEMBER("String getAuthority()", LocatorDecodedAuthority),
    KILN_MEMBER("String getUserInfo()", LocatorDecodedUserInfo),
    KILN_MEMBER("String getPath()", LocatorDecodedPath),
    KILN_MEMBER("String getQuery()", LocatorDecodedQuery),
    KILN_MEMBER("String getFragment()", LocatorDecodedFragment),
    KILN_MEMBER("String getSchemeSpecificPart()", LocatorDecodedSpecific),
    KILN_MEMBER("String getRawAuthority()", LocatorRawAuthority),
    KILN_MEMBER("String getRawUserInfo()", LocatorRawUserInfo),
    KILN_MEMBER("String getRawPath()", LocatorRawPath),
    KILN_MEMBER("String getRawQuery()", LocatorRawQuery),
    KILN_MEMBER("String getRawFragment()", LocatorRawFragment),
    KILN_MEMBER("String getRawSchemeSpecificPart()", LocatorRawSpecific),
    KILN_MEMBER("boolean isAbsolute()", UriIsAbsolute),
    KILN_MEMBER("boolean isOpaque()", UriIsOpaque),
    KILN_MEMBER("URI normalize()", UriNormalize),
    KILN_MEMBER("URI resolve(URI)", UriResolve),
    KILN_MEMBER("URI resolve(String)", UriResolveText),
    KILN_MEMBER("URI relativize(URI)", UriRelativize),
    KILN_MEMBER("String toASCIIString()", UriAsciiText),
    KILN_MEMBER("URL toURL()", UriToUrl),
};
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
constexpr Member kFileMembers[] = {KILN_MEMBER("new(URI)", NewFileAtLocator),
                                   KILN_MEMBER("URI toURI()", FileToUri)};
constexpr Member kLocatorsMembers[] = {KILN_MEMBER("static File file(Object)", NewFileAtLocator)};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kUriType, kUriMembers),   KILN_CLASS(kUrlType, kUrlMembers),
    KILN_CLASS(kFileType, kFileMembers), KILN_CLASS(kLocatorsType, kLocatorsMembers),
    KILN_CLASS(kUriSyntaxExceptionType), KILN_CLASS(kMalformedUrlExceptionType),
};

}  // namespace

KILN_MODULE(Locators, kClasses);

}  // namespace kiln

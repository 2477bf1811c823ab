// What `slurp`, `spit` and clojure.java.io make of a path, a File, a URL, a socket, a stream or an
// array.
#include "runtime/clojure/java/io.h"

#include "runtime/core/call.h"
#include "runtime/core/host/member.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/user_type.h"
#include "runtime/java/io/file.h"
#include "runtime/java/io/file_streams.h"
#include "runtime/java/io/readers.h"
#include "runtime/java/io/writers.h"
#include "runtime/java/net/locator.h"
#include "runtime/java/net/resource.h"
#include "runtime/java/nio/charset/charset.h"

namespace kiln {

void (*load_url_opener)() = nullptr;

namespace {

// The function that opens a URL which is neither a file's nor a resource's. Only a program that may
// read one loads java.net.url-reading, which sets it.
constinit Value url_opener;

// As on the JVM, a string is a URL if it can be, and else a path.
Value UrlNamedBy(Value source) {
  if (IsString(source)) return UrlOrNil(source);
  if (source.Is(kUriType)) return UriToUrl(source);
  return source.Is(kUrlType) ? source : kNil;
}

// Goes by the class's name, since its Type would link all of sockets. Nil for any other value.
Value StreamOfSocket(Value source, Value getter) {
  for (const Type* type = TypeOf(source); type != nullptr; type = type->superclass) {
    if (std::string_view(type->name) == "java.net.Socket") {
      return Invoke(FindOwnMethod(source, getter, 1), source);
    }
  }
  return kNil;
}

// JVM Clojure names the reader or the writer for nil, and the stream under it for the rest.
[[noreturn]] void CannotOpen(Value source, const char* purpose, const char* stream) {
  ThrowNew(kIllegalArgumentExceptionType, "Cannot open <%s> as %s.", PrText(source).c_str(),
           source.IsNil() ? purpose : stream);
}

Value OpenUrl(Value url) {
  if (const Value path = LocalPathOf(url); !path.IsNil()) return NewFileInputStream(NewFile(path));
  if (const Value resource = OpenResource(StrText(url)); !resource.IsNil()) return resource;
  TouchOutsideWorld("opening a URL");
  if (url_opener.IsNil() && load_url_opener != nullptr) load_url_opener();
  if (url_opener.IsNil()) {
    ThrowNew(kLinkageErrorType, "To open %s, this program must require java.net.url-reading",
             StrText(url).c_str());
  }
  return Invoke(url_opener, url);
}

Value UnbufferedInput(Value source, const char* purpose) {
  if (IsInstance(source, kInputStreamType)) return source;
  if (source.Is(kByteArrayType)) return NewByteArrayInputStream(source);
  if (const Value url = UrlNamedBy(source); !url.IsNil()) return OpenUrl(url);
  if (IsString(source)) return NewFileInputStream(NewFile(source));
  if (IsInstance(source, kFileType)) return NewFileInputStream(source);
  const Value stream =
      source.IsNil() ? kNil : StreamOfSocket(source, KILN_KEYWORD("getInputStream"));
  if (stream.IsNil()) CannotOpen(source, purpose, "an InputStream");
  return stream;
}

Value UnbufferedOutput(Value target, bool appends, const char* purpose) {
  if (IsInstance(target, kOutputStreamType)) return target;
  if (const Value url = UrlNamedBy(target); !url.IsNil()) {
    target = LocalPathOf(url);
    if (target.IsNil()) {
      ThrowNew(kIllegalArgumentExceptionType, "Can not write to non-file URL <%s>",
               StrText(url).c_str());
    }
  }
  if (IsString(target)) target = NewFile(target);
  if (IsInstance(target, kFileType)) return NewAppendingFileOutputStream(target, appends);
  const Value stream =
      target.IsNil() ? kNil : StreamOfSocket(target, KILN_KEYWORD("getOutputStream"));
  if (stream.IsNil()) CannotOpen(target, purpose, "an OutputStream");
  return stream;
}

Value CharsetOrDefault(Value encoding) {
  return encoding.IsNil() ? Utf8Charset() : ToCharset(encoding);
}

}  // namespace

void SetUrlOpener(Value opener) { url_opener = Published(opener); }

bool HoldsText(Value value) {
  return IsInstance(value, kReaderType) || IsInstance(value, kWriterType) ||
         value.Is(kCharArrayType);
}

Value OpenInputStream(Value source) {
  if (IsInstance(source, kBufferedInputStreamType)) return source;
  return NewBufferedInputStream(UnbufferedInput(source, "an InputStream"));
}

Value OpenOutputStream(Value target, bool appends) {
  if (IsInstance(target, kBufferedOutputStreamType)) return target;
  return NewBufferedOutputStream(UnbufferedOutput(target, appends, "an OutputStream"));
}

Value OpenReader(Value source, Value encoding) {
  if (IsInstance(source, kBufferedReaderType)) return source;
  if (source.Is(kCharArrayType)) source = NewStringReader(CopyToString(ArrayUnits(source)));
  if (IsInstance(source, kReaderType)) return NewBufferedReader(source);
  const Value charset = CharsetOrDefault(encoding);
  return NewBufferedReader(
      NewDecodingReader(kInputStreamReaderType, UnbufferedInput(source, "a Reader"), charset));
}

Value OpenWriter(Value target, Value encoding, bool appends) {
  if (IsInstance(target, kBufferedWriterType)) return target;
  if (IsInstance(target, kWriterType)) return NewBufferedWriter(target);
  const Value charset = CharsetOrDefault(encoding);
  return NewBufferedWriter(NewEncodingWriter(
      kOutputStreamWriterType, UnbufferedOutput(target, appends, "a Writer"), charset));
}

extern const Type kStreamsType;
constinit const Type kStreamsType{.name = "kiln.lang.Streams"};

namespace {

constexpr Member kStreamsMembers[] = {
    KILN_MEMBER("static void setUrlOpener(Object)", SetUrlOpener),
    KILN_MEMBER("static boolean isText(Object)", HoldsText),
    KILN_MEMBER("static InputStream inputStream(Object)", OpenInputStream),
    KILN_MEMBER("static OutputStream outputStream(Object, boolean)", OpenOutputStream),
    KILN_MEMBER("static Reader reader(Object, Object)", OpenReader),
    KILN_MEMBER("static Writer writer(Object, Object, boolean)", OpenWriter),
};
constexpr Member kUrlMembers[] = {KILN_MEMBER("InputStream openStream()", OpenInputStream)};
constexpr HostClass kClasses[] = {KILN_CLASS(kUrlType, kUrlMembers),
                                  KILN_CLASS(kStreamsType, kStreamsMembers)};

}  // namespace

KILN_MODULE(Opening, kClasses);

}  // namespace kiln

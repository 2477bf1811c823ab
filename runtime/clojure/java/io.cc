// What `slurp`, `spit` and clojure.java.io make of a path, a File, a resource, a stream or an
// array.
#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/io/file.h"
#include "runtime/java/io/file_streams.h"
#include "runtime/java/io/readers.h"
#include "runtime/java/io/writers.h"
#include "runtime/java/net/locator.h"
#include "runtime/java/net/resource.h"
#include "runtime/java/nio/charset/charset.h"

namespace kiln {
namespace {

bool IsPathOrLocator(Value source) {
  return IsString(source) || source.Is(kUrlType) || source.Is(kUriType);
}

// On the JVM a string may also be a URL. Only those of local files can be served.
Value FileNamedBy(Value source, const char* purpose) {
  if (IsInstance(source, kFileType)) return source;
  if (const Value path = LocalPathOf(source); !path.IsNil()) return NewFile(path);
  if (!IsPathOrLocator(source)) {
    ThrowNew(kIllegalArgumentExceptionType, "Cannot open <%s> as %s.", PrText(source).c_str(),
             purpose);
  }
  const std::string text = StrText(source);
  if (!IsString(source) || text.starts_with("http://") || text.starts_with("https://")) {
    ThrowNew(kLinkageErrorType, "Kiln opens only local files, not %s", text.c_str());
  }
  constexpr std::string_view kFileScheme = "file:";
  return NewFile(text.starts_with(kFileScheme) ? NewString(text.substr(kFileScheme.size()))
                                               : source);
}

Value UnbufferedInput(Value source, const char* purpose) {
  if (IsInstance(source, kInputStreamType)) return source;
  if (source.Is(kByteArrayType)) return NewByteArrayInputStream(source);
  const Value resource = IsPathOrLocator(source) ? OpenResource(StrText(source)) : kNil;
  if (!resource.IsNil()) return resource;
  return NewFileInputStream(FileNamedBy(source, purpose));
}

Value UnbufferedOutput(Value target, bool appends, const char* purpose) {
  if (IsInstance(target, kOutputStreamType)) return target;
  return NewAppendingFileOutputStream(FileNamedBy(target, purpose), appends);
}

Value CharsetOrDefault(Value encoding) {
  return encoding.IsNil() ? Utf8Charset() : ToCharset(encoding);
}

}  // namespace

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

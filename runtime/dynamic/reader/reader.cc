// The ways into the reader: source files, `read` and `read-string`, and their EDN twins.
#include "runtime/dynamic/reader/reader.h"

#include "runtime/core/collections/operations.h"
#include "runtime/core/host/member.h"
#include "runtime/core/state/core_vars.h"
#include "runtime/core/state/var_changes.h"
#include "runtime/core/streams/stream.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/text/utf8.h"
#include "runtime/core/throwable.h"
#include "runtime/dynamic/reader/code_reader.h"
#include "runtime/edn/positions.h"
#include "runtime/macros/compiler_exception.h"

namespace kiln {
namespace {

Value ReadCode(Scanner scanner, Value options) {
  if (DerefVar(var_read_eval) == KILN_KEYWORD("unknown")) {
    ThrowNew(kRuntimeExceptionType, "Reading is not allowed while *read-eval* is :unknown");
  }
  const Value at_end = GetOr(options, KILN_KEYWORD("eof"), kAbsent);
  return CodeReader(scanner, options, false, nullptr)
      .ReadOne(at_end == KILN_KEYWORD("eofthrow") ? kAbsent : at_end);
}

Value ReadEdn(Scanner scanner, Value options) {
  return DataReader(scanner, options).ReadOne(GetOr(options, KILN_KEYWORD("eof"), kAbsent));
}

}  // namespace

SourceReader::SourceReader(std::string_view utf8, bool allow_conditionals,
                           FormPositions* positions) {
  const Value mode = allow_conditionals ? KILN_KEYWORD("allow") : kNil;
  reader_ = GcNew<CodeReader>(Scanner::OfSource(utf8),
                              NewArrayMap({{KILN_KEYWORD("read-cond"), mode}}), true, positions);
}

Value SourceReader::Read() {
  try {
    return reader_->ReadTopLevel();
  } catch (const Thrown& thrown) {
    const Value error = thrown.value();
    const Value message = ThrowableMessage(error);
    if (error.Is(kStackOverflowErrorType) && message.IsNil()) {
      throw SyntaxError{reader_->error_position(), "forms are nested too deeply"};
    }
    throw SyntaxError{reader_->error_position(), StrText(message.IsNil() ? error : message)};
  }
}

SourceReader SourceReader::Fork() const {
  SourceReader fork = *this;
  fork.reader_ = GcNew<CodeReader>(*reader_);
  return fork;
}

Position SourceReader::form_position() const { return reader_->form_position(); }

Value ReadString(std::string_view text) {
  return ReadCode(Scanner::OfString(NewString(text)), kNil);
}

void AddDataReaders(Value readers) {
  DefineRoot(var_data_readers, Conj(readers, RootOf(var_data_readers)));
  if (IsThreadBound(var_data_readers)) {
    AssignVar(var_data_readers, Conj(readers, DerefVar(var_data_readers)));
  }
}

Value ReadCodeFromStream(Value options, Value reader) {
  return ReadCode(Scanner::OfStream(reader), options);
}
Value ReadCodeFromString(Value options, Value text) {
  return ReadCode(Scanner::OfString(text), options);
}
Value ReadEdnFromStream(Value options, Value reader) {
  return ReadEdn(Scanner::OfStream(reader), options);
}
Value ReadEdnFromString(Value options, Value text) {
  return ReadEdn(Scanner::OfString(text), options);
}

// The text of a file for `load-file`, decoded as the transpiler would.
Value DecodeSource(Value path, Value bytes) {
  const TextView raw = ArrayUnits(bytes);
  try {
    Scanner scanner = Scanner::OfSource({reinterpret_cast<const char*>(raw.narrow()), raw.size()});
    TextBuilder text;
    while (scanner.Peek() != Scanner::kEnd) text.Append(scanner.Take());
    return text.Finish();
  } catch (const SyntaxError& error) {
    const UsingBindingFrame restore(CurrentBindingFrame());
    PushBindingPairs({{&var_file, path}});
    const Value cause = NewThrowable(kRuntimeExceptionType, NewString(error.message));
    ThrowCompilerFailure({KILN_KEYWORD("read-source"), cause}, error.position, error.message);
  }
}

extern const Type kFormsType;
constinit const Type kFormsType{.name = "kiln.lang.Forms"};

namespace {

constexpr Member kFormsMembers[] = {
    KILN_MEMBER("static Object read(Object, Object)", ReadCodeFromStream),
    KILN_MEMBER("static Object readString(Object, Object)", ReadCodeFromString),
    KILN_MEMBER("static Object readEdn(Object, Object)", ReadEdnFromStream),
    KILN_MEMBER("static Object readEdnString(Object, Object)", ReadEdnFromString),
    KILN_MEMBER("static String decodeSource(Object, byte[])", DecodeSource),
    KILN_MEMBER("static void addDataReaders(Object)", AddDataReaders),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kFormsType, kFormsMembers),
                                  KILN_CLASS(kReaderExceptionType),
                                  KILN_CLASS(kEdnReaderExceptionType)};

}  // namespace

KILN_MODULE(Reader, kClasses);

}  // namespace kiln

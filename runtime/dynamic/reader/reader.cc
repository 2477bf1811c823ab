// The ways into the reader: source files, `read` and `read-string`, and their EDN twins.
#include "runtime/dynamic/reader/reader.h"

#include <utility>

#include "runtime/core/collections/operations.h"
#include "runtime/core/throwable.h"
#include "runtime/core/host/member.h"
#include "runtime/core/streams/stream.h"
#include "runtime/macros/compiler_exception.h"
#include "runtime/core/state/core_vars.h"
#include "runtime/core/state/var_changes.h"
#include "runtime/dynamic/reader/code_reader.h"
#include "runtime/core/text/text_builder.h"
#include "runtime/core/text/utf8.h"

namespace kiln {
namespace {

constinit int64_t next_gensym_id = 1;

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

size_t FormPositions::SlotOf(Value form) const {
  constexpr uint64_t kGoldenRatio = 0x9E37'79B9'7F4A'7C15;
  const size_t mask = entries_.size() - 1;
  size_t slot = (form.bits * kGoldenRatio >> 32) & mask;
  while (!entries_[slot].form.IsNil() && entries_[slot].form != form) slot = (slot + 1) & mask;
  return slot;
}

void FormPositions::Record(Value form, Position position) {
  if (!form.IsObject() || IsKeyword(form)) return;  // these are the same wherever they occur
  if (2 * count_ >= entries_.size()) {
    constexpr size_t kFirstCapacity = 1024;
    GcVector<Entry> old(entries_.empty() ? kFirstCapacity : 4 * entries_.size());
    std::swap(old, entries_);
    for (const Entry& entry : old) {
      if (!entry.form.IsNil()) entries_[SlotOf(entry.form)] = entry;
    }
  }
  Entry& entry = entries_[SlotOf(form)];
  if (entry.form.IsNil()) ++count_;
  entry = {form, position};
}

Position FormPositions::Find(Value form) const {
  return entries_.empty() ? Position() : entries_[SlotOf(form)].position;
}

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

int64_t NextGensymId() { return __atomic_fetch_add(&next_gensym_id, 1, __ATOMIC_RELAXED); }

int64_t ResetGensymIds(int64_t next) {
  return __atomic_exchange_n(&next_gensym_id, next, __ATOMIC_RELAXED);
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

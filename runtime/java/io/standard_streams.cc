// The standard streams as static data, in the JVM's layers: *out* has a buffer, and System/out
// writes at once.
#include "runtime/java/io/standard_streams.h"

#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <string_view>

#include "runtime/core/outside_world.h"
#include "runtime/core/state/core_vars.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/io/file_streams.h"
#include "runtime/java/io/stream_vars.h"
#include "runtime/java/io/writers.h"

namespace kiln {
namespace {

constinit bool is_discarding = false;
// The errno of a failed write. It is kept because a program may swallow the exception.
constinit int output_error = 0;

constinit bool is_salvaging = false;

// Returns `error`, an errno or 0.
int NoteError(int error) {
  if (error != 0) __atomic_store_n(&output_error, error, __ATOMIC_RELAXED);
  if (error == EPIPE && on_closed_pipe != nullptr) on_closed_pipe();
  return error;
}

void FlushOutputOfC() {
  if (fflush(stdout) != 0) NoteError(errno);
}

void WriteStandard(Stream& stream, TextView bytes) {
  if (__atomic_load_n(&is_discarding, __ATOMIC_RELAXED)) return;
  while (__atomic_load_n(&is_salvaging, __ATOMIC_SEQ_CST)) pause();
  FlushOutputOfC();  // It was printed first.
  const int descriptor = static_cast<FileStream&>(stream).descriptor;
  if (const int error = NoteError(WriteDescriptor(descriptor, bytes))) ThrowIoError(error);
}

// It takes no lock and allocates nothing.
void Salvage(const BufferedOutput& writer, int descriptor) {
  const size_t size = __atomic_load_n(&writer.size, __ATOMIC_SEQ_CST);
  char bytes[3 * kStreamBufferSize];
  const size_t count = EncodeUtf8({writer.buffer, size, true}, bytes);
  NoteError(WriteDescriptor(descriptor, std::string_view(bytes, count)));
}

// Returns whether all was written.
bool ReportLostOutput() {
  const int error = __atomic_load_n(&output_error, __ATOMIC_RELAXED);
  static constinit bool has_reported = false;
  if (error != 0 && !HasMetClosedPipe() &&
      !__atomic_exchange_n(&has_reported, true, __ATOMIC_RELAXED)) {
    for (const std::string_view part : {"Output was lost: ", ErrorText(error), "\n"}) {
      WriteDescriptor(STDERR_FILENO, part);
    }
  }
  return error == 0;
}

// Closing one of these leaves its descriptor open, so that no file ever takes the number.
constexpr StreamOperations kInputOperations{.read = ReadDescriptor,
                                            .available = AvailableInDescriptor};
constexpr StreamOperations kOutputOperations{.write = WriteStandard};

constexpr Stream ByteStream(const Type& type, const StreamOperations& operations,
                            const Object* inner = nullptr) {
  return {{{&type}}, &operations, inner, false};
}
constexpr Stream TextStream(const Type& type, const StreamOperations& operations,
                            const Object* inner) {
  return {{{&type}}, &operations, inner, true};
}

constinit FileStream input{ByteStream(kFileInputStreamType, kInputOperations), STDIN_FILENO};
constinit BufferedInput system_in{
    ByteStream(kBufferedInputStreamType, kBufferedInputOperations, &input)};
constinit Decoder input_decoder{
    {TextStream(kInputStreamReaderType, kDecoderOperations, &system_in)}};
constinit BufferedInput input_lines{
    TextStream(kBufferedReaderType, kBufferedInputOperations, &input_decoder)};

constinit FileStream output{ByteStream(kFileOutputStreamType, kOutputOperations), STDOUT_FILENO};
constinit PrintOutput system_out{ByteStream(kPrintStreamType, kPrintOperations, &output)};

constinit FileStream errors{ByteStream(kFileOutputStreamType, kOutputOperations), STDERR_FILENO};
constinit PrintOutput system_err{ByteStream(kPrintStreamType, kPrintOperations, &errors)};
constinit BufferedOutput error_encoder{
    TextStream(kOutputStreamWriterType, kEncoderOperations, &system_err)};

// System/in, out and err. As on the JVM, replacing one leaves *in*, *out* and *err* as they are.
constinit Value current_in = &system_in;
constinit Value current_out = &system_out;
constinit Value current_err = &system_err;

void Redirect(Value& current, Value stream) {
  TouchOutsideWorld("replacing a standard stream");
  StoreShared(current, stream);
}

void FlushQuietly(Value stream) {
  try {
    StreamFlush(stream);
  } catch (const Thrown&) {  // NOLINT(bugprone-empty-catch): output_error has the cause
  }
}

}  // namespace

constinit PushbackInput standard_reader{
    TextStream(kLineNumberingPushbackReaderType, kLineNumberingOperations, &input_lines)};
// It bypasses System/out, so that a program learns of a closed pipe and does not print for ever.
constinit BufferedOutput standard_writer{
    TextStream(kOutputStreamWriterType, kEncoderOperations, &output)};
constinit PrintOutput standard_error_writer{
    TextStream(kPrintWriterType, kPrintOperations, &error_encoder), true};

#define KILN_CORE_VAR KILN_DEFINE_CORE_VAR
#include "runtime/java/io/stream_vars.def"
#undef KILN_CORE_VAR

constinit void (*on_closed_pipe)() = nullptr;

bool HasMetClosedPipe() {
  return on_closed_pipe != nullptr && __atomic_load_n(&output_error, __ATOMIC_RELAXED) == EPIPE;
}

bool FlushStandardStreams() {
  FlushQuietly(&standard_writer);
  FlushQuietly(&standard_error_writer);
  FlushOutputOfC();
  return ReportLostOutput();
}

bool SalvageStandardStreams() {
  if (!__atomic_exchange_n(&is_salvaging, true, __ATOMIC_SEQ_CST)) {
    Salvage(standard_writer, STDOUT_FILENO);
    Salvage(error_encoder, STDERR_FILENO);
  }
  return ReportLostOutput();
}

bool DiscardStandardOutput(bool discard) {
  FlushQuietly(&standard_writer);
  FlushQuietly(&standard_error_writer);
  return __atomic_exchange_n(&is_discarding, discard, __ATOMIC_RELAXED);
}

Value SystemIn() { return LoadShared(current_in); }
Value SystemOut() { return LoadShared(current_out); }
Value SystemErr() { return LoadShared(current_err); }
void SystemSetIn(Value stream) { Redirect(current_in, stream); }
void SystemSetOut(Value stream) { Redirect(current_out, stream); }
void SystemSetErr(Value stream) { Redirect(current_err, stream); }

}  // namespace kiln

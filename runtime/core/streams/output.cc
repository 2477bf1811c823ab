// The output that the printer needs.
#include "runtime/core/streams/output.h"

#include "runtime/core/host/hierarchy.h"
#include "runtime/core/own_method.h"
#include "runtime/core/text/string_builder.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

constinit const StreamOperations kMemoryOperations{.write =
                                                       [](Stream& stream, TextView units) {
                                                         auto& self =
                                                             static_cast<MemoryOutput&>(stream);
                                                         if (self.buffer.IsNil())
                                                           return self.units.AppendText(units);
                                                         AppendToBuilder(self.buffer, units);
                                                       },
                                                   .ignores_close = true};

void WriteText(Value stream, TextView text) {
  if (stream.As<Stream>()->is_text) return WriteUnits(stream, text);
  WriteUnits(stream, std::string_view(ToUtf8(CopyToString(text))));
}

namespace {

[[gnu::noinline]] void WriteUnitSlowly(Value stream, int64_t unit) {
  const auto wide = static_cast<char16_t>(unit);
  const auto narrow = static_cast<uint8_t>(unit);
  WriteUnits(stream,
             stream.As<Stream>()->is_text ? TextView(&wide, 1, true) : TextView(&narrow, 1, false),
             WriteForm::kUnit);
}

}  // namespace

void StreamWriteUnit(Value self, int64_t unit) {
  Stream& stream = *self.As<Stream>();
  if (stream.operations != &kMemoryOperations || IsSubclassInstance(self) ||
      !AppendQuickly(stream, stream.is_text ? unit : static_cast<uint8_t>(unit))) {
    WriteUnitSlowly(self, unit);
  }
}

void StreamPrint(Value stream, Value value) {
  if (IsString(value)) return WriteText(stream, ViewOf(value));
  if (value.IsChar() && stream.As<Stream>()->is_text)
    return StreamWriteUnit(stream, value.AsChar());
  TextBuilder text;
  text.AppendValue(value);
  WriteText(stream, text.view());
}

Value NewStringWriter() { return NewStream<MemoryOutput>(kStringWriterType, kMemoryOperations); }

Value MemoryOutputText(Value self) {
  const OpenStream open(self);
  const auto* output = self.As<MemoryOutput>();
  return output->buffer.IsNil() ? output->units.Finish() : ToString(output->buffer);
}

namespace {

constexpr Slots kStringWriterSlots{.to_string = MemoryOutputText};

}  // namespace

constinit const Type kStringWriterType =
    JvmClass({.name = "java.io.StringWriter", .is_extensible = true, .slots = &kStringWriterSlots});

}  // namespace kiln

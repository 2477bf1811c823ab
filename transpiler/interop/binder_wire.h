// How a Binder's questions and answers travel between the transpiler and the binder's process.
#pragma once

#include <cstdio>
#include <type_traits>

#include "transpiler/interop/binder.h"

namespace kiln::cpp {

struct Question {
  bool is_declaration = false;
  std::string parameters;
  std::string code;
};

// One direction of a connection. Both ends run on one machine, so numbers go as they are.
class Wire {
 public:
  enum class Direction : uint8_t { kSend, kReceive };

  Wire(FILE* stream, Direction direction) : stream_(stream), direction_(direction) {}

  // Sends or fills in a whole message. False if the other end has gone.
  template <typename Message>
  bool Transfer(Message& message) {
    Carry(message);
    return is_sound_ && (direction_ == Direction::kReceive || std::fflush(stream_) == 0);
  }

 private:
  void CarryBytes(void* bytes, size_t count) {
    is_sound_ = is_sound_ &&
                count == (direction_ == Direction::kSend ? std::fwrite(bytes, 1, count, stream_)
                                                         : std::fread(bytes, 1, count, stream_));
  }

  template <typename Sequence>
  void CarrySize(Sequence& sequence) {
    size_t size = sequence.size();
    Carry(size);
    if (is_sound_) sequence.resize(size);
  }

  template <typename... Fields>
  void CarryEach(Fields&... fields) {
    (Carry(fields), ...);
  }

  template <typename Scalar>
    requires std::is_scalar_v<Scalar>
  void Carry(Scalar& scalar) {
    CarryBytes(&scalar, sizeof scalar);
  }
  void Carry(std::string& text) {
    CarrySize(text);
    CarryBytes(text.data(), text.size());
  }
  void Carry(Question& it) { CarryEach(it.is_declaration, it.parameters, it.code); }
  void Carry(Complaint& it) { CarryEach(it.message, it.notes); }
  void Carry(CppType& it) {
    CarryEach(it.sort, it.spelling, it.display, it.size, it.alignment, it.is_unsigned, it.is_text,
              it.is_handle, it.is_view);
  }
  void Carry(Examination& it) {
    CarryEach(it.complaint, it.type, it.category, it.is_const, it.is_volatile, it.is_fleeting);
    CarrySize(it.conversions);
    for (Conversion& one : it.conversions) CarryEach(one.parameter, one.target, one.reference);
  }

  FILE* stream_;
  Direction direction_;
  bool is_sound_ = true;
};

}  // namespace kiln::cpp

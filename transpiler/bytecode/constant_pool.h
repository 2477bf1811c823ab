// The two things that every part of a class file is read with. Both throw BadClassFile.
#pragma once

#include <initializer_list>

#include "transpiler/bytecode/class_file.h"

namespace kiln::bytecode {

class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : bytes_(bytes) {}

  std::string_view Take(size_t count) {
    if (count > bytes_.size() - position_) Damaged("it ends too soon");
    position_ += count;
    return bytes_.substr(position_ - count, count);
  }
  uint64_t Unsigned(size_t width) {
    uint64_t number = 0;
    for (const unsigned char byte : Take(width)) number = number << 8 | byte;
    return number;
  }
  uint8_t U1() { return Unsigned(1); }
  uint16_t U2() { return Unsigned(2); }
  uint32_t U4() { return Unsigned(4); }

  size_t position() const { return position_; }
  bool is_done() const { return position_ == bytes_.size(); }

 private:
  std::string_view bytes_;
  size_t position_ = 0;
};

class ConstantPool {
 public:
  explicit ConstantPool(ByteReader& reader);

  // The entry must have one of these tags.
  ConstantPointer At(size_t index, std::initializer_list<Constant::Tag> tags);
  // One that `ldc` or a bootstrap may take.
  ConstantPointer Loadable(size_t index);
  std::string Text(size_t index);
  std::u16string WideText(size_t index);
  // Text in which each slash of a class's name has become a dot.
  std::string Dotted(size_t index);
  std::string ClassName(size_t index) { return At(index, {Constant::Tag::kClass})->owner; }
  void ReadNameAndType(size_t index, bool is_method, Constant& constant);

 private:
  struct Entry {
    Constant::Tag tag = Constant::Tag::kNull;
    std::string_view bytes = {};
    ConstantPointer resolved = {};
  };

  Entry& Find(size_t index, std::initializer_list<Constant::Tag> tags);
  Constant Resolve(const Entry& entry);

  std::vector<Entry> entries_;
  size_t copied_bytes_ = 0;
};

// Reads the attribute Code into `method`.
void DecodeCode(std::string_view attribute, ConstantPool& pool, Method& method);

// Calls `visit` with the name and the content of each attribute in a list.
void ForEachAttribute(ByteReader& reader, ConstantPool& pool, auto visit) {
  for (size_t count = reader.U2(); count > 0; --count) {
    const std::string name = pool.Text(reader.U2());
    visit(name, reader.Take(reader.U4()));
  }
}

}  // namespace kiln::bytecode

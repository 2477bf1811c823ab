#include "transpiler/bytecode/constant_pool.h"

#include <algorithm>
#include <bit>

#include "transpiler/bytecode/descriptors.h"

namespace kiln::bytecode {
namespace {

using enum Constant::Tag;

// Many entries may share one long text, and each gets a copy.
constexpr size_t kMostCopiedBytes = size_t{64} << 20;
constexpr int kLastFieldHandle = 4;
constexpr int kLastHandle = 9;

size_t SizeOfEntry(Constant::Tag tag, ByteReader& reader) {
  switch (tag) {
    case kText: return reader.U2();
    case kClass:
    case kString:
    case kMethodType:
    case kModule:
    case kPackage: return 2;
    case kMethodHandle: return 3;
    case kInt:
    case kFloat:
    case kField:
    case kMethod:
    case kInterfaceMethod:
    case kNameAndType:
    case kDynamic:
    case kCallSite: return 4;
    case kLong:
    case kDouble: return 8;
    case kNull: break;
  }
  Damaged("its constant pool has an entry of an unknown kind");
}

// The JVM's UTF-8 writes each UTF-16 unit by itself, and has no zero byte.
std::u16string DecodeText(std::string_view bytes) {
  std::u16string text;
  for (ByteReader reader(bytes); !reader.is_done();) {
    unsigned unit = reader.U1();
    const int length = std::countl_one(static_cast<uint8_t>(unit));
    if (unit == 0 || length == 1 || length > 3) Damaged("a text is not in UTF-8");
    unit &= 0x7FU >> length;
    for (int i = 1; i < length; ++i) {
      const unsigned next = reader.U1();
      if (next >> 6 != 2) Damaged("a text is not in UTF-8");
      unit = unit << 6 | (next & 0x3F);
    }
    text += static_cast<char16_t>(unit);
  }
  return text;
}

}  // namespace

ConstantPool::ConstantPool(ByteReader& reader) : entries_(reader.U2()) {
  for (size_t i = 1; i < entries_.size(); ++i) {
    const auto tag = static_cast<Constant::Tag>(reader.U1());
    entries_[i] = {tag, reader.Take(SizeOfEntry(tag, reader))};
    if (tag == kText) DecodeText(entries_[i].bytes);
    if (tag == kLong || tag == kDouble) ++i;
  }
}

ConstantPool::Entry& ConstantPool::Find(size_t index, std::initializer_list<Constant::Tag> tags) {
  if (index >= entries_.size() || std::ranges::count(tags, entries_[index].tag) == 0) {
    Damaged("it refers to a constant that is missing, or of the wrong kind");
  }
  return entries_[index];
}

std::string ConstantPool::Text(size_t index) {
  const std::string_view text = Find(index, {kText}).bytes;
  copied_bytes_ += text.size();
  if (copied_bytes_ > kMostCopiedBytes) throw BadClassFile{"has too much text"};
  return std::string(text);
}

std::u16string ConstantPool::WideText(size_t index) { return DecodeText(Text(index)); }

std::string ConstantPool::Dotted(size_t index) {
  std::string text = Text(index);
  std::ranges::replace(text, '/', '.');
  return text;
}

ConstantPointer ConstantPool::At(size_t index, std::initializer_list<Constant::Tag> tags) {
  Entry& entry = Find(index, tags);
  if (entry.resolved == nullptr) entry.resolved = std::make_shared<Constant>(Resolve(entry));
  return entry.resolved;
}

ConstantPointer ConstantPool::Loadable(size_t index) {
  return At(index,
            {kInt, kFloat, kLong, kDouble, kClass, kString, kMethodHandle, kMethodType, kDynamic});
}

void ConstantPool::ReadNameAndType(size_t index, bool is_method, Constant& constant) {
  ByteReader reader(Find(index, {kNameAndType}).bytes);
  constant.name = Text(reader.U2());
  constant.descriptor = Dotted(reader.U2());
  if (constant.name.empty()) Damaged("a member has no name");
  if (is_method) {
    ParseMethodType(constant.descriptor);
  } else {
    CheckFieldDescriptor(constant.descriptor);
  }
}

// No kind of entry leads back to itself, so this ends.
Constant ConstantPool::Resolve(const Entry& entry) {
  Constant constant{entry.tag};
  ByteReader reader(entry.bytes);
  switch (entry.tag) {
    case kInt: constant.integer = static_cast<int32_t>(reader.U4()); break;
    case kLong: constant.integer = static_cast<int64_t>(reader.Unsigned(8)); break;
    case kFloat: constant.real = std::bit_cast<float>(reader.U4()); break;
    case kDouble: constant.real = std::bit_cast<double>(reader.Unsigned(8)); break;
    case kString: constant.text = DecodeText(Text(reader.U2())); break;
    case kClass: CheckClassName(constant.owner = Dotted(reader.U2())); break;
    case kMethodType: ParseMethodType(constant.descriptor = Dotted(reader.U2())); break;
    case kField:
    case kMethod:
    case kInterfaceMethod:
      constant.owner = ClassName(reader.U2());
      ReadNameAndType(reader.U2(), entry.tag != kField, constant);
      break;
    case kMethodHandle: {
      const int kind = reader.U1();
      if (kind == 0 || kind > kLastHandle) Damaged("a method handle is of an unknown kind");
      const size_t index = reader.U2();
      constant = *(kind <= kLastFieldHandle ? At(index, {kField})
                                            : At(index, {kMethod, kInterfaceMethod}));
      copied_bytes_ += constant.owner.size() + constant.name.size() + constant.descriptor.size();
      constant.tag = kMethodHandle;
      constant.integer = kind;
      break;
    }
    case kDynamic:
    case kCallSite:
      constant.integer = reader.U2();
      ReadNameAndType(reader.U2(), entry.tag == kCallSite, constant);
      break;
    default: break;
  }
  return constant;
}

}  // namespace kiln::bytecode

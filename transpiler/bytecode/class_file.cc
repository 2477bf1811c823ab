// Reading a class file, but for its constant pool and its code.
#include "transpiler/bytecode/class_file.h"

#include <set>

#include "transpiler/bytecode/constant_pool.h"
#include "transpiler/bytecode/descriptors.h"
#include "transpiler/bytecode/details.h"

namespace kiln::bytecode {
namespace {

using Tag = Constant::Tag;

constexpr uint32_t kMagic = 0xCAFEBABE;
constexpr int kVersionOfJava0 = 44;

void CheckVersion(ByteReader& reader) {
  if (reader.U4() != kMagic) Damaged("it does not begin as a class file does");
  reader.U2();
  const int java = reader.U2() - kVersionOfJava0;
  if (java < 1) Damaged("its version is older than any Java's");
  if (java > kLatestJava) {
    throw BadClassFile{"is for Java " + std::to_string(java) +
                       ", and Kiln reads those up to Java " + std::to_string(kLatestJava)};
  }
}

// Reads what a field and a method begin with. `seen` has the earlier ones.
void ReadHead(ByteReader& reader, ConstantPool& pool, auto& member, std::set<std::string>& seen) {
  member.access = reader.U2();
  member.name = pool.Text(reader.U2());
  member.descriptor = pool.Dotted(reader.U2());
  if (member.name.empty() || member.name.find_first_of(".;[/") != std::string::npos) {
    Damaged("the name of a member is malformed");
  }
  if (!seen.insert(member.name + ";" + member.descriptor).second) {
    Damaged("it declares " + member.name + " twice");
  }
}

Tag TagOfValue(const std::string& descriptor) {
  switch (KindOf(descriptor)) {
    case 'I': return Tag::kInt;
    case 'J': return Tag::kLong;
    case 'F': return Tag::kFloat;
    case 'D': return Tag::kDouble;
    default: return Tag::kString;
  }
}

Field ReadField(ByteReader& reader, ConstantPool& pool, ClassFile& file,
                std::set<std::string>& seen) {
  Field field;
  ReadHead(reader, pool, field, seen);
  CheckFieldDescriptor(field.descriptor);
  ForEachAttribute(reader, pool, [&](const std::string& name, std::string_view content) {
    ReadDetail(name, content, pool, field, file);
    if (name != "ConstantValue" || !field.Has(kStatic)) return;
    field.value = pool.At(ByteReader(content).U2(), {TagOfValue(field.descriptor)});
  });
  return field;
}

Method ReadMethod(ByteReader& reader, ConstantPool& pool, ClassFile& file,
                  std::set<std::string>& seen) {
  Method method;
  ReadHead(reader, pool, method, seen);
  const MethodType type = ParseMethodType(method.descriptor);
  ForEachAttribute(reader, pool, [&](const std::string& name, std::string_view content) {
    ReadDetail(name, content, pool, method, file);
    if (name != "Code") return;
    if (!method.code.empty()) Damaged("the method " + method.name + " has two bodies");
    DecodeCode(content, pool, method);
  });
  if (method.name == kClassInitializerName) method.access = kStatic | kPrivate;
  if (method.code.empty() != method.Has(kAbstract | kNative)) {
    Damaged("the method " + method.name + (method.code.empty() ? " lacks" : " must not have") +
            " a body");
  }
  const bool is_sound = method.name == kConstructorName
                            ? type.result == "V" && !method.Has(kStatic | kAbstract | kNative)
                        : method.name == kClassInitializerName
                            ? method.descriptor == "()V"
                            : method.name.find_first_of("<>") == std::string::npos;
  if (!is_sound) Damaged("the method " + method.name + " is declared wrongly");
  return method;
}

void ReadBootstraps(ByteReader reader, ConstantPool& pool, ClassFile& file) {
  for (size_t count = reader.U2(); count > 0; --count) {
    Bootstrap& bootstrap = file.bootstraps.emplace_back();
    bootstrap.method = pool.At(reader.U2(), {Tag::kMethodHandle});
    for (size_t arguments = reader.U2(); arguments > 0; --arguments) {
      bootstrap.arguments.push_back(pool.Loadable(reader.U2()));
    }
  }
}

void ReadNesting(ByteReader reader, ConstantPool& pool, ClassFile& file) {
  for (size_t count = reader.U2(); count > 0; --count) {
    const bool is_own = pool.ClassName(reader.U2()) == file.name;
    reader.U2();
    const size_t name = reader.U2();
    const uint16_t access = reader.U2();
    if (is_own) file.as_nested = {access, name != 0 ? pool.Text(name) : ""};
  }
}

std::string ReadClassName(ByteReader& reader, ConstantPool& pool) {
  std::string name = pool.ClassName(reader.U2());
  if (name.starts_with('[')) Damaged("an array stands for a class");
  return name;
}

}  // namespace

ClassFile ParseClassFile(std::string_view bytes) {
  ByteReader reader(bytes);
  CheckVersion(reader);
  ConstantPool pool(reader);
  ClassFile file;
  file.access = reader.U2();
  file.name = ReadClassName(reader, pool);
  file.superclass = ReadClassName(reader, pool);
  for (size_t count = reader.U2(); count > 0; --count) {
    file.interfaces.push_back(ReadClassName(reader, pool));
  }
  std::set<std::string> seen;
  for (size_t count = reader.U2(); count > 0; --count) {
    file.fields.push_back(ReadField(reader, pool, file, seen));
    if (file.Has(kInterface) && !file.fields.back().Has(kStatic)) {
      Damaged("an interface has a field that is not static");
    }
  }
  for (size_t count = reader.U2(); count > 0; --count) {
    file.methods.push_back(ReadMethod(reader, pool, file, seen));
    if (file.Has(kInterface) && file.methods.back().name == kConstructorName) {
      Damaged("an interface has a constructor");
    }
  }
  ForEachAttribute(reader, pool, [&](const std::string& name, std::string_view content) {
    ReadDetail(name, content, pool, file, file);
    if (name == "SourceFile") file.source_file = pool.Text(ByteReader(content).U2());
    if (name == "InnerClasses") ReadNesting(ByteReader(content), pool, file);
    if (name == "BootstrapMethods") ReadBootstraps(ByteReader(content), pool, file);
  });
  if (!reader.is_done()) Damaged("it has bytes after its end");
  if (file.Has(kInterface) && file.superclass != kObjectClass) {
    Damaged("an interface has a superclass");
  }
  return file;
}

}  // namespace kiln::bytecode

// Fields, arrays, new objects and tests of classes.
#include <algorithm>

#include "runtime/core/collections/array.h"
#include "runtime/core/host/missing.h"
#include "runtime/core/subclass.h"
#include "runtime/dynamic/clojure_members.h"
#include "transpiler/bytecode/translator.h"

namespace kiln::bytecode {
namespace {

using ast::Kind;
using ast::Node;

// A primitive field holds a box of exactly its type, so a small one needs no test.
const char* UnboxingOf(const std::string& descriptor) {
  switch (descriptor[0]) {
    case 'I': return "IntInBox";
    case 'S': return "ShortInBox";
    case 'B': return "ByteInBox";
    case 'C': return "CharInBox";
    case 'F': return "FloatInBox";
    default: return nullptr;
  }
}

std::string Capitalized(std::string name) {
  name[0] += 'A' - 'a';
  return name;
}

}  // namespace

Node* Translator::ReadReceiver(Operand operand, const Type& type) {
  ProvePresent(operand, type);
  return Read(operand);
}

// A class of the JDK that Kiln lacks is a stand-in, whose members the analyzer refuses.
Node* Translator::RefuseIfMissing(const Type& type) {
  if (type.kind != TypeKind::kUnsupported || JvmMayHaveClass(type.name)) return nullptr;
  const UnsupportedUse* refusal = owner_.class_path->FindRefusal(type.name);
  return host_.Fail(
      kNoClassDefFoundErrorType, type.name,
      refusal != nullptr ? refusal->reason : "no jar has the class " + std::string(type.name));
}

Node* Translator::FailToLink(const Type& error, const Constant& member,
                             const std::string& problem) {
  const std::string subject = member.owner + "/" + member.name;
  return host_.Fail(error, subject, problem + " " + subject);
}

Operand Translator::StaticsOf(const JavaClass& holder) {
  for (const auto& [known, local] : frame_.statics) {
    if (known == &holder) return {'L', local};
  }
  auto* cell = Make<ast::VarRef>(Kind::kVarRef);
  cell->var = holder.statics;
  const Operand held = Bind(cell, 'L');
  auto* choice = Make<ast::If>(Kind::kIf);
  choice->test = Primitive("AreStaticFields", {Read(held)});
  choice->then = Read(held);
  choice->otherwise = CallDirectly(*holder.start, {});
  const Operand statics = Bind(choice, 'L');
  frame_.statics.emplace_back(&holder, statics.local);
  return statics;
}

void Translator::Initialize(const JavaClass& holder) {
  if (holder.has_visible_start) StaticsOf(holder);
}

// Stores `value`, or if that is null, pushes the field.
void Translator::Access(Node* fields, const Place& place, const Constant& member, Operand* value) {
  const std::string& descriptor = member.descriptor;
  Node* index = Literal(Fixnum(static_cast<int64_t>(place.index)));
  // Generated code gives a static field its first box.
  if (descriptor == "I" && !place.is_volatile && !method_.is_generated) {
    return value != nullptr
               ? PushResult(Primitive("SetIntField", {fields, index, ReadWidened(*value)}), "V")
               : PushResult(Primitive("IntField", {fields, index}), descriptor);
  }
  auto* node = Make<ast::Field>(value != nullptr ? Kind::kSetField : Kind::kGetField);
  node->instance = fields;
  node->index = place.index;
  node->name = InternKeyword(kNil, NewString(member.name));
  node->is_volatile = place.is_volatile;
  if (value != nullptr) {
    if (place.is_trusted) Prove(*value, TrustedClassOf(descriptor));
    node->value =
        IsReference(descriptor) ? Read(*value) : ReadAs(*value, TypeOfDescriptor(descriptor));
    const bool is_immediate =
        IsReference(descriptor) ? value->proof.type == &kNilType : descriptor != "J";
    Bind(is_immediate && !place.is_volatile
             ? Primitive("SetImmediateField", {fields, index, node->value})
             : node,
         'V');
    return;
  }
  if (descriptor == "J" || descriptor == "D") node->type = &TypeOfDescriptor(descriptor);
  const char* unboxing = UnboxingOf(descriptor);
  PushResult(unboxing != nullptr ? Primitive(unboxing, {node}) : node, descriptor,
             place.is_trusted);
}

Node* Translator::AccessStatic(const Constant& member, bool stores) {
  Operand value = stores ? Pop(KindOf(member.descriptor)) : Operand{};
  const Type& named = TypeNamed(member.owner);
  if (Node* refusal = RefuseIfMissing(named)) return refusal;
  const JavaClass* start = FindJavaClass(named);
  const JavaField* field =
      start != nullptr ? ResolveField(*start, member.name, member.descriptor) : nullptr;
  if (field == nullptr) {
    if (stores) return FailToLink(kNoSuchFieldErrorType, member, "Kiln cannot set the field");
    PushResult(host_.CallStatic(named, member.name, {}), member.descriptor);
    return nullptr;
  }
  const Field& declared = *field->declared;
  if (!declared.Has(kStatic)) {
    return FailToLink(kIncompatibleClassChangeErrorType, member, "there is no static field");
  }
  Access(Read(StaticsOf(*field->owner)),
         {nullptr, field->index, declared.Has(kVolatile), IsTrusted(declared)}, member,
         stores ? &value : nullptr);
  return nullptr;
}

// A field that Clojure code has declared, whose name is private outside its class.
Translator::Place Translator::FindOutsideField(const Type& type, const Constant& member) {
  const TypeFacts* facts = FactsOfType(&type);
  for (size_t i = facts != nullptr ? facts->fields.size() : 0; i-- > 0;) {
    const FieldFacts& field = facts->fields[i];
    const std::string name = NameOf(field.name);
    const std::string descriptor = IsPrimitive(field.tag) ? DescriptorOfName(field.tag->name) : "";
    if ((name == member.name || name == kPrivateFieldMark + member.name) &&
        (IsReference(member.descriptor) ? descriptor.empty() : descriptor == member.descriptor)) {
      return {&type, i, field.is_volatile};
    }
  }
  return {};
}

Node* Translator::AccessField(const Constant& member, bool stores) {
  Operand value = stores ? Pop(KindOf(member.descriptor)) : Operand{};
  // A constructor may set its own class's fields before it calls another.
  const bool is_blank = stores && !frame_.stack.empty() && member.owner == owner_.file.name &&
                        frame_.stack.back().unbuilt == Operand::kUnbuiltThis;
  const Operand receiver = is_blank ? PopAny() : Pop('L');
  Node* instance = Read(receiver);
  const Type& named = TypeNamed(member.owner);
  if (Node* refusal = RefuseIfMissing(named)) return refusal;
  const JavaClass* start = FindJavaClass(named);
  const Type& outside = start != nullptr ? OutsideBase(*start) : named;

  Place place = FindOutsideField(outside, member);
  if (const JavaField* field =
          start != nullptr ? ResolveField(*start, member.name, member.descriptor) : nullptr) {
    if (field->declared->Has(kStatic)) {
      return FailToLink(kIncompatibleClassChangeErrorType, member, "there is only a static field");
    }
    place = {&field->owner->type(), field->index, field->declared->Has(kVolatile),
             IsTrusted(*field->declared)};
  }
  if (place.owner == nullptr) {
    if (is_blank) Damaged("its code uses an object before its constructor");
    ast::Nodes operands{instance};
    if (stores) operands.push_back(ReadAs(value, TypeOfDescriptor(member.descriptor)));
    Node* access = host_.AccessField(outside, member.name, operands);
    if (access == nullptr) {
      const Constant lacking{.owner = BuiltInBase(&outside)->name, .name = member.name};
      return FailToLink(kNoSuchFieldErrorType, &outside == &kObjectType ? member : lacking,
                        stores ? "Kiln cannot set the field" : "Kiln has no field");
    }
    PushResult(access, stores ? "V" : member.descriptor);
    return nullptr;
  }
  if (!is_blank) {
    instance = ReadReceiver(receiver, *place.owner);
    if (place.owner->kind == TypeKind::kSubclass)
      instance = Primitive("SubclassFields", {instance});
  }
  Access(instance, place, member, stores ? &value : nullptr);
  return nullptr;
}

// One instruction serves bytes and booleans, and one serves every class.
void Translator::AccessElement(char letter, bool stores) {
  const std::string element =
      letter == 'L' ? DescriptorOfClass(kObjectClass) : std::string(1, letter);
  const Type& type = TypeOfDescriptor(element);
  ast::Nodes operands;
  if (stores)
    operands.push_back(letter == 'L' ? Read(Pop('L')) : ReadAs(Pop(KindOf(element)), type));
  operands.insert(operands.begin(), ReadWidened(Pop('I')));
  Operand array = Pop('L');
  operands.insert(operands.begin(), Read(array));
  const std::string name = letter == 'L' ? "Reference" : Capitalized(type.name);
  const std::string verb = stores ? "ArraySet" : "ArrayGet";
  const Type& array_type = *ArrayTypeOf(type);
  std::string symbol = (letter == 'B' ? "ByteOrBoolean" : name) + verb;
  if (letter == 'L' || array.proof.type == &array_type) {
    ProvePresent(array, array_type);
    Bind(Primitive("RequireIndex", {operands[0], operands[1]}), 'V');
    symbol = "Raw" + name + verb;
  }
  PushResult(Primitive(symbol, operands), stores ? "V" : element);
}

void Translator::PushLength() {
  Operand array = Pop('L');
  const bool is_proven = array.proof.type != nullptr && array.proof.type->kind == TypeKind::kArray;
  if (is_proven) ProvePresent(array, *array.proof.type);
  PushResult(Primitive(is_proven ? "RawArrayLength" : "LengthOfArray", {Read(array)}), "I");
}

// Any other class makes its object in its constructor.
Node* Translator::NewObject(size_t index) {
  const std::string& name = method_.code[index].constant->owner;
  const Type& type = TypeNamed(name);
  if (Node* refusal = RefuseIfMissing(type)) return refusal;
  Operand blank{'L'};
  if (const JavaClass* made = FindJavaClass(type)) {
    if (made->blank == nullptr) {
      return host_.Fail(TypeNamed("java.lang.InstantiationError"), name, name + " is abstract");
    }
    blank = Bind(CallDirectly(*made->blank, {}), 'L');
    blank.proof = {&type, true};
  }
  blank.unbuilt = static_cast<int64_t>(index);
  frame_.stack.push_back(blank);
  return nullptr;
}

void Translator::NewArray(const Instruction& instruction) {
  const std::string& array = instruction.constant->owner;
  auto* lengths = Make<ast::Collection>(Kind::kCollection);
  lengths->shape = ast::Collection::Shape::kVector;
  for (int i = 0; i < instruction.number; ++i) {
    lengths->items.insert(lengths->items.begin(), ReadAs(Pop('I'), kPrimitiveInt));
  }
  Node* component = Literal(ClassValue(TypeOfDescriptor(array.substr(instruction.number))));
  PushResult(instruction.number == 1 ? Primitive("MakeArray", {component, lengths->items[0]})
                                     : Primitive("MakeNestedArray", {component, lengths}),
             array);
  frame_.stack.back().proof = {TrustedClassOf(array), true};
}

void Translator::TestClass(const Instruction& instruction) {
  const Type& type = TypeNamed(instruction.constant->owner);
  const Operand operand = Pop('L');
  Node* value = Read(operand);
  if (instruction.op == Op::kCheckCast) {
    frame_.stack.push_back(operand.proof.Shows(type) ? operand
                                                     : Bind(CastTo(value, type, true), 'L'));
    return;
  }
  auto* test = Make<ast::InstanceOf>(Kind::kInstanceOf, &kPrimitiveBoolean);
  test->tested = &type;
  test->value = value;
  PushResult(test, "Z");
}

}  // namespace kiln::bytecode

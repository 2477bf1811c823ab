// What is proven of the class of each reference, so that its uses need no test.
//
// Fields, and the parameters and results that only class files can supply, are *trusted*: the code
// that stores, passes or returns a value casts it, unless it has proof already. Only the classes of
// class files and arrays are trusted, since there Kiln's hierarchy is certainly the JVM's.
#include <algorithm>

#include "runtime/core/collections/array.h"
#include "transpiler/bytecode/translator.h"

namespace kiln::bytecode {
namespace {

// Each round of translation can weaken the proofs at a loop's start. After this many there are
// none.
constexpr int kMostRounds = 5;

const Type* CommonClass(const Type* one, const Type* other) {
  if (one == nullptr || other == nullptr) return nullptr;
  if (one == &kNilType || other == &kNilType) return one == &kNilType ? other : one;
  while (one != nullptr && !IsSubtype(other, one)) one = one->superclass;
  return one;
}

}  // namespace

bool Proof::Shows(const Type& wanted) const {
  return type == &kNilType || (type != nullptr && IsSubtype(type, &wanted));
}

Proof& LabelProofs::At(size_t label, size_t parameter, Proof first) {
  const Proof start = round_ <= kMostRounds ? first : Proof{};
  return proofs_.try_emplace({label, parameter}, start).first->second;
}

void LabelProofs::Meet(size_t label, size_t parameter, Proof arriving, bool is_relied_on) {
  Proof& proof = At(label, parameter, arriving);
  const Proof met{CommonClass(proof.type, arriving.type), proof.is_present && arriving.is_present};
  if (std::exchange(proof, met) != met && is_relied_on) is_stale_ = true;
}

bool LabelProofs::StartRound() {
  if (++round_ > kMostRounds) proofs_.clear();
  return std::exchange(is_stale_, false);
}

// Clojure code can call any method that is public or protected, and Kiln calls its own helpers.
bool TrustsParameters(const JavaMethod& method) {
  return !method.Has(kPublic | kProtected) && !method.is_generated;
}

// An override in Clojure may return anything.
bool HasTrustedResult(const JavaMethod& method) {
  return method.Has(kStatic | kPrivate | kFinal) && !method.is_generated;
}

// Clojure code can set a public field.
bool IsTrusted(const Field& field) { return !field.Has(kPublic) || field.Has(kFinal); }

// The elements of an array are tested where they are used, so its own class says little.
const Type* Translator::TrustedClassOf(const std::string& descriptor) const {
  if (!IsReference(descriptor)) return nullptr;
  if (descriptor[0] == '[' && IsReference(descriptor.substr(1))) return &kObjectArrayType;
  const Type& type = TypeOfDescriptor(descriptor);
  const JavaClass* own = FindJavaClass(type);
  return descriptor[0] == '[' || (own != nullptr && !own->file.Has(kInterface)) ? &type : nullptr;
}

void Translator::Learn(Operand& operand, Proof proof) {
  operand.proof = proof;
  if (operand.local == nullptr) return;
  for (GcVector<Operand>* operands : {&frame_.locals, &frame_.stack}) {
    for (Operand& other : *operands) {
      if (other.local == operand.local) other.proof = proof;
    }
  }
}

void Translator::Prove(Operand& operand, const Type* type) {
  if (type == nullptr || operand.proof.Shows(*type)) return;
  Bind(type == &kObjectArrayType ? Primitive("CastToReferenceArray", {Read(operand)})
                                 : CastTo(Read(operand), *type, true),
       'V');
  Learn(operand, {type, operand.proof.is_present});
}

void Translator::ProvePresent(Operand& operand, const Type& type) {
  if (operand.proof.Shows(type) || &type == &kObjectArrayType) {
    Prove(operand, &type);
    if (!operand.proof.is_present) Bind(Primitive("RequirePresent", {Read(operand)}), 'V');
    Learn(operand, {operand.proof.type, true});
  } else {
    Bind(CastTo(Read(operand), type, false), 'V');
    Learn(operand, {&type, true});
  }
}

}  // namespace kiln::bytecode

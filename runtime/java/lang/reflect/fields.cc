#include "runtime/java/lang/reflect/fields.h"

#include "runtime/core/errors.h"
#include "runtime/core/host/member.h"
#include "runtime/core/subclass.h"
#include "runtime/core/text/string.h"
#include "runtime/core/text/utf8.h"

namespace kiln {

extern const Type kFieldsType;
constinit const Type kFieldsType{.name = "kiln.lang.Fields"};

namespace {

Values NamesOfFields(const Type* type) {
  return HasUserMethods(type) ? static_cast<const UserType*>(type)->field_names : Values();
}

}  // namespace

Value& FieldAt(Value object, int64_t index) {
  const Type* type = TypeOf(CheckReceiver(object, kObjectType));
  if (static_cast<size_t>(index) >= NamesOfFields(type).size) {
    ThrowNew(kIllegalArgumentExceptionType, "%s has no such field", type->name);
  }
  const Value fields = type->kind == TypeKind::kSubclass ? SubclassFields(object) : object;
  return fields.As<Instance>()->fields()[index];
}

void StoreField(Value& place, Value value) {
  __atomic_store_n(&ForWriting(&place)->bits, value.bits, __ATOMIC_SEQ_CST);
}

// Of the nearest field with this name, or -1. The name of a private one begins with a space.
int64_t FieldIndexOf(Value type, Value name) {
  const Values names = NamesOfFields(AsClass(CheckReceiver(type, kClassType)));
  const std::string wanted = ToUtf8(ExpectString(name));
  for (size_t i = names.size; i-- > 0;) {
    const std::string own = ToUtf8(names[i].As<Name>()->name);
    if (own == wanted || own == " " + wanted) return static_cast<int64_t>(i);
  }
  return -1;
}

Value FieldLoadAt(Value object, int64_t index) {
  return Value::FromBits(__atomic_load_n(&FieldAt(object, index).bits, __ATOMIC_SEQ_CST));
}

// It compares boxes by identity, so `expected` should be what a load gave.
bool FieldReplaceAt(Value object, int64_t index, Value expected, Value value) {
  return __atomic_compare_exchange_n(&ForWriting(&FieldAt(object, index))->bits, &expected.bits,
                                     value.bits, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
}

void FieldFence() { __atomic_thread_fence(__ATOMIC_SEQ_CST); }

namespace {

constexpr Member kFieldsMembers[] = {
    KILN_MEMBER("static long indexOf(Class, String)", FieldIndexOf),
    KILN_MEMBER("static Object load(Object, long)", FieldLoadAt),
    KILN_MEMBER("static boolean replace(Object, long, Object, Object)", FieldReplaceAt),
    KILN_MEMBER("static void fence()", FieldFence),
};
constexpr HostClass kClasses[] = {KILN_CLASS(kFieldsType, kFieldsMembers)};

}  // namespace

KILN_MODULE(Fields, kClasses);

}  // namespace kiln

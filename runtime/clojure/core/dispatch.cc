// The primitives behind multimethods, protocols and records.
#include "runtime/clojure/lang/multi_fn.h"
#include "runtime/clojure/lang/protocol.h"
#include "runtime/core/collections/operations.h"
#include "runtime/core/host/member.h"
#include "runtime/core/record.h"
#include "runtime/core/state/var.h"

namespace kiln {

extern const Type kDispatchType;
constinit const Type kDispatchType{.name = "kiln.lang.Dispatch"};

bool VarHoldsMultiFn(Value var) {
  return var.Is(kVarType) && DerefVar(*var.As<Var>()).Is(kMultiFnType);
}

// A deftype may implement IRecord too, and lacks these fields.
Value ExpectRecord(Value self) {
  if (TypeOf(self)->kind == TypeKind::kRecord) return self;
  ThrowNew(kIllegalArgumentExceptionType, "%s lacks the fields of a record", ClassOf(self)->name);
}
Value RecordMetaField(Value self) { return Meta(ExpectRecord(self)); }
Value RecordOtherKeysField(Value self) { return RecordOtherKeys(ExpectRecord(self)); }

namespace {

constexpr Member kDispatchMembers[] = {
    KILN_MEMBER("static boolean isa(Object, Object, Object)", IsA),
    KILN_MEMBER("static boolean holdsMultiFn(Object)", VarHoldsMultiFn),
    KILN_MEMBER("static Object requireMethod(MultiFn, Object)", MultiFnRequireMethod),
    KILN_MEMBER("static Object defineProtocol(Object)", DefineProtocol),
    KILN_MEMBER("static Object protocolMethod(Object, Object, long)", NewProtocolMethod),
    KILN_MEMBER("static void extend(Object, Object, Object)", ExtendProtocol),
    KILN_MEMBER("static void reset(Object)", ResetProtocol),
    KILN_MEMBER("static Object findExtension(Object, Object)", FindProtocolExtension),
    KILN_MEMBER("static boolean satisfies(Object, Object)", SatisfiesProtocol),
    KILN_MEMBER("static Object recordFromMap(Object, Object)", RecordFromMap),
    KILN_MEMBER("static Object recordWithExtras(Object, Object, Object)", RecordWithExtras),
    KILN_MEMBER("static Object recordOtherKeys(Object)", RecordOtherKeys),
};

constexpr Member kRecordMembers[] = {
    KILN_MEMBER("Object __meta", RecordMetaField),
    KILN_MEMBER("Object __extmap", RecordOtherKeysField),
};

constexpr HostClass kClasses[] = {
    KILN_CLASS(kIRecordType, kRecordMembers),
    KILN_CLASS(kDispatchType, kDispatchMembers),
};

}  // namespace

KILN_MODULE(Dispatch, kClasses);

}  // namespace kiln

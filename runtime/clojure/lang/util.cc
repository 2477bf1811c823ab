// clojure.lang.Util and Murmur3.
#include "runtime/core/collections/primitives.h"
#include "runtime/core/equality.h"
#include "runtime/core/errors.h"
#include "runtime/core/host/member.h"
#include "runtime/core/murmur.h"

namespace kiln {

Value FirstArgument(Value first, Value /*second*/) { return first; }
Value ClassOrNil(Value value) { return value.IsNil() ? kNil : ClassValue(*ClassOf(value)); }
Value SneakyThrow(Value throwable) { Throw(throwable); }
Value RuntimeExceptionSaying(Value message) { return NewThrowable(kRuntimeExceptionType, message); }

int64_t MurmurHashInt(int64_t number) { return murmur::HashInt(static_cast<int32_t>(number)); }
int64_t MurmurHashLong(int64_t number) { return murmur::HashLong(number); }

extern const Type kUtilType, kMurmurType;
constinit const Type kUtilType{.name = "clojure.lang.Util"};
constinit const Type kMurmurType{.name = "clojure.lang.Murmur3"};

namespace {

constexpr Member kUtilMembers[] = {
    KILN_MEMBER("static boolean equiv(Object, Object)", Equiv),
    KILN_MEMBER("static boolean equals(Object, Object)", Equals),
    KILN_MEMBER("static boolean identical(Object, Object)", Identical),
    KILN_MEMBER("static int compare(Object, Object)", Compare),
    KILN_MEMBER("static int hash(Object)", HashCode),
    KILN_MEMBER("static int hasheq(Object)", Hash),
    KILN_MEMBER("static boolean pcequiv(Object, Object)", Equiv),
    KILN_MEMBER("static RuntimeException sneakyThrow(Throwable)", SneakyThrow),
    KILN_MEMBER("static RuntimeException runtimeException(String)", RuntimeExceptionSaying),
    KILN_MEMBER("static int hashCombine(int, int)", CombineHashes),
    KILN_MEMBER("static Class classOf(Object)", ClassOrNil),
    KILN_MEMBER("static ISeq ret1(ISeq, Object)", FirstArgument),
    KILN_MEMBER("static Object ret1(Object, Object)", FirstArgument),
};
constexpr Member kMurmurMembers[] = {
    KILN_MEMBER("static int hashInt(int)", MurmurHashInt),
    KILN_MEMBER("static int hashLong(long)", MurmurHashLong),
    KILN_MEMBER("static int hashOrdered(Iterable)", HashOrderedIterable),
    KILN_MEMBER("static int hashUnordered(Iterable)", HashUnorderedIterable),
    KILN_MEMBER("static int mixCollHash(int, int)", MixCollectionHash),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kUtilType, kUtilMembers),
                                  KILN_CLASS(kMurmurType, kMurmurMembers)};

}  // namespace

KILN_MODULE(Util, kClasses);

}  // namespace kiln

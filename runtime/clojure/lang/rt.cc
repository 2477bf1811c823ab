// clojure.lang.RT.
#include "runtime/clojure/lang/collection_classes.h"
#include "runtime/core/collections/map_support.h"
#include "runtime/core/collections/primitives.h"
#include "runtime/core/collections/seq_steps.h"
#include "runtime/core/collections/sort.h"
#include "runtime/core/host/member.h"
#include "runtime/core/state/core_vars.h"
#include "runtime/java/io/stream_vars.h"

namespace kiln {

Value IteratorOf(Value collection) {
  if (!Implements(collection, Interface::kIterable)) return NewSeqIterator(Seq(collection));
  return SlotsOf(collection).iterator(collection);
}

Value NaturalComparator() { return Order().comparator(); }

Value ThirdItem(Value items) { return SecondItem(Next(items)); }
Value FourthItem(Value items) { return ThirdItem(Next(items)); }
Value RtTrue() { return kTrue; }
Value RtFalse() { return kFalse; }
Value RtNamespaceVar() { return &var_ns; }
Value RtInVar() { return &var_in; }
Value RtOutVar() { return &var_out; }
Value RtErrVar() { return &var_err; }
Value SeqOfListOfItems(Value items) { return Seq(ListOfItems(items)); }

extern const Type kRtType;
constinit const Type kRtType{.name = "clojure.lang.RT"};

namespace {

constexpr Member kRtMembers[] = {
    KILN_MEMBER("static Comparator DEFAULT_COMPARATOR", NaturalComparator),
    KILN_MEMBER("static Boolean T", RtTrue),
    KILN_MEMBER("static Boolean F", RtFalse),
    KILN_MEMBER("static Var CURRENT_NS", RtNamespaceVar),
    KILN_MEMBER("static Var IN", RtInVar),
    KILN_MEMBER("static Var OUT", RtOutVar),
    KILN_MEMBER("static Var ERR", RtErrVar),
    KILN_MEMBER("static Iterator iter(Object)", IteratorOf),
    KILN_MEMBER("static ISeq seq(Object)", Seq),
    KILN_MEMBER("static boolean canSeq(Object)", IsSeqable),
    KILN_MEMBER("static Object first(Object)", First),
    KILN_MEMBER("static Object second(Object)", SecondItem),
    KILN_MEMBER("static Object third(Object)", ThirdItem),
    KILN_MEMBER("static Object fourth(Object)", FourthItem),
    KILN_MEMBER("static int length(ISeq)", Count),
    KILN_MEMBER("static ISeq arrayToList(Object[])", SeqOfListOfItems),
    KILN_MEMBER("static IPersistentMap mapUniqueKeys(Object[])", CheckedMapOfItems),
    KILN_MEMBER("static ISeq next(Object)", Next),
    KILN_MEMBER("static ISeq more(Object)", Rest),
    KILN_MEMBER("static ISeq cons(Object, Object)", Cons),
    KILN_MEMBER("static IPersistentCollection conj(IPersistentCollection, Object)", Conj),
    KILN_MEMBER("static int count(Object)", Count),
    KILN_MEMBER("static Object nth(Object, int)", Nth),
    KILN_MEMBER("static Object nth(Object, int, Object)", NthOr),
    KILN_MEMBER("static Object get(Object, Object)", Get),
    KILN_MEMBER("static Object get(Object, Object, Object)", GetOr),
    KILN_MEMBER("static boolean contains(Object, Object)", Contains),
    KILN_MEMBER("static Object find(Object, Object)", FindEntry),
    KILN_MEMBER("static Associative assoc(Object, Object, Object)", Assoc),
    KILN_MEMBER("static Object dissoc(Object, Object)", Dissoc),
    KILN_MEMBER("static ISeq keys(Object)", Keys),
    KILN_MEMBER("static ISeq vals(Object)", Vals),
    KILN_MEMBER("static Object peek(Object)", Peek),
    KILN_MEMBER("static Object pop(Object)", Pop),
    KILN_MEMBER("static IPersistentMap meta(Object)", Meta),
    KILN_MEMBER("static boolean isReduced(Object)", IsReduced),
    KILN_MEMBER("static IPersistentMap map(Object[])", CheckedMapOfItems),
    KILN_MEMBER("static IPersistentSet set(Object[])", CheckedSetOfItems),
    KILN_MEMBER("static IPersistentVector vector(Object[])", VectorOfItems),
    KILN_MEMBER("static IPersistentVector subvec(IPersistentVector, int, int)", NewSubVector),
    KILN_MEMBER("static ISeq chunkIteratorSeq(Iterator)", IteratorSeq),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kRtType, kRtMembers)};

}  // namespace

KILN_MODULE(Rt, kClasses);

}  // namespace kiln

// The instructions that call a known member. The commonest members have handlers of their own, with
// the member's function in line, and the rest are called through their adapters.
#include <string_view>
#include <unordered_map>

#include "runtime/core/fast_paths.h"
#include "runtime/kiln.h"
#include "transpiler/evaluate/handlers.h"
#include "transpiler/tree/facts.h"

namespace kiln::evaluate {
namespace {

// Any box of an integer will do for an integer, and a Float or a Double for either.
template <typename T>
KILN_INLINE T Unbox(Value value) {
  if constexpr (std::is_same_v<T, int64_t>) {
    if (KILN_LIKELY(value.IsFixnum())) return value.AsFixnum();
    return value.IsSmall() ? value.AsSmallInteger() : value.As<BoxedLong>()->value;
  } else if constexpr (std::is_same_v<T, double>) {
    return KILN_UNLIKELY(value.IsSmall()) ? value.AsFloat() : value.AsDouble();
  } else {
    return member_detail::Unbox<T>(value);
  }
}

template <typename T>
KILN_INLINE Value BoxResult(const Instruction* at, T result) {
  if constexpr (std::is_same_v<T, int64_t>) {
    if (at->flag) return BoxInt(result);
  }
  return member_detail::Box(result);
}

template <typename Result, typename... Parameters>
constexpr size_t CountOfParameters(Result (* /*function*/)(Parameters...)) {
  return sizeof...(Parameters);
}

template <auto kFunction, typename Result, typename... Parameters, size_t... kIndex>
KILN_INLINE Result CallUnboxed(const auto& boxes, Result (* /*function*/)(Parameters...),
                               std::index_sequence<kIndex...> /*indices*/) {
  return kFunction(Unbox<Parameters>(boxes[kIndex])...);
}

template <auto kFunction>
KILN_INLINE auto CallOnOperands(const Instruction* at, Frame* frame) {
  constexpr size_t kCount = CountOfParameters(kFunction);
  const auto boxes = at->Take<kCount>(frame);
  frame->at = at;
  return CallUnboxed<kFunction>(boxes, kFunction, std::make_index_sequence<kCount>());
}

template <auto kFunction>
[[gnu::noinline]] Value CallInLine(const Instruction* at, Frame* frame) {
  KILN_YIELD(BoxResult(at, CallOnOperands<kFunction>(at, frame)), CountOfParameters(kFunction));
}

template <auto kPredicate>
[[gnu::noinline]] Value TestInLine(const Instruction* at, Frame* frame) {
  if (CallOnOperands<kPredicate>(at, frame) == at->flag) KILN_GO_TO(at->target);
  KILN_GO_TO(at->After(CountOfParameters(kPredicate)));
}

// Arithmetic. These handlers make no call for two fixnums or two Doubles, and so need no frame.

// In place of a function, where an operation has no such form.
constexpr std::nullptr_t kNone = nullptr;
template <auto kFunction>
constexpr bool kExists = !std::is_null_pointer_v<decltype(kFunction)>;

// What a function on two fixnums gives to leave the operation to the general handler.
constexpr int64_t kNoFixnum = INT64_MIN;

KILN_INLINE bool AreFixnums(Value a, Value b) { return (a.bits & b.bits) >= kFixnumFloor; }

KILN_INLINE int64_t TryMultiply(int64_t a, int64_t b) {
  int64_t product;
  return __builtin_mul_overflow(a, b, &product) ? kNoFixnum : product;
}

template <auto kDivide>
KILN_INLINE int64_t TryDivide(int64_t a, int64_t b) {
  return b > 0 ? kDivide(a, b) : kNoFixnum;
}

template <auto kFunction, auto kOnFixnums, auto kOnDoubles>
Value Calculate(const Instruction* at, Frame* frame) {
  const Value a = at->operands()[0].Peek(frame);
  const Value b = at->operands()[1].Peek(frame);
  if constexpr (kExists<kOnFixnums>) {
    if (KILN_LIKELY(AreFixnums(a, b))) {
      const int64_t result = kOnFixnums(a.AsFixnum(), b.AsFixnum());
      if (KILN_LIKELY(FitsFixnum(result))) {
        frame->At(at->result) = Fixnum(result);
        KILN_GO_TO(at->After(2));
      }
    }
  }
  if constexpr (kExists<kOnDoubles>) {
    if (KILN_LIKELY(a.IsDouble() && b.IsDouble())) {
      frame->At(at->result) = BoxDouble(kOnDoubles(a.AsDouble(), b.AsDouble()));
      KILN_GO_TO(at->After(2));
    }
  }
  KILN_TAIL_CALL return CallInLine<kFunction>(at, frame);
}

template <auto kPredicate, auto kOnFixnums>
Value TestNumbers(const Instruction* at, Frame* frame) {
  const Value a = at->operands()[0].Peek(frame);
  const Value b = at->operands()[1].Peek(frame);
  if (KILN_UNLIKELY(!AreFixnums(a, b))) {
    KILN_TAIL_CALL return TestInLine<kPredicate>(at, frame);
  }
  // The words of fixnums are in the order of their numbers.
  if (kOnFixnums(static_cast<int64_t>(a.bits), static_cast<int64_t>(b.bits)) == at->flag) {
    KILN_GO_TO(at->target);
  }
  KILN_GO_TO(at->After(2));
}

KILN_INLINE Value QuickNth(Value collection, int64_t index) {
  return NthCalling(collection, index, CallPlainly());
}
KILN_INLINE Value QuickNthOr(Value collection, int64_t index, Value fallback) {
  return NthOrCalling(collection, index, fallback, CallPlainly());
}
KILN_INLINE int64_t QuickCount(Value collection) { return CountCalling(collection, CallPlainly()); }
KILN_INLINE bool QuickEquiv(Value a, Value b) {
  if (IsKeyword(a) && IsKeyword(b)) return a == b;
  return EquivCalling(a, b, CallPlainly());
}

struct Primitive {
  std::string_view symbol;
  MemberHandlers handlers;
};

// clang-format off
#define KILN_PLAIN(name) {#name, {CallInLine<name>}}
#define KILN_PREDICATE(name) {#name, {CallInLine<name>, TestInLine<name>}}
#define KILN_ARITHMETIC(name, on_fixnums, on_doubles) \
  {#name, {Calculate<name, on_fixnums, on_doubles>}}
#define KILN_RING_OPERATION(name, on_fixnums)                        \
  KILN_ARITHMETIC(name, on_fixnums, name##Double),                   \
  KILN_ARITHMETIC(Promoting##name, on_fixnums, name##Double),        \
  KILN_ARITHMETIC(Wrapping##name, on_fixnums, name##Double),         \
  KILN_ARITHMETIC(name##Long, on_fixnums, kNone),                    \
  KILN_ARITHMETIC(Wrapping##name##Long, on_fixnums, kNone),          \
  KILN_ARITHMETIC(name##Double, kNone, name##Double)
#define KILN_DIVISION(name)                                          \
  KILN_ARITHMETIC(name, TryDivide<name##Long>, kNone),               \
  KILN_ARITHMETIC(name##Long, TryDivide<name##Long>, kNone)
#define KILN_BITWISE(name) KILN_ARITHMETIC(name, name, kNone)
#define KILN_ORDER(name)                                                      \
  {#name, {CallInLine<name>, TestNumbers<name, name##Long>}},                 \
  {#name "Long", {CallInLine<name##Long>, TestNumbers<name##Long, name##Long>}}, \
  KILN_PREDICATE(name##Double)
#define KILN_ARRAY(name) \
  KILN_PLAIN(name##ArrayGet), KILN_PLAIN(name##ArraySet), KILN_PLAIN(name##ArrayLength)

constexpr Primitive kPrimitives[] = {
    KILN_RING_OPERATION(Add, WrappingAddLong),
    KILN_RING_OPERATION(Subtract, WrappingSubtractLong),
    KILN_RING_OPERATION(Multiply, TryMultiply),
    KILN_DIVISION(Quotient), KILN_DIVISION(Remainder), KILN_DIVISION(Modulo),
    KILN_PLAIN(Divide), KILN_ARITHMETIC(DivideDouble, kNone, DivideDouble),
    KILN_ARITHMETIC(Min, MinLong, kNone), KILN_ARITHMETIC(MinLong, MinLong, kNone),
    KILN_ARITHMETIC(Max, MaxLong, kNone), KILN_ARITHMETIC(MaxLong, MaxLong, kNone),
    KILN_PLAIN(NegateLong), KILN_PLAIN(NegateDouble), KILN_PLAIN(AbsLong), KILN_PLAIN(AbsDouble),
    KILN_PLAIN(MathSqrt),
    KILN_BITWISE(BitAnd), KILN_BITWISE(BitOr), KILN_BITWISE(BitXor), KILN_BITWISE(ShiftLeft),
    KILN_BITWISE(ShiftRight), KILN_BITWISE(UnsignedShiftRight), KILN_PLAIN(BitOperand),

    KILN_ORDER(Less), KILN_ORDER(LessOrEqual), KILN_ORDER(Greater), KILN_ORDER(GreaterOrEqual),
    KILN_ORDER(NumberEquiv),
    {"Equiv", {CallInLine<QuickEquiv>, TestNumbers<QuickEquiv, NumberEquivLong>}},
    KILN_PREDICATE(IsNil), KILN_PREDICATE(Identical), KILN_PREDICATE(IsReduced),
    KILN_PREDICATE(Not), KILN_PREDICATE(ToBoolean),

    KILN_PLAIN(ToLong), KILN_PLAIN(ToInt), KILN_PLAIN(ToDouble), KILN_PLAIN(ToChar),
    KILN_PLAIN(LongToInt), KILN_PLAIN(LongToLong), KILN_PLAIN(LongToDouble), KILN_PLAIN(CharToInt),
    KILN_PLAIN(DoubleToDouble), KILN_PLAIN(DoubleToLong), KILN_PLAIN(UncheckedLongToInt),
    KILN_PLAIN(UncheckedLongToByte),

    KILN_ARRAY(Long), KILN_ARRAY(Int), KILN_ARRAY(Byte), KILN_ARRAY(Char), KILN_ARRAY(Double),
    KILN_ARRAY(Boolean), KILN_PLAIN(ObjectArrayGet), KILN_PLAIN(ObjectArraySet),

    {"Nth", {CallInLine<QuickNth>}}, {"NthOr", {CallInLine<QuickNthOr>}},
    {"Count", {CallInLine<QuickCount>}},
    KILN_PLAIN(Get), KILN_PLAIN(GetOr), KILN_PLAIN(Seq), KILN_PLAIN(First), KILN_PLAIN(Next),
    KILN_PLAIN(MapToDestructure),
};
// clang-format on

Value CallAnyMember(const Instruction* at, Frame* frame) {
  const size_t count = at->operand_count;
  Value* arguments = KILN_STACK_VALUES(count);
  at->TakeAll(frame, arguments, count);
  frame->at = at;
  KILN_YIELD(CallMember(at->Subject<HostMember>(), arguments), count);
}

// An adapter takes and gives only Longs and Doubles, so narrower boxes go the general way.
template <size_t kCount>
Value CallAdapter(const Instruction* at, Frame* frame) {
  const auto& member = at->Subject<HostMember>();
  for (size_t i = 0; i < kCount; ++i) {
    const Value box = at->operands()[i].Peek(frame);
    if (KILN_UNLIKELY(box.IsSmall() && !box.IsChar()) && IsPrimitive(member.parameters[i])) {
      KILN_TAIL_CALL return CallAnyMember(at, frame);
    }
  }
  Value arguments[kCount | 1] = {};
  at->TakeAll(frame, arguments, kCount);
  frame->at = at;
  const Value result = member.native->adapter(arguments);
  KILN_YIELD(at->flag ? BoxInt(UnboxLong(result)) : result, kCount);
}

KILN_INLINE Value AsInt(Value value) { return BoxInt(ToInt(value)); }
KILN_INLINE Value AsShort(Value value) { return BoxShort(ToShort(value)); }
KILN_INLINE Value AsByte(Value value) { return BoxByte(ToByte(value)); }
KILN_INLINE Value AsFloat(Value value) { return BoxFloat(UncheckedToFloat(value)); }

}  // namespace

MemberHandlers HandlersOfMember(const HostMember& member) {
  static const auto& by_symbol = *[] {
    auto* table = new std::unordered_map<std::string_view, MemberHandlers>(std::size(kPrimitives));
    for (const auto& [symbol, handlers] : kPrimitives) table->emplace(symbol, handlers);
    return table;
  }();
  const Type* result = member.result;
  if (member.function != nullptr || result == &kPrimitiveShort || result == &kPrimitiveByte ||
      result == &kPrimitiveFloat) {
    return {CallAnyMember};
  }
  // Calculate heeds no flag.
  const bool is_int_arithmetic =
      result == &kPrimitiveInt && member.parameters.size == 2 && IsPrimitive(member.parameters[0]);
  const auto found = by_symbol.find(member.native->symbol);
  if (found != by_symbol.end() && !is_int_arithmetic) return found->second;
  constexpr Handler kFew[] = {CallAdapter<0>, CallAdapter<1>, CallAdapter<2>, CallAdapter<3>,
                              CallAdapter<4>};
  return {member.parameters.size < std::size(kFew) ? kFew[member.parameters.size] : CallAnyMember};
}

Handler CoercionHandler(const Type& type) {
  if (&type == &kPrimitiveLong) return CallInLine<ToLong>;
  if (&type == &kPrimitiveDouble) return CallInLine<ToDouble>;
  // Only the methods of a class file declare the rest.
  if (&type == &kPrimitiveInt) return CallInLine<AsInt>;
  if (&type == &kPrimitiveShort) return CallInLine<AsShort>;
  if (&type == &kPrimitiveByte) return CallInLine<AsByte>;
  if (&type == &kPrimitiveChar) return CallInLine<ToChar>;
  if (&type == &kPrimitiveFloat) return CallInLine<AsFloat>;
  return &type == &kPrimitiveBoolean ? CallInLine<ToBoolean> : Move;
}

}  // namespace kiln::evaluate

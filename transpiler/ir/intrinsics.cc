#include "transpiler/ir/intrinsics.h"

#include <algorithm>
#include <type_traits>
#include <unordered_map>

#include "runtime/clojure/core/pipeline.h"
#include "runtime/clojure/lang/multi_fn.h"
#include "runtime/clojure/lang/protocol.h"
#include "runtime/core/collections/seq.h"
#include "runtime/core/collections/sort_collection.h"
#include "runtime/core/numbers/numbers.h"
#include "runtime/core/numbers/other_number.h"
#include "runtime/core/numbers/tower.h"
#include "runtime/dynamic/class_loader.h"
#include "runtime/dynamic/mappings.h"
#include "runtime/kiln.h"

namespace kiln::ir {
namespace {

#define KILN_INTRINSIC(name) static_assert(std::is_function_v<decltype(::kiln::name)>);
#include "transpiler/ir/intrinsics.def"
#undef KILN_INTRINSIC

// In the order of Intrinsic.
constexpr std::string_view kSymbols[] = {
    "",
#define KILN_INTRINSIC(name) #name,
#include "transpiler/ir/intrinsics.def"
#undef KILN_INTRINSIC
};

#define KILN_ACCESS(Element, Verb, writes)                                           \
  {Intrinsic::k##Element##Array##Verb,    Intrinsic::kBounded##Element##Array##Verb, \
   Intrinsic::kRaw##Element##Array##Verb, Intrinsic::k##Element##ArrayBound,         \
   Intrinsic::k##Element##ArrayLength,    writes},
#define KILN_ACCESSES(Element) KILN_ACCESS(Element, Get, false) KILN_ACCESS(Element, Set, true)
constexpr ArrayAccess kArrayAccesses[] = {KILN_EACH_ELEMENT(KILN_ACCESSES)};
#undef KILN_ACCESSES
#undef KILN_ACCESS

}  // namespace

Intrinsic IntrinsicOf(const HostMember& member) {
  // Passes ask this of each call many times over, so the name is looked up once.
  static auto& by_member = *new std::unordered_map<const HostMember*, Intrinsic>;
  const auto [entry, is_new] = by_member.try_emplace(&member, Intrinsic::kNone);
  if (is_new) {
    const auto* symbol = std::ranges::find(kSymbols, member.native->symbol);
    if (symbol != std::end(kSymbols)) entry->second = static_cast<Intrinsic>(symbol - kSymbols);
  }
  return entry->second;
}

const HostMember& MemberOf(Intrinsic intrinsic) {
  return *FindMemberBySymbol(kSymbols[static_cast<size_t>(intrinsic)]);
}

const ArrayAccess* FindArrayAccess(const HostMember& member, Intrinsic ArrayAccess::* form) {
  const auto* access = std::ranges::find(kArrayAccesses, IntrinsicOf(member), form);
  return access != std::end(kArrayAccesses) ? access : nullptr;
}

bool AccessesArray(const HostMember& member) {
  using enum Intrinsic;
  constexpr Intrinsic kOnAnyArray[] = {kArrayGet, kArraySet, kArrayLength, kObjectArrayGet,
                                       kObjectArraySet};
  constexpr Intrinsic ArrayAccess::* kForms[] = {&ArrayAccess::checked, &ArrayAccess::bounded,
                                                 &ArrayAccess::raw, &ArrayAccess::bound,
                                                 &ArrayAccess::length};
  return std::ranges::count(kOnAnyArray, IntrinsicOf(member)) != 0 ||
         std::ranges::any_of(kForms, [&](auto form) { return FindArrayAccess(member, form); });
}

}  // namespace kiln::ir

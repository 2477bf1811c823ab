// Symbols and keywords: their hashes, their order, and the table that interns keywords.
#include "runtime/core/text/names.h"

#include "runtime/core/collections/operations.h"
#include "runtime/core/collections/peeks.h"
#include "runtime/core/fast_paths.h"
#include "runtime/core/function.h"
#include "runtime/core/heap/weak_table.h"
#include "runtime/core/memory.h"
#include "runtime/core/murmur.h"
#include "runtime/core/text/backward_writer.h"
#include "runtime/core/text/short_text.h"

// The linker's bounds of the static keywords and of their lists (see names.h); null if there are
// none.
extern "C" {
[[gnu::weak]] extern const kiln::Keyword __start_kiln_keywords[];
[[gnu::weak]] extern const kiln::Keyword __stop_kiln_keywords[];
[[gnu::weak]] extern const kiln::Values __start_kiln_keyword_lists[];
[[gnu::weak]] extern const kiln::Values __stop_kiln_keyword_lists[];
}

namespace kiln {
namespace {

// Spreads combined hashes, and sets a keyword's hash apart from the like symbol's.
constexpr uint32_t kGoldenRatio = 0x9e3779b9;

int32_t CombineWithNamespace(int32_t name_hash, Value ns) {
  const uint32_t ns_hash = ns.IsNil() ? 0 : StringHashCode(ns);
  return name_hash ^ (ns_hash + kGoldenRatio + (name_hash << 6) + (name_hash >> 2));
}

template <typename Unit>
int32_t MurmurOfUnits(const Unit* units, size_t count) {
  uint32_t state = 0;
#pragma GCC unroll 1
  for (size_t i = 1; i < count; i += 2) {
    state = murmur::MixBlock(state, units[i - 1] | uint32_t{units[i]} << 16);
  }
  // A tail of zero changes nothing, so an even count needs no branch.
  if (count > 0) state = murmur::MixTail(state, units[count - 1] * (count % 2));
  return murmur::Finish(state, 2 * count);
}

int32_t HashSymbol(Value ns, Value name) {
  const TextView text = ViewOf(name);
  return CombineWithNamespace(text.is_wide() ? MurmurOfUnits(text.wide(), text.size())
                                             : MurmurOfUnits(text.narrow(), text.size()),
                              ns);
}

int32_t HashKeyword(Value ns, Value name) { return HashSymbol(ns, name) + kGoldenRatio; }

KILN_INLINE uint64_t MixText(uint64_t state, Value string) {
  const String* text = string.As<String>();
  const uint8_t* units = text->narrow();
  size_t bytes = size_t{text->length} << text->is_wide;
  const auto mix = [&state](Lanes<uint8_t> block) {
    const auto words = __builtin_bit_cast(Lanes<uint64_t>, block);
    const __uint128_t product =
        __uint128_t{words[0] ^ state ^ 0xE703'7ED1'A0B4'28DB} * (words[1] ^ 0x9E37'79B9'7F4A'7C15);
    state = static_cast<uint64_t>(product ^ product >> 64);
  };
  state += bytes;
  for (; KILN_UNLIKELY(bytes > kBlockBytes); bytes -= kBlockBytes, units += kBlockBytes) {
    mix(LoadBlock(units));
  }
  mix(LoadPartialBlock(units, bytes));
  return state;
}

// Places a keyword in the table. It takes 16 bytes at a step, where Clojure's hash takes two.
KILN_INLINE int32_t TableHash(Value ns, Value name) {
  return static_cast<int32_t>(MixText(ns.IsNil() ? 0 : MixText(0, ns), name));
}

KILN_INLINE bool HaveSameText(Value a, Value b) {
  const String* left = a.As<String>();
  const String* right = b.As<String>();
  if (KILN_UNLIKELY(left->is_wide || left->length > kBlockBytes)) return StringsEqual(a, b);
  return left->length == right->length && !right->is_wide &&
         ShortText({left->narrow(), left->length, false}).IsAt(right->narrow());
}

// Whether the name is the very same String is too hard to predict to be worth a test.
KILN_INLINE bool HasParts(const Name& candidate, Value ns, Value name) {
  return HaveSameText(name, candidate.name) &&
         (ns == candidate.ns ||
          (!ns.IsNil() && !candidate.ns.IsNil() && HaveSameText(ns, candidate.ns)));
}

// As on the JVM, a keyword that nothing uses is collected: programs make keywords of their input.
constinit WeakTable keywords(
    [](Value keyword) { return TableHash(keyword.As<Name>()->ns, keyword.As<Name>()->name); },
    [](Value a, Value b) {
      const Name& name = *a.As<Name>();
      return name.hash == b.As<Name>()->hash && HasParts(*b.As<Name>(), name.ns, name.name);
    });
constinit bool has_static_keywords = false;

// Threads that race add the same ones.
[[gnu::cold, gnu::noinline]] void AddStaticKeywords() {
  for (const Keyword* keyword = __start_kiln_keywords; keyword != __stop_kiln_keywords; ++keyword) {
    keywords.Intern(keyword);
  }
  for (const Values* list = __start_kiln_keyword_lists; list != __stop_kiln_keyword_lists; ++list) {
    for (const Value keyword : *list) keywords.Intern(keyword);
  }
  __atomic_store_n(&has_static_keywords, true, __ATOMIC_RELEASE);
}

[[gnu::noinline]] Value AddKeyword(Value ns, Value name) {
  auto* keyword = New<Keyword>(kKeywordType);
  keyword->ns = ns;
  keyword->name = name;
  keyword->hash = HashKeyword(ns, name);
  return keywords.Intern(keyword);
}

KILN_INLINE Value SplitAndMake(Value text, Value (*make)(Value ns, Value name)) {
  const TextView units = ViewOf(text);
  const int64_t slash = units.FindUnit('/');
  if (slash < 0 || units.size() == 1) return make(kNil, text);
  return make(Substring(text, 0, slash), Substring(text, slash + 1, units.size()));
}

[[gnu::noinline]] Value JoinName(const Name& name, bool is_keyword) {
  static constinit StaticString colon(":");
  static constinit StaticString slash("/");
  const Value parts[] = {is_keyword ? &colon : kNil, name.ns, name.ns.IsNil() ? kNil : &slash,
                         name.name};
  return ConcatenateStrings(parts);
}

Value NameToString(Value self) {
  const Name* name = self.As<Name>();
  const bool is_keyword = IsKeyword(self);
  if (!is_keyword && name->ns.IsNil()) return name->name;
  const size_t length = NarrowLength(*name) + size_t{is_keyword};
  if (length > kMaxStringLength) return JoinName(*name, is_keyword);
  BackwardWriter writer(length);
  writer.PrependName(*name);
  if (is_keyword) writer.PrependUnit(':');
  return writer.Finish();
}

int64_t NameHashCode(Value self) {
  const Name* name = self.As<Name>();
  const int32_t hash = CombineWithNamespace(StringHashCode(name->name), name->ns);
  return IsKeyword(self) ? static_cast<int32_t>(hash + kGoldenRatio) : hash;
}

// A name without a namespace comes first.
int64_t CompareNames(Value self, Value other) {
  const Name* a = self.As<Name>();
  const Name* b = Expect<Name>(other, *a->type);
  if (a->ns.IsNil() != b->ns.IsNil()) return a->ns.IsNil() ? -1 : 1;
  const int64_t by_namespace = a->ns.IsNil() ? 0 : CompareStrings(a->ns, b->ns);
  return by_namespace != 0 ? by_namespace : CompareStrings(a->name, b->name);
}

bool SymbolEquals(Value self, Value other) {
  if (!IsSymbol(other)) return false;
  const Name* a = self.As<Name>();
  return a->hash == other.As<Name>()->hash && HasParts(*other.As<Name>(), a->ns, a->name);
}

Value SymbolWithMeta(Value self, Value meta) {
  if (self.As<Symbol>()->meta == meta) return self;
  auto* copy = NewTracked<Symbol>(kSymbolType);
  *copy = *self.As<Symbol>();
  copy->meta = meta;
  return copy;
}

constexpr Slots kKeywordSlots{
    .to_string = NameToString,
    .hash_code = NameHashCode,
    .hasheq = [](Value self) -> int64_t { return self.As<Name>()->hash; },
    .compare_to = CompareNames,
    .get_name = [](Value self) { return self.As<Name>()->name; },
    .get_namespace = [](Value self) { return self.As<Name>()->ns; },
    .apply_to = Apply,
};

constexpr Slots kSymbolSlots = [] {
  Slots slots = kKeywordSlots;
  slots.equals = SymbolEquals;
  slots.meta = [](Value self) { return self.As<Symbol>()->meta; };
  slots.with_meta = SymbolWithMeta;
  return slots;
}();

Value GetByName(Value self, Value map) {
  if (HasFewFields(map)) return FieldOr(map, self, kNil);
  KILN_TAIL_CALL return Get(map, self);
}

constexpr InterfaceSet kNameInterfaces = kIFn | kNamed | kIHashEq | kComparable | kSerializable;
constexpr Calls kNameCalls{
    .invoke1 = GetByName,
    .invoke2 = [](Value self, Value map, Value fallback) { return GetOr(map, self, fallback); },
};

}  // namespace

constinit const Type kKeywordType{.name = "clojure.lang.Keyword",
                                  .interfaces = kNameInterfaces,
                                  .slots = &kKeywordSlots,
                                  .calls = kNameCalls};
constinit const Type kSymbolType{.name = "clojure.lang.Symbol",
                                 .superclass = &kAFnType,
                                 .interfaces = kNameInterfaces | kIObj,
                                 .slots = &kSymbolSlots,
                                 .calls = kNameCalls};

Value NewSymbol(Value ns, Value name) {
  auto* symbol = NewTracked<Symbol>(kSymbolType);
  symbol->ns = ns;
  symbol->name = name;
  symbol->hash = HashSymbol(ns, name);
  return symbol;
}

Value FindKeyword(Value ns, Value name) {
  if (KILN_UNLIKELY(!__atomic_load_n(&has_static_keywords, __ATOMIC_ACQUIRE))) AddStaticKeywords();
  ExpectString(name);
  return keywords.Find(TableHash(ns, name),
                       [=](Value keyword) { return HasParts(*keyword.As<Name>(), ns, name); });
}

Value InternKeyword(Value ns, Value name) {
  const Value known = FindKeyword(ns, name);
  return known.IsNil() ? AddKeyword(ns, name) : known;
}

Value SymbolFromText(Value text) { return SplitAndMake(text, NewSymbol); }
Value KeywordFromText(Value text) { return SplitAndMake(text, InternKeyword); }

}  // namespace kiln

// The inner loops of java.util.Base64, which is written in Clojure. They take whole groups of three
// bytes or four digits, and leave padding, line breaks and errors to it.
#include <algorithm>

#include "runtime/core/collections/array.h"
#include "runtime/core/host/member.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace kiln {
namespace {

struct Bytes {
  uint8_t* data;
  int64_t size;

  // What is left of the array from `start`.
  Bytes(Value array, int64_t start) {
    Array* all = Expect<Array>(array, kByteArrayType);
    if (start < 0 || start > all->length) ThrowArrayIndex(start, all->length);
    data = all->elements<uint8_t>() + start;
    size = all->length - start;
  }
};

// The alphabets differ only in their last two digits.
constexpr int kDigitCount = 64;

#ifdef __x86_64__

// A step takes eight groups, four in each half. It touches four bytes beyond their 24.
constexpr int64_t kGroupsInStep = 8;
constexpr int64_t kGroupsTouched = kGroupsInStep + 2;
using Block = int8_t __attribute__((vector_size(32)));

// These two give the number of groups that they have done.
[[gnu::target("avx2")]] int64_t EncodeBlocks(const uint8_t* bytes, int64_t groups,
                                             const uint8_t* digits, uint8_t* text) {
  const __m256i spread =
      _mm256_broadcastsi128_si256(_mm_setr_epi8(1, 0, 2, 1, 4, 3, 5, 4, 7, 6, 8, 7, 10, 9, 11, 10));
  const Block digit_62 = Block{} + static_cast<int8_t>(digits[62]);
  const Block digit_63 = Block{} + static_cast<int8_t>(digits[63]);
  int64_t done = 0;
  for (; done + kGroupsTouched <= groups; done += kGroupsInStep) {
    const auto* lower = reinterpret_cast<const __m128i*>(bytes + 3 * done);
    const auto* upper = reinterpret_cast<const __m128i*>(bytes + 3 * done + 12);
    const __m256i pairs = _mm256_shuffle_epi8(_mm256_loadu2_m128i(upper, lower), spread);
    // Each multiplication shifts two of a group's four values into bytes of their own.
    const auto values = reinterpret_cast<Block>(
        _mm256_mulhi_epu16(pairs & _mm256_set1_epi32(0x0FC0'FC00), _mm256_set1_epi32(0x0400'0040)) |
        _mm256_mullo_epi16(pairs & _mm256_set1_epi32(0x003F'03F0), _mm256_set1_epi32(0x0100'0010)));
    const Block offsets =
        'A' + ((values > 25) & ('a' - 26 - 'A')) + ((values > 51) & ('0' - 52 - ('a' - 26)));
    const Block written = values == 62 ? digit_62 : values == 63 ? digit_63 : values + offsets;
    __builtin_memcpy(text + 4 * done, &written, sizeof written);
  }
  return done;
}

[[gnu::target("avx2")]] int64_t DecodeBlocks(const uint8_t* text, int64_t groups,
                                             const uint8_t* digits, uint8_t* bytes) {
  const __m256i gather = _mm256_broadcastsi128_si256(
      _mm_setr_epi8(2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, -1, -1, -1, -1));
  const Block digit_62 = Block{} + static_cast<int8_t>(digits[62]);
  const Block digit_63 = Block{} + static_cast<int8_t>(digits[63]);
  int64_t done = 0;
  for (; done + kGroupsTouched <= groups; done += kGroupsInStep) {
    Block read;
    __builtin_memcpy(&read, text + 4 * done, sizeof read);
    const Block is_upper = (read >= 'A') & (read <= 'Z');
    const Block is_lower = (read >= 'a') & (read <= 'z');
    const Block is_number = (read >= '0') & (read <= '9');
    const Block is_62 = read == digit_62;
    const Block is_63 = read == digit_63;
    const Block is_digit = is_upper | is_lower | is_number | is_62 | is_63;
    if (_mm256_movemask_epi8(reinterpret_cast<__m256i>(is_digit)) != -1) break;
    const Block values = (is_upper & (read - 'A')) | (is_lower & (read - ('a' - 26))) |
                         (is_number & (read + (52 - '0'))) | (is_62 & 62) | (is_63 & 63);
    // The first step joins pairs of values, and the second joins pairs of those.
    const __m256i pairs =
        _mm256_maddubs_epi16(reinterpret_cast<__m256i>(values), _mm256_set1_epi16(0x0140));
    const __m256i packed =
        _mm256_shuffle_epi8(_mm256_madd_epi16(pairs, _mm256_set1_epi32(0x0001'1000)), gather);
    _mm256_storeu2_m128i(reinterpret_cast<__m128i*>(bytes + 3 * done + 12),
                         reinterpret_cast<__m128i*>(bytes + 3 * done), packed);
  }
  return done;
}

#endif

const uint8_t* TableOf(Value array, int64_t size) {
  const Bytes table(array, 0);
  if (table.size < size) ThrowArrayIndex(size - 1, table.size);
  return table.data;
}

}  // namespace

// Both return how many groups they have done.
int64_t Base64EncodeGroups(Value source, Value alphabet, Value target) {
  const Bytes bytes(source, 0);
  const Bytes text(target, 0);
  const uint8_t* digits = TableOf(alphabet, kDigitCount);
  const int64_t groups = std::min(bytes.size / 3, text.size / 4);
  int64_t done = 0;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) done = EncodeBlocks(bytes.data, groups, digits, text.data);
#endif
  for (; done < groups; ++done) {
    const uint8_t* group = bytes.data + 3 * done;
    const uint32_t bits = group[0] << 16 | group[1] << 8 | group[2];
    for (int i = 0; i < 4; ++i) text.data[4 * done + i] = digits[bits >> (18 - 6 * i) & 63];
  }
  return groups;
}

// It stops before a group that holds anything but digits. `digit_values` has -1 for those.
int64_t Base64DecodeGroups(Value source, int64_t from, Value alphabet, Value digit_values,
                           Value target, int64_t to) {
  const Bytes text(source, from);
  const Bytes bytes(target, to);
  [[maybe_unused]] const uint8_t* digits = TableOf(alphabet, kDigitCount);
  const uint8_t* values = TableOf(digit_values, 256);
  const int64_t groups = std::min(text.size / 4, bytes.size / 3);
  int64_t done = 0;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) done = DecodeBlocks(text.data, groups, digits, bytes.data);
#endif
  for (; done < groups; ++done) {
    uint32_t bits = 0;
    uint32_t all_values = 0;
    for (int i = 0; i < 4; ++i) {
      const uint8_t value = values[text.data[4 * done + i]];
      all_values |= value;
      bits = bits << 6 | value;
    }
    if (all_values >= kDigitCount) break;
    for (int i = 0; i < 3; ++i) bytes.data[3 * done + i] = bits >> (16 - 8 * i);
  }
  return done;
}

extern const Type kBase64GroupsType;
constinit const Type kBase64GroupsType{.name = "kiln.lang.Base64Groups"};

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static long encode(Object, Object, Object)", Base64EncodeGroups, kInert),
    KILN_MEMBER("static long decode(Object, long, Object, Object, Object, long)",
                Base64DecodeGroups, kInert),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kBase64GroupsType, kMembers)};

}  // namespace

KILN_MODULE(Base64Groups, kClasses);

}  // namespace kiln

// kiln.lang.Digest: the running state of a digest or an HMAC, under MessageDigest and Mac.
#include <mbedtls/md5.h>
#include <mbedtls/sha1.h>
#include <mbedtls/sha256.h>
#include <mbedtls/sha3.h>
#include <mbedtls/sha512.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/security/mbed.h"

namespace kiln {

extern const Type kDigestType;
constinit const Type kDigestType{.name = "kiln.lang.Digest"};

namespace {

struct Algorithm {
  std::string_view name;
  mbedtls_md_type_t type;
  size_t size;
  // Whether it is SHA-512 with another start and a shorter result, which the library lacks.
  bool is_truncated = false;
};

constexpr Algorithm kAlgorithms[] = {
    {"SHA-256", MBEDTLS_MD_SHA256, 32},
    {"SHA-1", MBEDTLS_MD_SHA1, 20},
    {"MD5", MBEDTLS_MD_MD5, 16},
    {"SHA-224", MBEDTLS_MD_SHA224, 28},
    {"SHA-384", MBEDTLS_MD_SHA384, 48},
    {"SHA-512", MBEDTLS_MD_SHA512, 64},
    {"SHA-512/224", MBEDTLS_MD_SHA512, 28, true},
    {"SHA-512/256", MBEDTLS_MD_SHA512, 32, true},
    {"SHA3-224", MBEDTLS_MD_SHA3_224, 28},
    {"SHA3-256", MBEDTLS_MD_SHA3_256, 32},
    {"SHA3-384", MBEDTLS_MD_SHA3_384, 48},
    {"SHA3-512", MBEDTLS_MD_SHA3_512, 64},
};

const Algorithm& AlgorithmNamed(Value name) {
  const TextView text = ViewOf(name);
  const Algorithm* found = std::ranges::find_if(
      kAlgorithms, [&](const Algorithm& known) { return text == TextView(known.name); });
  if (found == std::end(kAlgorithms)) {
    ThrowNew(kIllegalArgumentExceptionType, "Unknown digest %s", ToUtf8(name).c_str());
  }
  return *found;
}

constexpr size_t kLargestBlock = 144;  // that of SHA3-224

union State {
  mbedtls_md5_context md5;
  mbedtls_sha1_context sha1;
  mbedtls_sha256_context sha256;
  mbedtls_sha512_context sha512;
  mbedtls_sha3_context sha3;
};

// The library would take the state and the pads from malloc. Here they need no finalizer.
// Finishing wipes the sizes in a state, so it works on a copy, which no other thread can see.
struct Digest : Object {
  const Algorithm* algorithm;
  const mbedtls_md_info_t* info;
  State state;
  State start;
  bool is_keyed;  // and so has its pads behind it

  mbedtls_md_context_t Over(State& working) {
    mbedtls_md_context_t context{};
    context.MBEDTLS_PRIVATE(md_info) = info;
    context.MBEDTLS_PRIVATE(md_ctx) = &working;
    context.MBEDTLS_PRIVATE(hmac_ctx) = is_keyed ? this + 1 : nullptr;
    return context;
  }
};

size_t CellSize(bool is_keyed) { return sizeof(Digest) + (is_keyed ? 2 * kLargestBlock : 0); }

Digest* AllocateDigest(Value name, bool is_keyed) {
  const Algorithm& algorithm = AlgorithmNamed(name);
  auto* digest = static_cast<Digest*>(AllocatePointerFree(CellSize(is_keyed)));
  digest->type = &kDigestType;
  digest->algorithm = &algorithm;
  digest->info = mbedtls_md_info_from_type(algorithm.type);
  digest->is_keyed = is_keyed;
  std::memset(&digest->start, 0, sizeof digest->start);
  return digest;
}

// FIPS 180-4, 5.3.6: the start is the digest of the name, from a disguised start of SHA-512.
void StartTruncated(mbedtls_sha512_context& context, std::string_view name) {
  mbedtls_sha512_context naming = context;
  for (uint64_t& word : naming.MBEDTLS_PRIVATE(state)) word ^= 0xA5A5A5A5A5A5A5A5;
  std::array<uint64_t, 8> words;
  mbedtls_sha512_update(&naming, reinterpret_cast<const uint8_t*>(name.data()), name.size());
  mbedtls_sha512_finish(&naming, reinterpret_cast<uint8_t*>(words.data()));
  std::ranges::transform(words, context.MBEDTLS_PRIVATE(state),
                         [](uint64_t word) { return __builtin_bswap64(word); });
}

}  // namespace

mbedtls_md_type_t DigestTypeNamed(Value name) {
  const Algorithm& algorithm = AlgorithmNamed(name);
  if (algorithm.is_truncated) {
    ThrowNew(kIllegalArgumentExceptionType, "%s serves only as a MessageDigest",
             std::string(algorithm.name).c_str());
  }
  return algorithm.type;
}

void DigestReset(Value self) { self.As<Digest>()->state = self.As<Digest>()->start; }

Value NewDigest(Value name) {
  Digest* digest = AllocateDigest(name, false);
  mbedtls_md_context_t context = digest->Over(digest->start);
  mbedtls_md_starts(&context);
  if (digest->algorithm->is_truncated)
    StartTruncated(digest->start.sha512, digest->algorithm->name);
  DigestReset(digest);
  return digest;
}

Value NewKeyedDigest(Value name, Value key) {
  DigestTypeNamed(name);
  const ByteSpan secret = SpanOfBytes(key);
  Digest* digest = AllocateDigest(name, true);
  mbedtls_md_context_t context = digest->Over(digest->start);
  mbedtls_md_hmac_starts(&context, secret.data(), secret.size());
  DigestReset(digest);
  return digest;
}

Value DigestCopy(Value self) {
  const size_t size = CellSize(self.As<Digest>()->is_keyed);
  return static_cast<Digest*>(std::memcpy(AllocatePointerFree(size), self.As<Digest>(), size));
}

int64_t DigestSize(Value self) { return static_cast<int64_t>(self.As<Digest>()->algorithm->size); }

static void Absorb(Digest* digest, ByteSpan bytes) {
  mbedtls_md_context_t context = digest->Over(digest->state);
  mbedtls_md_update(&context, bytes.data(), bytes.size());
}
void DigestUpdate(Value self, Value bytes, int64_t offset, int64_t length) {
  Absorb(self.As<Digest>(), SpanOfBytes(bytes, offset, length));
}
void DigestUpdateByte(Value self, int64_t value) {
  auto byte = static_cast<uint8_t>(value);
  Absorb(self.As<Digest>(), {&byte, 1});
}

// It also starts again.
Value DigestFinish(Value self) {
  Digest* digest = self.As<Digest>();
  State working = digest->state;
  mbedtls_md_context_t context = digest->Over(working);
  uint8_t result[MBEDTLS_MD_MAX_SIZE];
  (digest->is_keyed ? mbedtls_md_hmac_finish : mbedtls_md_finish)(&context, result);
  DigestReset(self);
  return NewByteArrayOf(result, digest->algorithm->size);
}

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("new(String)", NewDigest, kInert),
    KILN_MEMBER("new(String, byte[])", NewKeyedDigest, kInert),
    KILN_MEMBER("kiln.lang.Digest duplicateState()", DigestCopy, kInert),
    KILN_MEMBER("long resultSize()", DigestSize, kInert),
    KILN_MEMBER("void absorb(byte[], long, long)", DigestUpdate, kInert),
    KILN_MEMBER("void absorbByte(long)", DigestUpdateByte, kInert),
    KILN_MEMBER("byte[] squeeze()", DigestFinish, kInert),
    KILN_MEMBER("void startOver()", DigestReset, kInert),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kDigestType, kMembers)};

}  // namespace

KILN_MODULE(Digest, kClasses);

}  // namespace kiln

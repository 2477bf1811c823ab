// kiln.lang.CipherState: a symmetric cipher with its key, under javax.crypto.Cipher. That class
// pads, gives block modes only whole blocks, and holds the object's monitor.
#include <mbedtls/chacha20.h>
#include <mbedtls/cipher.h>
#include <mbedtls/gcm.h>

#include "runtime/core/host/member.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/security/mbed.h"

namespace kiln {

extern const Type kCipherStateType;
constinit const Type kCipherStateType{.name = "kiln.lang.CipherState"};

namespace {

struct CipherState : Object {
  mbedtls_cipher_context_t context;

  void Release() { mbedtls_cipher_free(&context); }
};

mbedtls_cipher_context_t* ContextOf(Value self) { return &self.As<CipherState>()->context; }

}  // namespace

// `name` is the library's, such as "AES-256-GCM".
Value NewCipherState(Value name, Value key, bool encrypts) {
  ExpectString(name);
  const ByteSpan secret = SpanOfBytes(key);
  const Value self = NewReleased<CipherState>(kCipherStateType);
  mbedtls_cipher_context_t* context = ContextOf(self);
  CheckMbedStatus(
      mbedtls_cipher_setup(context, mbedtls_cipher_info_from_string(ToUtf8(name).c_str())));
  CheckMbedStatus(mbedtls_cipher_setkey(context, secret.data(), static_cast<int>(8 * secret.size()),
                                        encrypts ? MBEDTLS_ENCRYPT : MBEDTLS_DECRYPT));
  if (mbedtls_cipher_get_cipher_mode(context) == MBEDTLS_MODE_CBC) {
    CheckMbedStatus(mbedtls_cipher_set_padding_mode(context, MBEDTLS_PADDING_NONE));
  }
  return self;
}

// Begins a message. The library's general call takes only the usual nonces, and no counter.
void CipherStart(Value self, Value nonce, int64_t counter) {
  mbedtls_cipher_context_t* context = ContextOf(self);
  void* inner = context->MBEDTLS_PRIVATE(cipher_ctx);
  const ByteSpan iv = SpanOfBytes(nonce);
  CheckMbedStatus(mbedtls_cipher_reset(context));
  if (mbedtls_cipher_get_cipher_mode(context) == MBEDTLS_MODE_GCM) {
    CheckMbedStatus(mbedtls_gcm_starts(static_cast<mbedtls_gcm_context*>(inner),
                                       mbedtls_cipher_get_operation(context), iv.data(),
                                       iv.size()));
    return;
  }
  CheckMbedStatus(mbedtls_cipher_set_iv(context, iv.data(), iv.size()));
  if (mbedtls_cipher_get_type(context) == MBEDTLS_CIPHER_CHACHA20) {
    CheckMbedStatus(
        mbedtls_chacha20_starts(static_cast<mbedtls_chacha20_context*>(inner), iv.data(), counter));
  }
}

// Takes all the associated data at once, which may be none, before the message.
void CipherAuthenticate(Value self, Value data) {
  const ByteSpan bytes = SpanOfBytes(data);
  CheckMbedStatus(mbedtls_cipher_update_ad(ContextOf(self), bytes.data(), bytes.size()));
}

// Writes as many bytes as it reads, to the start of another array.
void CipherUpdate(Value self, Value input, int64_t offset, int64_t length, Value output) {
  mbedtls_cipher_context_t* context = ContextOf(self);
  const ByteSpan from = SpanOfBytes(input, offset, length);
  const ByteSpan to = SpanOfBytes(output, 0, length);
  const mbedtls_cipher_mode_t mode = mbedtls_cipher_get_cipher_mode(context);
  const size_t block = mbedtls_cipher_get_block_size(context);
  if ((mode == MBEDTLS_MODE_ECB || mode == MBEDTLS_MODE_CBC) && from.size() % block != 0) {
    CheckMbedStatus(MBEDTLS_ERR_CIPHER_FULL_BLOCK_EXPECTED);
  }
  const size_t step = mode == MBEDTLS_MODE_ECB ? block : from.size();
  for (size_t done = 0, written = 0; done < from.size(); done += step) {
    CheckMbedStatus(mbedtls_cipher_update(context, &from[done], step, &to[done], &written));
  }
}

void CipherWriteTag(Value self, Value output, int64_t offset, int64_t length) {
  const ByteSpan tag = SpanOfBytes(output, offset, length);
  CheckMbedStatus(mbedtls_cipher_write_tag(ContextOf(self), tag.data(), tag.size()));
}

bool CipherHasTag(Value self, Value input, int64_t offset, int64_t length) {
  const ByteSpan tag = SpanOfBytes(input, offset, length);
  return !tag.empty() && mbedtls_cipher_check_tag(ContextOf(self), tag.data(), tag.size()) == 0;
}

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("new(String, byte[], boolean)", NewCipherState),
    KILN_MEMBER("void beginMessage(byte[], long)", CipherStart, kInert),
    KILN_MEMBER("void associate(byte[])", CipherAuthenticate, kInert),
    KILN_MEMBER("void cryptBytes(byte[], long, long, byte[])", CipherUpdate, kInert),
    KILN_MEMBER("void writeTag(byte[], long, long)", CipherWriteTag, kInert),
    KILN_MEMBER("boolean hasTag(byte[], long, long)", CipherHasTag, kInert),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kCipherStateType, kMembers)};

}  // namespace

KILN_MODULE(CipherState, kClasses);

}  // namespace kiln

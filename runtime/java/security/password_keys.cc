// kiln.lang.PasswordKeys: keys from passwords, and the encryption of key stores.
#include <mbedtls/asn1.h>
#include <mbedtls/oid.h>
#include <mbedtls/pkcs12.h>
#include <mbedtls/pkcs5.h>

#include <cstring>

#include "runtime/core/host/member.h"
#include "runtime/java/security/mbed.h"

namespace kiln {

Value DerivePbkdf2(Value digest, Value password, Value salt, int64_t iterations, int64_t size) {
  const ByteSpan secret = SpanOfBytes(password);
  const ByteSpan spice = SpanOfBytes(salt);
  const Value key = NewArray(kByteArrayType, size);
  CheckMbedStatus(mbedtls_pkcs5_pbkdf2_hmac_ext(DigestTypeNamed(digest), secret.data(),
                                                secret.size(), spice.data(), spice.size(),
                                                iterations, size, SpanOfBytes(key).data()));
  return key;
}

// The key of a PKCS #12 file's HMAC. The password is in UTF-16, with a terminator.
Value DeriveMacKey(Value digest, Value password, Value salt, int64_t iterations) {
  const ByteSpan secret = SpanOfBytes(password);
  const ByteSpan spice = SpanOfBytes(salt);
  const mbedtls_md_type_t type = DigestTypeNamed(digest);
  const size_t size = mbedtls_md_get_size(mbedtls_md_info_from_type(type));
  uint8_t key[MBEDTLS_MD_MAX_SIZE];
  CheckMbedStatus(mbedtls_pkcs12_derivation(key, size, secret.data(), secret.size(), spice.data(),
                                            spice.size(), type, MBEDTLS_PKCS12_DERIVE_MAC_KEY,
                                            static_cast<int>(iterations)));
  return NewByteArrayOf(key, size);
}

// By the scheme that `algorithm`, an AlgorithmIdentifier in DER, describes. Nil if what it decrypts
// shows that the password is wrong.
Value CryptWithPassword(Value algorithm, Value password, Value input, bool encrypts) {
  const ByteSpan scheme = SpanOfBytes(algorithm);
  const ByteSpan secret = SpanOfBytes(password);
  const ByteSpan data = SpanOfBytes(input);
  uint8_t* next = scheme.data();
  mbedtls_asn1_buf oid;
  mbedtls_asn1_buf parameters;
  CheckMbedStatus(mbedtls_asn1_get_alg(&next, next + scheme.size(), &oid, &parameters));
  const ByteSpan output =
      SpanOfBytes(NewArray(kByteArrayType, std::ssize(data) + MBEDTLS_MAX_BLOCK_LENGTH));
  size_t size = 0;
  int status = 0;
  if (MBEDTLS_OID_CMP(MBEDTLS_OID_PKCS5_PBES2, &oid) == 0) {
    status = mbedtls_pkcs5_pbes2_ext(
        &parameters, encrypts ? MBEDTLS_PKCS5_ENCRYPT : MBEDTLS_PKCS5_DECRYPT, secret.data(),
        secret.size(), data.data(), data.size(), output.data(), output.size(), &size);
  } else {
    mbedtls_md_type_t digest{};
    mbedtls_cipher_type_t cipher{};
    CheckMbedStatus(mbedtls_oid_get_pkcs12_pbe_alg(&oid, &digest, &cipher));
    status = mbedtls_pkcs12_pbe_ext(
        &parameters, encrypts ? MBEDTLS_PKCS12_PBE_ENCRYPT : MBEDTLS_PKCS12_PBE_DECRYPT, cipher,
        digest, secret.data(), secret.size(), data.data(), data.size(), output.data(),
        output.size(), &size);
  }
  if (status == MBEDTLS_ERR_PKCS5_PASSWORD_MISMATCH ||
      status == MBEDTLS_ERR_PKCS12_PASSWORD_MISMATCH) {
    return kNil;
  }
  CheckMbedStatus(status);
  return NewByteArrayOf(output.data(), size);
}

extern const Type kPasswordKeysType;
constinit const Type kPasswordKeysType{.name = "kiln.lang.PasswordKeys"};

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static byte[] pbkdf2(String, byte[], byte[], int, int)", DerivePbkdf2),
    KILN_MEMBER("static byte[] macKey(String, byte[], byte[], int)", DeriveMacKey),
    KILN_MEMBER("static byte[] crypt(byte[], byte[], byte[], boolean)", CryptWithPassword),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kPasswordKeysType, kMembers)};

}  // namespace

KILN_MODULE(PasswordKeys, kClasses);

}  // namespace kiln

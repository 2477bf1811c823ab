// kiln.lang.KeyOperations: what an RSA or elliptic-curve key can do. The library changes a key as
// it uses it, so callers hold the object's monitor. `random` is a SecureRandom or nil.
#include <mbedtls/ecdh.h>
#include <mbedtls/platform_util.h>
#include <mbedtls/rsa.h>

#include "runtime/core/host/member.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/security/mbed.h"

namespace kiln {

extern const Type kKeyOperationsType;
constinit const Type kKeyOperationsType{.name = "kiln.lang.KeyOperations"};

namespace {

struct KeyOperations : Object {
  mbedtls_pk_context context;

  void Release() { mbedtls_pk_free(&context); }
};

// Room for any result, which may be a secret.
struct Output {
  uint8_t data[6 * MBEDTLS_MPI_MAX_SIZE];
  size_t size = 0;

  ~Output() { mbedtls_platform_zeroize(data, sizeof data); }
  Value Bytes() const { return NewByteArrayOf(data, size); }
  // The library writes DER backwards, from the end.
  Value LastBytes(int count) const { return NewByteArrayOf(std::end(data) - count, count); }
};

// Keeps the key from being released while the library works on what its context points to.
class KeyInUse {
 public:
  explicit KeyInUse(Value key) : key_(Expect<KeyOperations>(key, kKeyOperationsType)) {}
  KeyInUse(const KeyInUse&) = delete;
  ~KeyInUse() { asm volatile("" : : "r"(key_) : "memory"); }

  mbedtls_pk_context* context() const { return &key_->context; }
  mbedtls_rsa_context* rsa() const { return Present(mbedtls_pk_rsa(key_->context)); }
  mbedtls_ecp_keypair* curve() const { return Present(mbedtls_pk_ec(key_->context)); }

 private:
  template <typename T>
  static T* Present(T* part) {
    if (part == nullptr) CheckMbedStatus(MBEDTLS_ERR_PK_TYPE_MISMATCH);
    return part;
  }

  KeyOperations* key_;
};

Value NewKey(mbedtls_pk_type_t type) {
  TouchOutsideWorld("KeyPairGenerator");
  auto* key = NewReleased<KeyOperations>(kKeyOperationsType);
  CheckMbedStatus(mbedtls_pk_setup(&key->context, mbedtls_pk_info_from_type(type)));
  return key;
}

// OAEP if there is a `digest`, and otherwise the padding of PKCS #1 v1.5.
void ChoosePadding(mbedtls_rsa_context* rsa, Value digest, Value mask_digest) {
  CheckMbedStatus(
      digest.IsNil() ? mbedtls_rsa_set_padding(rsa, MBEDTLS_RSA_PKCS_V15, MBEDTLS_MD_NONE)
                     : mbedtls_rsa_set_padding(rsa, MBEDTLS_RSA_PKCS_V21, DigestTypeNamed(digest)));
  rsa->MBEDTLS_PRIVATE(oaep_mask_hash_id) = mask_digest.IsNil() ? 0 : DigestTypeNamed(mask_digest);
}

// The library reads a whole block, whatever it is given.
const uint8_t* WholeBlock(const mbedtls_rsa_context* rsa, Value bytes) {
  const ByteSpan block = SpanOfBytes(bytes);
  if (block.size() != mbedtls_rsa_get_len(rsa)) CheckMbedStatus(MBEDTLS_ERR_RSA_BAD_INPUT_DATA);
  return block.data();
}

mbedtls_ecp_group_id CurveNamed(Value name) {
  ExpectString(name);
  const auto* curve = mbedtls_ecp_curve_info_from_name(ToUtf8(name).c_str());
  return curve == nullptr ? MBEDTLS_ECP_DP_NONE : curve->grp_id;
}

mbedtls_md_type_t DigestTypeOrNone(Value name) {
  return name.IsNil() ? MBEDTLS_MD_NONE : DigestTypeNamed(name);
}

}  // namespace

Value KeyOfPrivate(Value encoded) {
  const Value key = NewReleased<KeyOperations>(kKeyOperationsType);
  ParsePrivateKey(*KeyInUse(key).context(), encoded);
  return key;
}

Value KeyOfPublic(Value encoded) {
  const ByteSpan bytes = SpanOfBytes(encoded);
  const Value key = NewReleased<KeyOperations>(kKeyOperationsType);
  CheckMbedStatus(mbedtls_pk_parse_public_key(KeyInUse(key).context(), bytes.data(), bytes.size()));
  return key;
}

// It works out the primes.
Value KeyOfRsaExponents(Value modulus, Value public_exponent, Value private_exponent) {
  const ByteSpan n = SpanOfBytes(modulus);
  const ByteSpan e = SpanOfBytes(public_exponent);
  const ByteSpan d = SpanOfBytes(private_exponent);
  const Value key = NewKey(MBEDTLS_PK_RSA);
  const KeyInUse used(key);
  CheckMbedStatus(mbedtls_rsa_import_raw(used.rsa(), n.data(), n.size(), nullptr, 0, nullptr, 0,
                                         d.data(), d.size(), e.data(), e.size()));
  CheckMbedStatus(mbedtls_rsa_complete(used.rsa()));
  CheckMbedStatus(mbedtls_rsa_check_privkey(used.rsa()));
  return key;
}

Value GenerateRsaKey(int64_t bits, int64_t exponent, Value random) {
  const Value key = NewKey(MBEDTLS_PK_RSA);
  CheckMbedStatus(mbedtls_rsa_gen_key(KeyInUse(key).rsa(), DrawRandomBytes, &random, bits,
                                      static_cast<int>(exponent)));
  return key;
}

Value GenerateCurveKey(Value curve, Value random) {
  const Value key = NewKey(MBEDTLS_PK_ECKEY);
  CheckMbedStatus(
      mbedtls_ecp_gen_key(CurveNamed(curve), KeyInUse(key).curve(), DrawRandomBytes, &random));
  return key;
}

// The prime, the coefficient b, the generator's x and y, and its order, all of one width.
Value CurveNumbers(Value curve) {
  mbedtls_ecp_group group{};
  CheckMbedStatus(mbedtls_ecp_group_load(&group, CurveNamed(curve)));
  const size_t width = mbedtls_mpi_size(&group.P);
  Output out;
  for (const mbedtls_mpi* number :
       {&group.P, &group.B, &group.G.MBEDTLS_PRIVATE(X), &group.G.MBEDTLS_PRIVATE(Y), &group.N}) {
    mbedtls_mpi_write_binary(number, out.data + out.size, width);
    out.size += width;
  }
  mbedtls_ecp_group_free(&group);
  return out.Bytes();
}

// In the encoding of its algorithm: that of PKCS #1, of SEC 1 or of RFC 8410.
Value KeyPrivateEncoding(Value self) {
  Output out;
  return out.LastBytes(CheckMbedStatus(
      mbedtls_pk_write_key_der(KeyInUse(self).context(), out.data, sizeof out.data)));
}

Value KeyPublicEncoding(Value self) {
  Output out;
  return out.LastBytes(CheckMbedStatus(
      mbedtls_pk_write_pubkey_der(KeyInUse(self).context(), out.data, sizeof out.data)));
}

// For these two, a `salt_size` that is not negative chooses PSS.
Value KeySign(Value self, Value digest, Value hash, int64_t salt_size, Value random) {
  const KeyInUse key(self);
  const ByteSpan bytes = SpanOfBytes(hash);
  const mbedtls_md_type_t type = DigestTypeOrNone(digest);
  const bool is_rsa = mbedtls_pk_can_do(key.context(), MBEDTLS_PK_RSA) != 0;
  if (is_rsa) ChoosePadding(key.rsa(), salt_size < 0 ? kNil : digest, kNil);
  if (!is_rsa || salt_size > 0) TouchOutsideWorld("Signature");
  Output out;
  if (salt_size < 0) {
    CheckMbedStatus(mbedtls_pk_sign(key.context(), type, bytes.data(), bytes.size(), out.data,
                                    sizeof out.data, &out.size, DrawRandomBytes, &random));
  } else {
    CheckMbedStatus(mbedtls_rsa_rsassa_pss_sign_ext(key.rsa(), DrawRandomBytes, &random, type,
                                                    bytes.size(), bytes.data(),
                                                    static_cast<int>(salt_size), out.data));
    out.size = mbedtls_rsa_get_len(key.rsa());
  }
  return out.Bytes();
}

bool KeyVerify(Value self, Value digest, Value hash, int64_t salt_size, Value signature) {
  const KeyInUse key(self);
  const ByteSpan bytes = SpanOfBytes(hash);
  const ByteSpan claimed = SpanOfBytes(signature);
  const mbedtls_md_type_t type = DigestTypeOrNone(digest);
  if (salt_size >= 0) {
    return mbedtls_rsa_rsassa_pss_verify_ext(key.rsa(), type, bytes.size(), bytes.data(), type,
                                             static_cast<int>(salt_size),
                                             WholeBlock(key.rsa(), signature)) == 0;
  }
  if (mbedtls_pk_can_do(key.context(), MBEDTLS_PK_RSA) != 0) ChoosePadding(key.rsa(), kNil, kNil);
  return mbedtls_pk_verify(key.context(), type, bytes.data(), bytes.size(), claimed.data(),
                           claimed.size()) == 0;
}

Value KeyEncrypt(Value self, Value input, Value digest, Value mask_digest, Value label,
                 Value random) {
  TouchOutsideWorld("Cipher");
  const KeyInUse key(self);
  const ByteSpan plain = SpanOfBytes(input);
  const ByteSpan tag = SpanOfBytes(label);
  ChoosePadding(key.rsa(), digest, mask_digest);
  Output out{.size = mbedtls_rsa_get_len(key.rsa())};
  CheckMbedStatus(digest.IsNil()
                      ? mbedtls_rsa_rsaes_pkcs1_v15_encrypt(key.rsa(), DrawRandomBytes, &random,
                                                            plain.size(), plain.data(), out.data)
                      : mbedtls_rsa_rsaes_oaep_encrypt(key.rsa(), DrawRandomBytes, &random,
                                                       tag.data(), tag.size(), plain.size(),
                                                       plain.data(), out.data));
  return out.Bytes();
}

// Nil if it fails, for whatever reason: an attacker could learn from the reason.
Value KeyDecrypt(Value self, Value input, Value digest, Value mask_digest, Value label,
                 Value random) {
  const KeyInUse key(self);
  const uint8_t* block = WholeBlock(key.rsa(), input);
  const ByteSpan tag = SpanOfBytes(label);
  ChoosePadding(key.rsa(), digest, mask_digest);
  Output out;
  const int status =
      digest.IsNil()
          ? mbedtls_rsa_rsaes_pkcs1_v15_decrypt(key.rsa(), DrawRandomBytes, &random, &out.size,
                                                block, out.data, sizeof out.data)
          : mbedtls_rsa_rsaes_oaep_decrypt(key.rsa(), DrawRandomBytes, &random, tag.data(),
                                           tag.size(), &out.size, block, out.data, sizeof out.data);
  return status == 0 ? out.Bytes() : kNil;
}

// RSA without padding. Nil if the block is not below the modulus.
Value KeyExponentiate(Value self, Value input, bool is_private, Value random) {
  const KeyInUse key(self);
  const uint8_t* block = WholeBlock(key.rsa(), input);
  Output out{.size = mbedtls_rsa_get_len(key.rsa())};
  const int status = is_private
                         ? mbedtls_rsa_private(key.rsa(), DrawRandomBytes, &random, block, out.data)
                         : mbedtls_rsa_public(key.rsa(), block, out.data);
  return status == 0 ? out.Bytes() : kNil;
}

// Diffie-Hellman with another's public key, which it only reads.
Value KeyAgree(Value self, Value other, Value random) {
  const KeyInUse ours(self);
  const KeyInUse theirs(other);
  struct Exchange : mbedtls_ecdh_context {
    Exchange() { mbedtls_ecdh_init(this); }
    ~Exchange() { mbedtls_ecdh_free(this); }
  } exchange;
  CheckMbedStatus(mbedtls_ecdh_get_params(&exchange, ours.curve(), MBEDTLS_ECDH_OURS));
  CheckMbedStatus(mbedtls_ecdh_get_params(&exchange, theirs.curve(), MBEDTLS_ECDH_THEIRS));
  Output out;
  CheckMbedStatus(mbedtls_ecdh_calc_secret(&exchange, &out.size, out.data, sizeof out.data,
                                           DrawRandomBytes, &random));
  return out.Bytes();
}

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static KeyOperations ofPrivate(byte[])", KeyOfPrivate),
    KILN_MEMBER("static KeyOperations ofPublic(byte[])", KeyOfPublic),
    KILN_MEMBER("static KeyOperations ofRsaExponents(byte[], byte[], byte[])", KeyOfRsaExponents),
    KILN_MEMBER("static KeyOperations generateRsa(long, long, SecureRandom)", GenerateRsaKey),
    KILN_MEMBER("static KeyOperations generateOnCurve(String, SecureRandom)", GenerateCurveKey),
    KILN_MEMBER("static byte[] curveNumbers(String)", CurveNumbers),
    KILN_MEMBER("byte[] privateEncoding()", KeyPrivateEncoding),
    KILN_MEMBER("byte[] publicEncoding()", KeyPublicEncoding),
    KILN_MEMBER("byte[] signHash(String, byte[], long, SecureRandom)", KeySign),
    KILN_MEMBER("boolean verifyHash(String, byte[], long, byte[])", KeyVerify),
    KILN_MEMBER("byte[] encryptBlock(byte[], String, String, byte[], SecureRandom)", KeyEncrypt),
    KILN_MEMBER("byte[] decryptBlock(byte[], String, String, byte[], SecureRandom)", KeyDecrypt),
    KILN_MEMBER("byte[] exponentiate(byte[], boolean, SecureRandom)", KeyExponentiate),
    KILN_MEMBER("byte[] agree(KeyOperations, SecureRandom)", KeyAgree),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kKeyOperationsType, kMembers)};

}  // namespace

KILN_MODULE(KeyOperations, kClasses);

}  // namespace kiln

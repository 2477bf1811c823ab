// kiln.lang.CertificateChains: whether a chain leads to a trusted certificate, and whom it names.
#include "runtime/javax/net/ssl/certificate_chains.h"

#include <mbedtls/oid.h>

#include "runtime/core/host/member.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/security/mbed.h"

namespace kiln {
namespace {

struct Chain : mbedtls_x509_crt {
  Chain() { mbedtls_x509_crt_init(this); }
  Chain(const Chain&) = delete;
  ~Chain() { mbedtls_x509_crt_free(this); }

  int Add(Value encoded) {
    const ByteSpan bytes = SpanOfBytes(encoded);
    return mbedtls_x509_crt_parse_der(this, bytes.data(), bytes.size());
  }

  // The library compares a host with the alternative names of every kind, so that "*.0.0.1" would
  // name an address. Without a name of the kind, the common name counts, as on the JVM.
  void KeepNamesOfKind(int64_t kind) {
    bool has_any = false;
    for (mbedtls_x509_sequence* name = &subject_alt_names; name != nullptr; name = name->next) {
      if ((name->buf.tag & MBEDTLS_ASN1_TAG_VALUE_MASK) == kind) {
        has_any = true;
      } else {
        name->buf.tag = MBEDTLS_X509_SAN_OTHER_NAME;
      }
    }
    if (!has_any) MBEDTLS_PRIVATE(ext_types) &= ~MBEDTLS_X509_EXT_SUBJECT_ALT_NAME;
  }

  // The library's flags for all that is wrong.
  uint32_t Faults(Chain* anchors, const char* host) {
    uint32_t faults = 0;
    const int status =
        mbedtls_x509_crt_verify(this, anchors, nullptr, host, &faults, nullptr, nullptr);
    if (status != MBEDTLS_ERR_X509_CERT_VERIFY_FAILED) CheckMbedStatus(status);
    return faults;
  }
};

}  // namespace

void ParseCertificates(mbedtls_x509_crt& chain, Value encodings) {
  for (int64_t i = 0; i < ArrayLength(encodings); ++i) {
    const ByteSpan bytes = SpanOfBytes(ObjectArrayGet(encodings, i));
    CheckMbedStatus(mbedtls_x509_crt_parse_der(&chain, bytes.data(), bytes.size()));
  }
}

// Nil if there is none, and otherwise :untrusted, :invalid-now or :weak.
Value ChainFault(Value certificates, Value trusted) {
  TouchOutsideWorld("X509TrustManager");
  Chain chain;
  Chain anchors;
  ParseCertificates(chain, certificates);
  // An anchor that the library cannot read vouches for nothing, but does not spoil the others.
  for (int64_t i = 0; i < ArrayLength(trusted); ++i) anchors.Add(ObjectArrayGet(trusted, i));
  if (chain.version == 0 || anchors.version == 0) return KILN_KEYWORD("untrusted");
  const uint32_t faults = chain.Faults(&anchors, nullptr);
  if (faults == 0) return kNil;
  if ((faults & MBEDTLS_X509_BADCERT_NOT_TRUSTED) != 0) return KILN_KEYWORD("untrusted");
  if ((faults & (MBEDTLS_X509_BADCERT_EXPIRED | MBEDTLS_X509_BADCERT_FUTURE)) != 0) {
    return KILN_KEYWORD("invalid-now");
  }
  return KILN_KEYWORD("weak");
}

// `kind` is the tag of a GeneralName.
bool CertificateNamesHost(Value certificate, Value host, int64_t kind) {
  ExpectString(host);
  const std::string name = ToUtf8(host);
  if (name.empty() || name.find('\0') != std::string::npos) return false;
  Chain chain;
  CheckMbedStatus(chain.Add(certificate));
  chain.KeepNamesOfKind(kind);
  return (chain.Faults(nullptr, name.c_str()) & MBEDTLS_X509_BADCERT_CN_MISMATCH) == 0;
}

extern const Type kCertificateChainsType;
constinit const Type kCertificateChainsType{.name = "kiln.lang.CertificateChains"};

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("static Object fault(Object[], Object[])", ChainFault),
    KILN_MEMBER("static boolean namesHost(byte[], String, long)", CertificateNamesHost),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kCertificateChainsType, kMembers)};

}  // namespace

KILN_MODULE(CertificateChains, kClasses);

}  // namespace kiln

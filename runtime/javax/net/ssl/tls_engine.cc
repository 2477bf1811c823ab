// kiln.lang.TlsEngine: one end of a TLS connection, from bytes to bytes. It never waits, so its
// caller can hold the object's monitor for each call, and still read and write at the same time.
//
// The library proves that the peer holds the key of its certificate. Whether to trust that
// certificate is for a TrustManager to say, so the handshake pauses as soon as it has arrived.
#include <mbedtls/ssl.h>
#include <psa/crypto.h>

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "runtime/core/host/member.h"
#include "runtime/core/outside_world.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/security/mbed.h"
#include "runtime/javax/net/ssl/certificate_chains.h"

// In third_party/mbedtls/kiln_glue.c.
extern "C" const mbedtls_x509_crt* kiln_ssl_own_certificate(mbedtls_ssl_context* ssl);

namespace kiln {

extern const Type kTlsEngineType;
constinit const Type kTlsEngineType{.name = "kiln.lang.TlsEngine"};

namespace {

struct Identity {
  mbedtls_x509_crt chain{};
  mbedtls_pk_context key{};

  ~Identity() {
    mbedtls_x509_crt_free(&chain);
    mbedtls_pk_free(&key);
  }
};

// All that lies outside the collected heap. The library points into the lists, which end in zero.
struct Connection {
  mbedtls_ssl_config config;
  mbedtls_ssl_context ssl;
  std::vector<int> suites;
  std::vector<uint16_t> groups;
  std::vector<uint16_t> schemes;
  std::vector<std::string> protocols;
  std::vector<const char*> protocol_names;
  std::vector<std::unique_ptr<Identity>> identities;
  std::string requested_name;
  std::string inbound;
  size_t inbound_taken = 0;
  std::string outbound;
  bool has_shown_peer = false;
  int64_t shown_identity = -1;

  Connection() {
    mbedtls_ssl_config_init(&config);
    mbedtls_ssl_init(&ssl);
  }
  ~Connection() {
    mbedtls_ssl_free(&ssl);
    mbedtls_ssl_config_free(&config);
  }

  int state() const { return ssl.MBEDTLS_PRIVATE(state); }
  bool is_client() const { return mbedtls_ssl_conf_get_endpoint(&config) == MBEDTLS_SSL_IS_CLIENT; }
  const mbedtls_ssl_session* session() const {
    const mbedtls_ssl_session* pending = ssl.MBEDTLS_PRIVATE(session_negotiate);
    return pending != nullptr ? pending : ssl.MBEDTLS_PRIVATE(session);
  }
  const mbedtls_x509_crt* peer() const {
    return session() == nullptr ? nullptr : session()->MBEDTLS_PRIVATE(peer_cert);
  }
  void NoteShownIdentity() {
    for (size_t i = 0; i < identities.size(); ++i) {
      if (&identities[i]->chain == kiln_ssl_own_certificate(&ssl))
        shown_identity = static_cast<int64_t>(i);
    }
  }
  bool HasJustRead(int message) const {
    return ssl.MBEDTLS_PRIVATE(in_msgtype) == MBEDTLS_SSL_MSG_HANDSHAKE &&
           ssl.MBEDTLS_PRIVATE(in_msg)[0] == message;
  }
};

struct TlsEngine : Object {
  Connection* connection;  // null once it is released
  Value random;

  void Release() { delete std::exchange(connection, nullptr); }
};

Connection& ConnectionOf(Value self) {
  Connection* connection = self.As<TlsEngine>()->connection;
  if (connection == nullptr) ThrowNew(kIOExceptionType, "Socket closed");
  return *connection;
}

// The callbacks must not throw through the library.
int Append(std::string& text, const uint8_t* data, size_t size) try {
  text.append(reinterpret_cast<const char*>(data), size);
  return static_cast<int>(size);
} catch (const std::bad_alloc&) {
  return MBEDTLS_ERR_SSL_ALLOC_FAILED;
}

int Send(void* context, const uint8_t* data, size_t size) {
  return Append(static_cast<Connection*>(context)->outbound, data, size);
}

int Receive(void* context, uint8_t* data, size_t size) {
  auto& connection = *static_cast<Connection*>(context);
  const size_t count =
      connection.inbound.copy(reinterpret_cast<char*>(data), size, connection.inbound_taken);
  connection.inbound_taken += count;
  return count == 0 ? MBEDTLS_ERR_SSL_WANT_READ : static_cast<int>(count);
}

int NoteServerName(void* context, mbedtls_ssl_context* /*ssl*/, const uint8_t* name, size_t size) {
  std::string& noted = static_cast<Connection*>(context)->requested_name;
  noted.clear();
  return std::min(Append(noted, name, size), 0);
}

template <typename Code>
const Code* Listed(std::vector<Code>& list, Value codes) {
  list.clear();
  for (int64_t i = 0; i < IntArrayLength(codes); ++i) list.push_back(IntArrayGet(codes, i));
  list.push_back(0);
  return list.data();
}

// The message of an alert is its number, for the caller to name.
int CheckTlsStatus(const Connection& connection, int status) {
  if (status == MBEDTLS_ERR_SSL_FATAL_ALERT_MESSAGE &&
      connection.ssl.MBEDTLS_PRIVATE(in_msgtype) == MBEDTLS_SSL_MSG_ALERT) {
    ThrowNew(kIllegalArgumentExceptionType, "%d", connection.ssl.MBEDTLS_PRIVATE(in_msg)[1]);
  }
  return CheckMbedStatus(status);
}

}  // namespace

// The versions are TLS's minor ones, 2 or 3. The arrays hold the numbers that IANA gives.
Value NewTlsEngine(bool is_client, int64_t oldest, int64_t newest, Value suites, Value groups,
                   Value schemes, Value random) {
  TouchOutsideWorld("SSLSocket");
  if (psa_crypto_init() != PSA_SUCCESS) CheckMbedStatus(MBEDTLS_ERR_SSL_INTERNAL_ERROR);
  auto* engine = NewReleased<TlsEngine>(kTlsEngineType);
  engine->random = random;
  Connection& connection = *(engine->connection = new Connection);
  mbedtls_ssl_config* config = &connection.config;
  CheckMbedStatus(
      mbedtls_ssl_config_defaults(config, is_client ? MBEDTLS_SSL_IS_CLIENT : MBEDTLS_SSL_IS_SERVER,
                                  MBEDTLS_SSL_TRANSPORT_STREAM, MBEDTLS_SSL_PRESET_DEFAULT));
  const auto version = [](int64_t minor) {
    return minor == 3 ? MBEDTLS_SSL_VERSION_TLS1_3 : MBEDTLS_SSL_VERSION_TLS1_2;
  };
  mbedtls_ssl_conf_min_tls_version(config, version(oldest));
  mbedtls_ssl_conf_max_tls_version(config, version(newest));
  mbedtls_ssl_conf_ciphersuites(config, Listed(connection.suites, suites));
  mbedtls_ssl_conf_groups(config, Listed(connection.groups, groups));
  mbedtls_ssl_conf_sig_algs(config, Listed(connection.schemes, schemes));
  mbedtls_ssl_conf_rng(config, DrawRandomBytes, &engine->random);
  mbedtls_ssl_conf_authmode(config, MBEDTLS_SSL_VERIFY_NONE);
  mbedtls_ssl_conf_sni(config, NoteServerName, &connection);
  CheckMbedStatus(mbedtls_ssl_setup(&connection.ssl, config));
  mbedtls_ssl_set_bio(&connection.ssl, &connection, Send, Receive, nullptr);
  return engine;
}

void TlsSetServerName(Value self, Value name) {
  ExpectString(name);
  CheckMbedStatus(mbedtls_ssl_set_hostname(&ConnectionOf(self).ssl, ToUtf8(name).c_str()));
}

void TlsSetApplicationProtocols(Value self, Value names) {
  Connection& connection = ConnectionOf(self);
  if (!connection.protocols.empty()) CheckMbedStatus(MBEDTLS_ERR_SSL_BAD_INPUT_DATA);
  for (int64_t i = 0; i < ArrayLength(names); ++i) {
    const ByteSpan name = SpanOfBytes(ObjectArrayGet(names, i));
    connection.protocols.emplace_back(name.begin(), name.end());
  }
  for (const std::string& name : connection.protocols) {
    connection.protocol_names.push_back(name.c_str());
  }
  connection.protocol_names.push_back(nullptr);
  CheckMbedStatus(
      mbedtls_ssl_conf_alpn_protocols(&connection.config, connection.protocol_names.data()));
}

// These two are for a server.
void TlsAskForCertificate(Value self) {
  mbedtls_ssl_conf_authmode(&ConnectionOf(self).config, MBEDTLS_SSL_VERIFY_OPTIONAL);
}
void TlsPreferClientsOrder(Value self) {
  mbedtls_ssl_conf_preference_order(&ConnectionOf(self).config,
                                    MBEDTLS_SSL_SRV_CIPHERSUITE_ORDER_CLIENT);
}

void TlsAddIdentity(Value self, Value certificates, Value private_key) {
  Connection& connection = ConnectionOf(self);
  Identity& identity = *connection.identities.emplace_back(std::make_unique<Identity>());
  ParseCertificates(identity.chain, certificates);
  ParsePrivateKey(identity.key, private_key);
  CheckMbedStatus(mbedtls_ssl_conf_own_cert(&connection.config, &identity.chain, &identity.key));
}

// Goes on until it is :done, has :no-input, or has received a :client-hello, a
// :certificate-request or the :peer-certificates, of which a client may send none.
Value TlsHandshake(Value self) {
  Connection& connection = ConnectionOf(self);
  while (connection.state() != MBEDTLS_SSL_HANDSHAKE_OVER) {
    const int state = connection.state();
    const int status = mbedtls_ssl_handshake_step(&connection.ssl);
    if (status == MBEDTLS_ERR_SSL_WANT_READ) return KILN_KEYWORD("no-input");
    CheckTlsStatus(connection, status);
    if (state == (connection.is_client() ? MBEDTLS_SSL_CLIENT_CERTIFICATE
                                         : MBEDTLS_SSL_SERVER_CERTIFICATE)) {
      connection.NoteShownIdentity();
    }
    const bool was_clients_turn =
        !connection.is_client() && state == MBEDTLS_SSL_CLIENT_CERTIFICATE;
    if (!connection.has_shown_peer && (was_clients_turn || connection.peer() != nullptr)) {
      connection.has_shown_peer = true;
      return KILN_KEYWORD("peer-certificates");
    }
    if (!connection.is_client()) {
      if (state == MBEDTLS_SSL_CLIENT_HELLO) return KILN_KEYWORD("client-hello");
    } else if (state == MBEDTLS_SSL_CERTIFICATE_REQUEST &&
               connection.HasJustRead(MBEDTLS_SSL_HS_CERTIFICATE_REQUEST)) {
      return KILN_KEYWORD("certificate-request");
    }
  }
  return KILN_KEYWORD("done");
}

// Takes bytes that came from the peer.
void TlsFeed(Value self, Value bytes, int64_t length) {
  Connection& connection = ConnectionOf(self);
  const ByteSpan input = SpanOfBytes(bytes, 0, length);
  connection.inbound.erase(0, std::exchange(connection.inbound_taken, 0));
  CheckMbedStatus(Append(connection.inbound, input.data(), input.size()));
}

// Gives the bytes that are to go to the peer, or nil.
Value TlsDrain(Value self) {
  std::string& outbound = ConnectionOf(self).outbound;
  if (outbound.empty()) return kNil;
  const Value bytes =
      NewByteArrayOf(reinterpret_cast<const uint8_t*>(outbound.data()), outbound.size());
  outbound.clear();
  return bytes;
}

// Gives 0 if it needs to be fed, and -1 once the peer has said that it is done.
int64_t TlsRead(Value self, Value bytes, int64_t offset, int64_t length) {
  Connection& connection = ConnectionOf(self);
  const ByteSpan room = SpanOfBytes(bytes, offset, length);
  for (;;) {
    const size_t taken = connection.inbound_taken;
    const int status = mbedtls_ssl_read(&connection.ssl, room.data(), room.size());
    if (status == MBEDTLS_ERR_SSL_PEER_CLOSE_NOTIFY) return -1;
    if (status != 0 && status != MBEDTLS_ERR_SSL_WANT_READ)
      return CheckTlsStatus(connection, status);
    // A record may be empty or ignored, and yet have others behind it.
    if (taken == connection.inbound_taken && mbedtls_ssl_check_pending(&connection.ssl) == 0)
      return 0;
    if (room.empty()) return 0;
  }
}

// Takes no more than fits in one record, and says how much that was.
int64_t TlsWrite(Value self, Value bytes, int64_t offset, int64_t length) {
  Connection& connection = ConnectionOf(self);
  const ByteSpan data = SpanOfBytes(bytes, offset, length);
  return CheckTlsStatus(connection, mbedtls_ssl_write(&connection.ssl, data.data(), data.size()));
}

int64_t TlsAvailable(Value self) {
  return static_cast<int64_t>(mbedtls_ssl_get_bytes_avail(&ConnectionOf(self).ssl));
}

// The alert 0 says that this end is done, and any other is fatal.
void TlsAlert(Value self, int64_t alert) {
  mbedtls_ssl_send_alert_message(
      &ConnectionOf(self).ssl,
      alert == 0 ? MBEDTLS_SSL_ALERT_LEVEL_WARNING : MBEDTLS_SSL_ALERT_LEVEL_FATAL, alert);
}

Value TlsPeerCertificates(Value self) {
  const mbedtls_x509_crt* first = ConnectionOf(self).peer();
  int64_t count = 0;
  for (const auto* each = first; each != nullptr; each = each->next) ++count;
  const Value encodings = NewArray(kObjectArrayType, count);
  count = 0;
  for (const auto* each = first; each != nullptr; each = each->next) {
    ObjectArraySet(encodings, count++, NewByteArrayOf(each->raw.p, each->raw.len));
  }
  return encodings;
}

// The index of the identity whose certificates went to the peer, or -1.
int64_t TlsShownIdentity(Value self) { return ConnectionOf(self).shown_identity; }

int64_t TlsMinorVersion(Value self) {
  return mbedtls_ssl_get_version_number(&ConnectionOf(self).ssl) == MBEDTLS_SSL_VERSION_TLS1_3 ? 3
                                                                                               : 2;
}

int64_t TlsSuite(Value self) {
  const mbedtls_ssl_session* session = ConnectionOf(self).session();
  return session == nullptr ? 0 : mbedtls_ssl_session_get_ciphersuite_id(session);
}

static Value BytesOfText(std::string_view text) {
  return NewByteArrayOf(reinterpret_cast<const uint8_t*>(text.data()), text.size());
}
// These two are empty if there is none.
Value TlsRequestedName(Value self) { return BytesOfText(ConnectionOf(self).requested_name); }
Value TlsApplicationProtocol(Value self) {
  const char* name = mbedtls_ssl_get_alpn_protocol(&ConnectionOf(self).ssl);
  return BytesOfText(name == nullptr ? "" : name);
}

void TlsRelease(Value self) { self.As<TlsEngine>()->Release(); }

namespace {

constexpr Member kMembers[] = {
    KILN_MEMBER("new(boolean, long, long, int[], int[], int[], SecureRandom)", NewTlsEngine),
    KILN_MEMBER("void setServerName(String)", TlsSetServerName),
    KILN_MEMBER("void offerProtocols(Object[])", TlsSetApplicationProtocols),
    KILN_MEMBER("void askForCertificate()", TlsAskForCertificate),
    KILN_MEMBER("void preferClientsOrder()", TlsPreferClientsOrder),
    KILN_MEMBER("void addIdentity(Object[], byte[])", TlsAddIdentity),
    KILN_MEMBER("Object advanceHandshake()", TlsHandshake),
    KILN_MEMBER("void giveInbound(byte[], long)", TlsFeed),
    KILN_MEMBER("byte[] takeOutbound()", TlsDrain),
    KILN_MEMBER("long readPlain(byte[], long, long)", TlsRead),
    KILN_MEMBER("long writePlain(byte[], long, long)", TlsWrite),
    KILN_MEMBER("long plainAvailable()", TlsAvailable),
    KILN_MEMBER("void sendAlert(long)", TlsAlert),
    KILN_MEMBER("Object[] peerCertificates()", TlsPeerCertificates),
    KILN_MEMBER("long shownIdentity()", TlsShownIdentity),
    KILN_MEMBER("long minorVersion()", TlsMinorVersion),
    KILN_MEMBER("long suiteCode()", TlsSuite),
    KILN_MEMBER("byte[] requestedName()", TlsRequestedName),
    KILN_MEMBER("byte[] applicationProtocol()", TlsApplicationProtocol),
    KILN_MEMBER("void releaseEngine()", TlsRelease),
};

constexpr HostClass kClasses[] = {KILN_CLASS(kTlsEngineType, kMembers)};

}  // namespace

KILN_MODULE(TlsEngine, kClasses);

}  // namespace kiln

// What the primitives over Mbed TLS share. They throw IllegalArgumentException with the library's
// words, and the classes in Clojure turn that into the JVM's exceptions.
#pragma once

#include <mbedtls/md.h>
#include <mbedtls/pk.h>

#include <span>

#include "runtime/core/collections/array.h"
#include "runtime/core/collector.h"

namespace kiln {

using ByteSpan = std::span<uint8_t>;

inline ByteSpan SpanOfBytes(Value array) {
  Array* bytes = Expect<Array>(array, kByteArrayType);
  return {bytes->elements<uint8_t>(), static_cast<size_t>(bytes->length)};
}
ByteSpan SpanOfBytes(Value array, int64_t offset, int64_t length);
Value NewByteArrayOf(const uint8_t* data, size_t size);

// The library's words for a status.
Value MbedStatusText(int status);
// Returns the status, unless it is that of a failure.
int CheckMbedStatus(int status);

// By the JVM's name, such as "SHA-256".
mbedtls_md_type_t DigestTypeNamed(Value name);

// A source of bits for the library. `random` points to a SecureRandom, or to nil for the kernel.
int DrawRandomBytes(void* random, uint8_t* output, size_t size);
// From PKCS #8, or from the plain encoding of an RSA key.
void ParsePrivateKey(mbedtls_pk_context& key, Value encoded);

// A cleared object whose method Release frees the library's memory once nothing reaches it. The
// library's contexts lie in the cell itself, so a call that uses one keeps it alive.
template <typename T>
T* NewReleased(const Type& type) {
  T* object = New<T>(type);
  ReleaseWhenCollected(object, [](void* cell) { static_cast<T*>(cell)->Release(); });
  return object;
}

}  // namespace kiln

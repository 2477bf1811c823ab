// Bytes, statuses and random bits, as they pass between the runtime and Mbed TLS.
#include "runtime/java/security/mbed.h"

#include <mbedtls/error.h>
#include <psa/crypto.h>

#include <algorithm>

#include "runtime/core/streams/stream.h"
#include "runtime/core/text/utf8.h"
#include "runtime/java/util/random.h"

namespace kiln {

ByteSpan SpanOfBytes(Value array, int64_t offset, int64_t length) {
  const ByteSpan all = SpanOfBytes(array);
  if (offset < 0 || length < 0 || length > std::ssize(all) - offset) {
    ThrowArrayRange(offset, length, all.size());
  }
  return all.subspan(offset, length);
}

Value NewByteArrayOf(const uint8_t* data, size_t size) {
  Array* array = NewArray(kByteArrayType, static_cast<int64_t>(size));
  std::copy_n(data, size, array->elements<uint8_t>());
  return array;
}

Value MbedStatusText(int status) {
  char text[256];
  mbedtls_strerror(status, text, sizeof text);
  return NewString(text);
}

int CheckMbedStatus(int status) {
  if (status < 0) Throw(NewThrowable(kIllegalArgumentExceptionType, MbedStatusText(status)));
  return status;
}

int DrawRandomBytes(void* random, uint8_t* output, size_t size) {
  const Value source = *static_cast<Value*>(random);
  if (source.IsNil()) {
    size_t length = 0;
    const psa_status_t status = mbedtls_psa_external_get_random(nullptr, output, size, &length);
    return status == PSA_SUCCESS ? 0 : MBEDTLS_ERR_ERROR_GENERIC_ERROR;
  }
  // An exception must not pass through the library's frames.
  try {
    const Value bytes = NewArray(kByteArrayType, static_cast<int64_t>(size));
    RandomNextBytes(source, bytes);
    std::ranges::copy(SpanOfBytes(bytes), output);
    std::ranges::fill(SpanOfBytes(bytes), 0);
    return 0;
  } catch (const Thrown&) {
    return MBEDTLS_ERR_ERROR_GENERIC_ERROR;
  }
}

void ParsePrivateKey(mbedtls_pk_context& key, Value encoded) {
  const ByteSpan bytes = SpanOfBytes(encoded);
  Value kernel = kNil;
  CheckMbedStatus(
      mbedtls_pk_parse_key(&key, bytes.data(), bytes.size(), nullptr, 0, DrawRandomBytes, &kernel));
}

}  // namespace kiln

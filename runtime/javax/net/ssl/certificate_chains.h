// Certificates on their way into Mbed TLS.
#pragma once

#include <mbedtls/x509_crt.h>

#include "runtime/core/value.h"

namespace kiln {

// Appends copies of `encodings`, an array of byte arrays in DER.
void ParseCertificates(mbedtls_x509_crt& chain, Value encodings);

}  // namespace kiln

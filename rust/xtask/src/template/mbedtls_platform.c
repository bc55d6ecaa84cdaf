/* What those parts need of mbedtls's platform code, which the engine does not compile. */
#include <stdlib.h>

void mbedtls_platform_zeroize(void *buffer, size_t length) {
  for (volatile unsigned char *byte = buffer; length > 0; length--) {
    *byte++ = 0;
  }
}

void mbedtls_zeroize_and_free(void *buffer, size_t length) {
  mbedtls_platform_zeroize(buffer, buffer ? length : 0);
  free(buffer);
}

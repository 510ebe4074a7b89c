// The instruction sets for which Highway compiles the kernels. It must be included before Highway's headers.
#pragma once

// What is left is AVX2 and AVX-512 on x86, NEON on Arm, and a portable form everywhere.
//   - SSSE3 and SSE4 gain little over the portable form.
//   - The kernels use nothing that came after AVX-512. Highway gives those sets the lower bits.
//   - The kernels keep arrays of vectors in registers, which needs vectors of a known size.
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_SSE4 | (HWY_AVX3 - 1) | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)

// Compiles a function twice, for the CPU to pick from. Both give the same bits.
#ifndef WGSIM_VECTORISED_H
#define WGSIM_VECTORISED_H

#ifdef WGSIM_HAVE_AVX2
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define VECTORISED
#endif

#endif

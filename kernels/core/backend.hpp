#pragma once

// Kernel code is compiled once for each back end, into a namespace of that name, so that the linker can
// never hand one instruction set's copy of a function to another.
// A file that defines SWARMFIT_FLOAT64 before its includes gets the same code with Real = double.
#ifndef SWARMFIT_TARGET
#define SWARMFIT_TARGET portable
#endif

#ifdef SWARMFIT_FLOAT64
#define SWARMFIT_BACKEND SWARMFIT_TARGET::f64
#else
#define SWARMFIT_BACKEND SWARMFIT_TARGET
#endif

#ifdef __CUDACC__
#define SWARMFIT_FN __device__ __forceinline__
#define SWARMFIT_CALLED static __device__ __noinline__
#define SWARMFIT_UNROLL _Pragma("unroll")
#define SWARMFIT_ROLLED _Pragma("unroll 1")
#else
#define SWARMFIT_FN [[gnu::always_inline]] inline
#define SWARMFIT_CALLED [[gnu::noinline]] inline
#define SWARMFIT_UNROLL _Pragma("GCC unroll 16")
#define SWARMFIT_ROLLED
#endif

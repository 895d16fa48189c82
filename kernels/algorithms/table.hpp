#pragma once

#include "kernels/algorithms/abc.hpp"
#include "kernels/algorithms/aquila.hpp"
#include "kernels/algorithms/archimedes.hpp"
#include "kernels/algorithms/arithmetic.hpp"
#include "kernels/algorithms/gwo.hpp"
#include "kernels/algorithms/hgs.hpp"
#include "kernels/algorithms/levy_gwo.hpp"
#include "kernels/algorithms/lshade.hpp"
#include "kernels/algorithms/pso.hpp"
#include "kernels/algorithms/random.hpp"

namespace swarmfit::SWARMFIT_BACKEND {

/// Every engine, `list` and the tests take their algorithms from here.
using Algorithms = List<Hgs, Gwo, Archimedes, Aquila, Arithmetic, Pso, LevyGwo, RandomSearch, Abc, Lshade>;

}  // namespace swarmfit::SWARMFIT_BACKEND

#pragma once

// The whole library.
#include "lasius/continuous.hpp"
#include "lasius/dataset.hpp"
#include "lasius/error.hpp"
#include "lasius/evaluation.hpp"
#include "lasius/graph.hpp"
#include "lasius/metrics.hpp"
#include "lasius/mining.hpp"
#include "lasius/mlp.hpp"
#include "lasius/objective.hpp"
#include "lasius/qap.hpp"
#include "lasius/run.hpp"
#include "lasius/space.hpp"
#include "lasius/system.hpp"
#include "lasius/tsp.hpp"

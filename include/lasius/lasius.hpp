#pragma once

// The whole library.
#include "lasius/continuous.hpp"
#include "lasius/dataset.hpp"
#include "lasius/error.hpp"
#include "lasius/evaluation.hpp"
#include "lasius/mlp.hpp"
#include "lasius/run.hpp"
#include "lasius/space.hpp"
#include "lasius/system.hpp"

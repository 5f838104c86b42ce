#pragma once

// The whole library. What holds for all of it:
// - Any threads may call its functions at once, and share arguments that are const. A class that
//   differs says so.
// - A reference that an object returns is valid while that object lives.
// - Besides the errors that a comment names, there is std::bad_alloc. What your functions throw
//   reaches the caller.
// - A program that names the fields it sets keeps working in later releases, once it is rebuilt.
//   Structs, enums and variants may grow. Nothing in `detail` is for users.
#include "lasius/continuous.hpp"
#include "lasius/dataset.hpp"
#include "lasius/design.hpp"
#include "lasius/error.hpp"
#include "lasius/evaluation.hpp"
#include "lasius/explanation.hpp"
#include "lasius/graph.hpp"
#include "lasius/instance.hpp"
#include "lasius/metrics.hpp"
#include "lasius/mining.hpp"
#include "lasius/mlp.hpp"
#include "lasius/notice.hpp"
#include "lasius/objective.hpp"
#include "lasius/qap.hpp"
#include "lasius/run.hpp"
#include "lasius/shipping.hpp"
#include "lasius/space.hpp"
#include "lasius/system.hpp"
#include "lasius/tsp.hpp"

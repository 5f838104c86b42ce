#include "lasius/system.hpp"

namespace lasius {

std::string_view version() { return LASIUS_VERSION; }

}  // namespace lasius

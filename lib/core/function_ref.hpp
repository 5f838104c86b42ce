#pragma once

#include <utility>

namespace lasius::detail {

template <class Signature>
class FunctionRef;

/// A borrowed callable. Unlike std::function it never allocates.
template <class Return, class... Args>
class FunctionRef<Return(Args...)> {
 public:
  template <class Callable>
  FunctionRef(const Callable& callable)
      : callable_(&callable), call_([](const void* borrowed, Args... args) -> Return {
          return (*static_cast<const Callable*>(borrowed))(std::forward<Args>(args)...);
        }) {}

  Return operator()(Args... args) const { return call_(callable_, std::forward<Args>(args)...); }

 private:
  const void* callable_;
  Return (*call_)(const void*, Args...);
};

}  // namespace lasius::detail

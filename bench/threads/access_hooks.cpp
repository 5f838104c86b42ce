// Code that is compiled with -fsanitize=thread calls these at each load and store. The program has
// one thread, so its atomic operations can be plain. The linker's --wrap brings in the block moves.
#include <malloc.h>

#include <cstdint>
#include <utility>

#include "threads/simulated_cores.hpp"

using lasius::bench::note_access;

// NOLINTBEGIN(readability-identifier-naming, bugprone-macro-parentheses)
#define ACCESSES(size)                                                          \
  void __tsan_read##size(void* at) { note_access(at, size, /*writes=*/false); } \
  void __tsan_write##size(void* at) { note_access(at, size, /*writes=*/true); }

#define ATOMICS(bits, Word)                                                               \
  Word __tsan_atomic##bits##_load(const Word* at) {                                       \
    note_access(at, sizeof(Word), /*writes=*/false);                                      \
    return *at;                                                                           \
  }                                                                                       \
  Word __tsan_atomic##bits##_exchange(Word* at, Word value) {                             \
    note_access(at, sizeof(Word), /*writes=*/true);                                       \
    return std::exchange(*at, value);                                                     \
  }                                                                                       \
  void __tsan_atomic##bits##_store(Word* at, Word value) {                                \
    __tsan_atomic##bits##_exchange(at, value);                                            \
  }                                                                                       \
  Word __tsan_atomic##bits##_fetch_add(Word* at, Word value) {                            \
    return __tsan_atomic##bits##_exchange(at, static_cast<Word>(*at + value));            \
  }                                                                                       \
  Word __tsan_atomic##bits##_fetch_sub(Word* at, Word value) {                            \
    return __tsan_atomic##bits##_exchange(at, static_cast<Word>(*at - value));            \
  }                                                                                       \
  bool __tsan_atomic##bits##_compare_exchange_strong(Word* at, Word* old, Word value) {   \
    const Word expected = std::exchange(*old, *at);                                       \
    return __tsan_atomic##bits##_exchange(at, *at == expected ? value : *at) == expected; \
  }

extern "C" {
ACCESSES(1)
ACCESSES(2)
ACCESSES(4)
ACCESSES(8)
ACCESSES(16)
ATOMICS(8, std::uint8_t)
ATOMICS(32, std::uint32_t)
ATOMICS(64, std::uint64_t)

void __tsan_init() {}
void __tsan_vptr_update(void* at) { __tsan_write8(at); }
void __tsan_read_range(const void* at, std::size_t size) {
  note_access(at, size, /*writes=*/false);
}
void __tsan_write_range(void* at, std::size_t size) { note_access(at, size, /*writes=*/true); }

void* __real_memmove(void* to, const void* from, std::size_t size);
void* __real_memset(void* to, int byte, std::size_t size);
void __libc_free(void* at);

void* __wrap_memmove(void* to, const void* from, std::size_t size) {
  __tsan_read_range(from, size);
  __tsan_write_range(to, size);
  return __real_memmove(to, from, size);
}
void* __wrap_memcpy(void* to, const void* from, std::size_t size) {
  return __wrap_memmove(to, from, size);
}
void* __wrap_memset(void* to, int byte, std::size_t size) {
  __tsan_write_range(to, size);
  return __real_memset(to, byte, size);
}
void free(void* ptr) noexcept {
  lasius::bench::note_free(ptr, malloc_usable_size(ptr));
  __libc_free(ptr);
}
}
// NOLINTEND(readability-identifier-naming, bugprone-macro-parentheses)

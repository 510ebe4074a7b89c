#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

#include "base/invariant.h"
#include "base/platform/blocks.h"

namespace statesum {

// A growing array of plain data. Unlike std::vector it never holds the old and the new copy of a large array
// together.
template <class T>
  requires std::is_trivially_copyable_v<T>
class Buffer {
 public:
  Buffer() = default;
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    Buffer(std::move(other)).swap(*this);
    return *this;
  }
  ~Buffer() {
    if (items_ != nullptr) free_block(static_cast<void*>(items_), capacity_ * sizeof(T));
  }

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool operator==(const Buffer& other) const { return std::ranges::equal(*this, other); }

  T* data() { return items_; }
  T* begin() { return items_; }
  T* end() { return items_ + size_; }
  T& back() { return items_[size_ - 1]; }
  T& operator[](size_t index) {
    STATESUM_INVARIANT(index < size_);
    return items_[index];
  }

  const T* data() const { return items_; }
  const T* begin() const { return items_; }
  const T* end() const { return items_ + size_; }
  const T& back() const { return items_[size_ - 1]; }
  const T& operator[](size_t index) const {
    STATESUM_INVARIANT(index < size_);
    return items_[index];
  }

  // Adds `count` items that the caller must fill in, and gives the first.
  T* extend(size_t count) {
    if (size_ + count > capacity_) grow(size_ + count);
    size_ += count;
    return end() - count;
  }

  void reserve(size_t count) {
    if (count > capacity_) grow(count);
  }

  void push_back(T item) { *extend(1) = item; }
  void append(std::span<const T> items) { std::ranges::copy(items, extend(items.size())); }

  void truncate(size_t size) {
    STATESUM_INVARIANT(size <= size_);
    size_ = size;
  }
  void clear() { size_ = 0; }

  void swap(Buffer& other) noexcept {
    std::swap(items_, other.items_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

 private:
  [[gnu::noinline]] void grow(size_t needed) {
    const size_t capacity = std::max({needed, capacity_ + capacity_ / 2, size_t{16}});
    items_ =
        static_cast<T*>(grow_block(static_cast<void*>(items_), capacity_ * sizeof(T), capacity * sizeof(T)));
    capacity_ = capacity;
  }

  T* items_ = nullptr;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

}  // namespace statesum

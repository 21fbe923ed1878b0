// Zero-filled memory straight from the operating system. Unlike the heap, it costs nothing until
// touched, can use huge pages, and really goes back when released.
#pragma once

#include <cstddef>
#include <utility>

namespace hashlife {

class Pages {
public:
    Pages() = default;
    Pages(Pages&& other) noexcept { swap(other); }
    Pages& operator=(Pages other) noexcept {
        swap(other);
        return *this;
    }
    ~Pages();

    void* data() const { return data_; }

    /// Keeps what fits; bytes never written are zero. The data may move. Throws std::bad_alloc.
    void resize(std::size_t bytes);

    /// Gives back memory below `bytes`, which must not be read again. A table that is copied in
    /// order does this as it goes, so the copy needs little more room than its destination.
    void discard_below(std::size_t bytes);

private:
    void swap(Pages& other) noexcept {
        std::swap(data_, other.data_);
        std::swap(bytes_, other.bytes_);
        std::swap(discarded_, other.discarded_);
    }

    char* data_ = nullptr;
    std::size_t bytes_ = 0;
    std::size_t discarded_ = 0;
};

/// An array of plain values in Pages.
template <class T>
class Block {
public:
    Block() = default;
    explicit Block(std::size_t size) { resize(size); }

    std::size_t size() const { return size_; }
    T* data() const { return static_cast<T*>(pages_.data()); }
    T& operator[](std::size_t index) const { return data()[index]; }

    void resize(std::size_t size) {
        pages_.resize(size * sizeof(T));
        size_ = size;
    }

    void discard_below(std::size_t index) { pages_.discard_below(index * sizeof(T)); }

private:
    Pages pages_;
    std::size_t size_ = 0;
};

}  // namespace hashlife

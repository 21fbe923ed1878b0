// The ways a native operation can fail. The bindings turn each into a Python exception.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

namespace hashlife {

/// The work does not fit within the memory limit.
struct OutOfMemory : std::exception {};

/// A writer's text would be longer than its caller allows.
struct OutputTooLong : std::exception {};

/// Bad pattern text. Everything before `offset` is ASCII, so it counts bytes and characters alike.
struct DecodeError : std::runtime_error {
    DecodeError(std::size_t offset, const std::string& message)
        : std::runtime_error(message), offset(offset) {}

    std::size_t offset;
};

}  // namespace hashlife

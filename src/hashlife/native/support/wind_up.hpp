// Lets a signal handler ask a loop to return the generations that it has finished. An exception
// from the handler would lose them.
#pragma once

namespace hashlife {

/// A loop that may return early has one of these, and asks it after each generation.
class WindUp {
public:
    WindUp() { innermost_ = this; }
    WindUp(const WindUp&) = delete;
    ~WindUp() { innermost_ = outer_; }

    bool is_wanted() const { return is_wanted_; }

    /// Asks the loop that this thread is in to return, and says whether there is one.
    static bool request() {
        if (innermost_ != nullptr) innermost_->is_wanted_ = true;
        return innermost_ != nullptr;
    }

private:
    static inline thread_local WindUp* innermost_ = nullptr;
    WindUp* const outer_ = innermost_;
    bool is_wanted_ = false;
};

}  // namespace hashlife

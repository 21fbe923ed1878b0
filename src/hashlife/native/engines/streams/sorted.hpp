// A sorted collection of small values, kept in short arrays. It takes a third of the memory of
// std::multiset, and a search touches far fewer cache lines.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

namespace hashlife::streams {

template <class Value, class Less = std::less<Value>>
class Sorted {
public:
    /// About how much memory it takes.
    std::size_t bytes() const { return size_ * sizeof(Value) + runs_.size() * kOverhead; }
    std::size_t size() const { return size_; }

    void insert(const Value& value) {
        ++size_;
        if (runs_.empty()) {
            runs_.push_back({value});
            lasts_.push_back(value);
            return;
        }
        const std::size_t index = std::min(run_from(value), runs_.size() - 1);
        std::vector<Value>& run = runs_[index];
        if (run.size() == run.capacity()) run.reserve(run.size() + kSlack);
        run.insert(position(run, value), value);
        lasts_[index] = run.back();
        if (run.size() == kLongestRun) split(index);
    }

    /// Removes one copy of a value that is there.
    void erase(const Value& value) {
        const std::size_t index = run_from(value);
        std::vector<Value>& run = runs_[index];
        run.erase(position(run, value));
        --size_;
        if (run.empty()) {
            runs_.erase(runs_.begin() + index);
            lasts_.erase(lasts_.begin() + index);
            return;
        }
        lasts_[index] = run.back();
        if (run.capacity() > run.size() + 2 * kSlack) run.shrink_to_fit();
    }

    /// The first value that is not less than `least`, or null. It is good until the next change.
    const Value* first_from(const Value& least) const {
        const std::size_t index = run_from(least);
        return index == runs_.size() ? nullptr : &*position(runs_[index], least);
    }

    /// Visits the values from `least` on, until `visit` returns false. Returns that value, or null.
    template <class Visit>
    const Value* scan_from(const Value& least, Visit visit) const {
        const std::size_t first = run_from(least);
        for (std::size_t index = first; index < runs_.size(); ++index) {
            const std::vector<Value>& run = runs_[index];
            for (auto at = index == first ? position(run, least) : run.begin(); at != run.end();
                 ++at) {
                if (!visit(*at)) return &*at;
            }
        }
        return nullptr;
    }

    template <class Visit>
    void for_each(Visit visit) const {
        for (const std::vector<Value>& run : runs_) std::ranges::for_each(run, visit);
    }

private:
    static constexpr std::size_t kLongestRun = 128;
    static constexpr std::size_t kSlack = 16;  // the values by which a run's array grows
    static constexpr std::size_t kOverhead = kSlack * sizeof(Value);

    static auto position(const std::vector<Value>& values, const Value& least) {
        return std::lower_bound(values.begin(), values.end(), least, Less{});
    }

    std::size_t run_from(const Value& least) const {
        return position(lasts_, least) - lasts_.begin();
    }

    void split(std::size_t index) {
        const std::vector<Value> whole = std::move(runs_[index]);
        const auto middle = whole.begin() + whole.size() / 2;
        runs_[index] = {middle, whole.end()};
        runs_.emplace(runs_.begin() + index, whole.begin(), middle);
        lasts_.insert(lasts_.begin() + index, middle[-1]);
    }

    std::vector<std::vector<Value>> runs_;  // none is empty
    std::vector<Value> lasts_;              // of each run
    std::size_t size_ = 0;
};

}  // namespace hashlife::streams

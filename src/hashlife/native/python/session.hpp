// How Python calls reach the one Store of the process: one at a time, without the GIL, and open to
// Ctrl-C. Only the files in this folder see Python's headers.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>

#include "store/store.hpp"
#include "support/natural.hpp"

namespace hashlife {

namespace nb = nanobind;

/// Releases the GIL. Unlike nanobind's class, it is safe in a daemon thread while Python exits.
class WithoutGil {
public:
    WithoutGil();
    WithoutGil(const WithoutGil&) = delete;
    ~WithoutGil();
};

using ProgressCallback = nb::typed<nb::callable, void(Natural)>;

/// Makes a Python callback into one for Run::report. Unlike nanobind's conversion, it is safe while
/// Python exits or another thread forks.
std::function<void(const Natural&)> as_report(std::optional<ProgressCallback> callback);

/// Holds the store for the calling thread, which must not have the GIL.
class Session {
public:
    Session();
    Session(const Session&) = delete;
    ~Session();

    Store& store() const;
};

/// Runs `operation(store)`, which may not touch Python objects. See Store::perform().
template <class Operation>
auto with_store(Operation operation) {
    const WithoutGil unlocked;
    const Session session;
    return session.store().perform([&] { return operation(session.store()); });
}

/// The same for an engine. It collects as it goes, so a second try would be wasted.
template <class Operation>
auto with_engine(Operation operation) {
    const WithoutGil unlocked;
    const Session session;
    session.store().perform([&] { session.store().trim_garbage(); });
    return operation(session.store());
}

/// Makes a function whose first parameter is the store into one that Python can call.
template <class Result, class StoreReference, class... Arguments>
auto in_session(Result (*function)(StoreReference, Arguments...)) {
    return [function](Arguments... arguments) {
        return with_store([&](Store& store) { return function(store, arguments...); });
    };
}

void bind_session(nb::module_& module);
void bind_trees(nb::module_& module);
void bind_codecs(nb::module_& module);
void bind_patches(nb::module_& module);
void bind_engines(nb::module_& module);
void bind_packed(nb::module_& module);
void bind_tables(nb::module_& module);
void bind_state_engines(nb::module_& module);
void bind_soups(nb::module_& module);
void bind_stacks(nb::module_& module);
void bind_boxes(nb::module_& module);
void bind_range(nb::module_& module);
void bind_streams(nb::module_& module);
void bind_ants(nb::module_& module);
void bind_views(nb::module_& module);

}  // namespace hashlife

/// Natural is Python's int.
template <>
struct nanobind::detail::type_caster<hashlife::Natural> {
    NB_TYPE_CASTER(hashlife::Natural, const_name("int"))

    bool from_python(handle source, uint32_t, cleanup_list*) noexcept {
        if (!PyLong_Check(source.ptr())) return false;
        int overflow = 0;
        const long long small = PyLong_AsLongLongAndOverflow(source.ptr(), &overflow);
        if (small >= 0) {
            value.limbs.assign(1, small);
            return true;
        }
        try {
            const std::size_t limbs = (cast<std::size_t>(source.attr("bit_length")()) + 63) / 64;
            const auto data = cast<bytes>(source.attr("to_bytes")(8 * limbs, "little"));
            const auto* first = reinterpret_cast<const std::uint64_t*>(data.c_str());
            value.limbs.assign(first, first + limbs);
            return true;
        } catch (const std::exception&) {
            return false;
        }
    }

    static handle from_cpp(const hashlife::Natural& number, rv_policy, cleanup_list*) noexcept {
        if (number.bit_width() < 64) return PyLong_FromUnsignedLongLong(number.low_bits(63));
        try {
            const bytes data(number.limbs.data(), 8 * number.limbs.size());
            return handle(&PyLong_Type).attr("from_bytes")(data, "little").release();
        } catch (python_error& error) {
            error.restore();
            return {};
        }
    }
};

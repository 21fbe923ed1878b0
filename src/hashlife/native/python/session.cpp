// A thread can vanish in the middle of an operation. A forked child has only the thread that
// forked, and an interpreter that is shutting down ends any other thread that asks for the GIL.
//
// Both are made to happen only while the operation is paused to call Python, which it does at every
// poll. It has to be ready for an exception there, so its leaves and quads are sound. The next
// Session sees that the last one never ended, and does the tidying that the exception would have.
#include "python/session.hpp"

#include <nanobind/stl/tuple.h>

#include <mutex>

#include "support/system.hpp"

namespace hashlife {
namespace {

// Never destroyed: a daemon thread may still be using them while the process exits.
Store& the_store = *new Store;

/// Held for the whole of a Session.
std::timed_mutex& session_mutex = *new std::timed_mutex;

/// Held during a Session except while it is paused, and during a fork. So a fork waits only for the
/// next poll. A Session never waits for the GIL while it holds this.
std::mutex& running_mutex = *new std::mutex;

bool session_is_open = false;  // guarded by both mutexes

/// Set before a Session asks for the GIL, and cleared only while it has it.
std::atomic<bool> session_is_paused{false};

std::atomic<std::size_t> memory_limit{SIZE_MAX};

thread_local bool holds_session = false;
thread_local bool inherits_session = false;  // from a thread that was ended with its mutex
thread_local bool holds_running = false;
thread_local PyThreadState* python_thread = nullptr;

/// Something that a progress callback or a signal handler may not do.
struct CallbackError : std::runtime_error {
    using runtime_error::runtime_error;
};

void start_running() {
    running_mutex.lock();
    holds_running = true;
}

void stop_running() {
    holds_running = false;
    running_mutex.unlock();
}

/// Runs `action`, which takes the GIL or runs Python code, and so may be the end of this thread.
template <class Action>
void guarding_thread_exit(Action action) {
    const os::NoUnwindingAtThreadExit guard;
    action();
}

void take_gil() {
    guarding_thread_exit([] { PyEval_RestoreThread(python_thread); });
}

/// Holds the GIL in the middle of native work, and meanwhile lets the process fork.
class Pause {
public:
    Pause() {
        if (was_running_) {
            stop_running();
            session_is_paused = true;
        }
        take_gil();
    }
    Pause(const Pause&) = delete;
    ~Pause() {
        if (was_running_) session_is_paused = false;
        PyEval_SaveThread();
        if (was_running_) start_running();
    }

private:
    const bool was_running_ = holds_running;
};

/// Pauses native work to run `action`, which returns false if it has set a Python error.
template <class Action>
void call_python(Action action) {
    const std::int64_t process = os::process_id();
    const Pause paused;
    bool succeeded = false;
    guarding_thread_exit([&] { succeeded = action(); });
    if (!succeeded) throw nb::python_error();
    if (holds_session && os::process_id() != process) {
        throw CallbackError("a run cannot go on in a process that was forked from within it");
    }
}

void check_signals() {
    call_python([] { return PyErr_CheckSignals() == 0; });
}

/// Whether the thread with the Session will never go on. While Python exits, only one thread can
/// have the GIL, and its finalizers may still use the library.
bool session_is_orphaned() {
    bool orphaned = false;
    call_python([&] {
        orphaned = session_is_paused && !Py_IsInitialized();
        return true;
    });
    return orphaned;
}

void before_fork() { running_mutex.lock(); }

void after_fork_in_parent() { running_mutex.unlock(); }

void after_fork_in_child() {
    running_mutex.unlock();
    if (holds_session) return;
    std::construct_at(&session_mutex);  // its holder, if any, is gone
    session_is_paused = false;
}

}  // namespace

WithoutGil::WithoutGil() { python_thread = PyEval_SaveThread(); }

WithoutGil::~WithoutGil() { take_gil(); }

std::function<void(const Natural&)> as_report(std::optional<ProgressCallback> callback) {
    if (!callback) return {};
    // The pointer can be copied without the GIL.
    return [shared = std::make_shared<nb::object>(*callback)](const Natural& reached) {
        call_python([&] {
            // Bare references, so that a thread that is ended in the call does not release them.
            PyObject* argument = nb::cast(reached).release().ptr();
            PyObject* result = PyObject_CallFunctionObjArgs(shared->ptr(), argument, nullptr);
            Py_DECREF(argument);
            Py_XDECREF(result);
            return result != nullptr;
        });
    };
}

Session::Session() {
    if (holds_session) {
        throw CallbackError(
            "hashlife cannot be used from a progress callback or a signal handler while it is "
            "running");
    }
    // On the steady clock, the thread sanitizer would not see the lock being taken.
    using std::chrono::system_clock;
    while (!inherits_session &&
           !session_mutex.try_lock_until(system_clock::now() + kPollInterval)) {
        check_signals();
        inherits_session = session_is_orphaned();
    }
    holds_session = true;
    start_running();
    if (session_is_open) the_store.abandon_operation();
    session_is_open = true;
    the_store.limit = memory_limit;
}

Session::~Session() {
    session_is_open = false;
    stop_running();
    holds_session = false;
    if (!inherits_session) session_mutex.unlock();
}

Store& Session::store() const { return the_store; }

void bind_session(nb::module_& module) {
    interrupt_hook = check_signals;
    os::around_forks(before_fork, after_fork_in_parent, after_fork_in_child);
    module.def("set_memory_limit", [](std::size_t bytes) { memory_limit = bytes; });
    module.def("treat_closed_console_as_break", os::treat_closed_console_as_break);
    module.def("forget_results", [] { with_store([](Store& store) { store.collect(0); }); });
    module.def("statistics", [] {
        return with_store([](Store& store) {
            const auto [lookups, misses, collections] = store.statistics;
            return std::tuple(store.leaves.size() + store.quads.size(), lookups, misses,
                              collections);
        });
    });

    nb::register_exception_translator([](const std::exception_ptr& thrown, void*) {
        const auto raise = [](const char* name, auto... arguments) {
            guarding_thread_exit([&] {
                const nb::object error =
                    nb::module_::import_("hashlife.support.errors").attr(name)(arguments...);
                PyErr_SetObject(error.type().ptr(), error.ptr());
            });
        };
        try {
            std::rethrow_exception(thrown);
        } catch (const DecodeError& error) {
            raise("DecodeError", error.what(), error.offset);
        } catch (const CallbackError& error) {
            raise("CallbackError", error.what());
        } catch (const OutOfMemory&) {
            raise("over_memory_limit", memory_limit.load());
        } catch (const std::bad_alloc&) {
            raise("MemoryLimitError", "the system has no more memory to give");
        } catch (const OutputTooLong&) {
            raise("output_too_long");
        }
    });
}

}  // namespace hashlife

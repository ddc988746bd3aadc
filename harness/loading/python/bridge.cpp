// Embeds the interpreter and hands over to adapter.py, which has all the logic.
#define PY_SSIZE_T_CLEAN
#include "harness/loading/python/bridge.hpp"

#include <Python.h>

#include <optional>
#include <stdexcept>

#include "harness/sandbox/protocol.hpp"

namespace truce {
namespace {

constexpr std::pair<const char*, const char*> kSources[] = {
#include "adapter.inc"
};

// Python's objects are never released here: the interpreter serves one trial, and the process ends.
PyObject* adapter = nullptr;

PyObject* or_throw(PyObject* object) {
  if (object != nullptr) return object;
  PyErr_Print();
  throw std::runtime_error("the Python adapter failed");
}

/// The adapter answers with a reason to fail and its message, or with 0 and some bytes.
std::optional<std::string> unwrap(PyObject* answer, const truce_host* host) {
  int why = 0;
  const char* bytes = nullptr;
  Py_ssize_t size = 0;
  if (PyArg_ParseTuple(or_throw(answer), "iy#", &why, &bytes, &size) == 0) or_throw(nullptr);
  if (why == 0) return std::string(bytes, size);
  host->fail(host, why, bytes);
  return std::nullopt;
}

std::vector<std::string> start() {
  PyPreConfig early;
  PyPreConfig_InitIsolatedConfig(&early);
  early.utf8_mode = 1;
  if (PyStatus_Exception(Py_PreInitialize(&early)))
    throw std::runtime_error("Python did not start");

  PyConfig config;
  PyConfig_InitIsolatedConfig(&config);
  config.site_import = 0;
  config.write_bytecode = 0;
  config.buffered_stdio = 0;
  config.use_hash_seed = 1;  // sets of strings iterate alike in every trial
  config.hash_seed = 0;
  PyConfig_SetBytesString(&config, &config.home, TRUCE_PYTHON_HOME);
  const PyStatus status = Py_InitializeFromConfig(&config);
  PyConfig_Clear(&config);
  if (PyStatus_Exception(status)) {
    throw std::runtime_error(std::string("Python did not start: ") + status.err_msg);
  }

  PyObject* code = or_throw(Py_CompileString(kSources[0].second, "<truce>", Py_file_input));
  adapter = or_throw(PyImport_ExecCodeModule("_truce_adapter", code));
  PyObject* folders = or_throw(PyObject_CallMethod(adapter, "library_folders", nullptr));
  const auto strings = protocol::split_strings(
      {PyBytes_AsString(folders), static_cast<std::size_t>(PyBytes_Size(folders))});
  return {strings.begin(), strings.end()};
}

std::int32_t solve(const truce_task* task, const truce_host* host) {
  PyObject* answer = PyObject_CallMethod(adapter, "solve", "idK", task->n, task->budget_seconds,
                                         static_cast<unsigned long long>(task->seed));
  if (const auto board = unwrap(answer, host)) {
    host->submit(host, reinterpret_cast<const truce_piece*>(board->data()),
                 board->size() / sizeof(truce_piece));
  }
  return 0;
}

const truce_plugin* load(std::string_view bundle, const truce_host* host) {
  static truce_plugin plugin{TRUCE_ABI_VERSION, sizeof(truce_plugin), "python", "", {}, {}, solve};
  static const auto summary =
      unwrap(PyObject_CallMethod(adapter, "load", "N",
                                 or_throw(PyBytes_FromStringAndSize(bundle.data(), bundle.size()))),
             host);
  if (!summary) return nullptr;
  plugin.summary = summary->c_str();
  return &plugin;
}

}  // namespace
}  // namespace truce

extern "C" const truce::PythonBridge truce_python = {truce::start, truce::load};

#include <nanobind/nanobind.h>

NB_MODULE(cover, module) { module.doc() = "The exact-cover engines."; }

/* The figures that follow from the runs. docs/performance.md explains them. */
#pragma once

#include "cli/bench/runs.h"

bool print_bench_figures(const struct bench *bench, bool as_json);

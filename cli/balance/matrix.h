/* Square symmetric matrices, stored whole and by rows. */
#pragma once

#include <stddef.h>

double dot_product(const double *a, const double *b, size_t size);

/* Replaces the lower triangle of a positive definite matrix with its Cholesky factor. */
void matrix_factor(double *matrix, size_t size);

/* Replaces `vector` with the factored matrix's inverse times it. */
void matrix_solve(const double *factor, double *vector, size_t size);

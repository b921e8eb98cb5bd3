#include "cli/balance/matrix.h"

#include <math.h>

#define LEAST_PIVOT 1e-12 /* rounding must not leave one at 0 or below */

double dot_product(const double *a, const double *b, size_t size)
{
    /* Separate sums need not wait for each other. */
    double sums[4] = {0};
    size_t i = 0;
    for (; i + 4 <= size; i += 4) {
        sums[0] += a[i] * b[i];
        sums[1] += a[i + 1] * b[i + 1];
        sums[2] += a[i + 2] * b[i + 2];
        sums[3] += a[i + 3] * b[i + 3];
    }
    for (; i < size; i++)
        sums[0] += a[i] * b[i];
    return sums[0] + sums[1] + sums[2] + sums[3];
}

void matrix_factor(double *matrix, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        double *row = matrix + i * size;
        for (size_t j = 0; j < i; j++)
            row[j] = (row[j] - dot_product(row, matrix + j * size, j)) / matrix[j * size + j];
        row[i] = sqrt(fmax(row[i] - dot_product(row, row, i), LEAST_PIVOT));
    }
}

void matrix_solve(const double *factor, double *vector, size_t size)
{
    for (size_t i = 0; i < size; i++)
        vector[i] = (vector[i] - dot_product(factor + i * size, vector, i)) / factor[i * size + i];
    for (size_t i = size; i-- > 0;) {
        vector[i] /= factor[i * size + i];
        for (size_t j = 0; j < i; j++)
            vector[j] -= factor[i * size + j] * vector[i];
    }
}

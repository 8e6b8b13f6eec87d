/* Gravity, Gaussian elimination, the Mandelbrot set and heat diffusion. Only operations
   that IEEE 754 rounds exactly are used, so every right compiler prints the same checksum. */
#include <math.h>
#include "bench.h"

#define BODIES 24
#define ORDER 110
#define GRID 96

struct vector { double x, y, z; };
struct body { struct vector position, velocity; double mass; };

static double random_unit(void)
{
    return random_below(1000000) / 1e6;
}

static void record_real(double value)
{
    record((long)(value * 1e9));
}

static struct vector add_scaled(struct vector a, struct vector b, double scale)
{
    a.x += b.x * scale;
    a.y += b.y * scale;
    a.z += b.z * scale;
    return a;
}

static void gravity(void)
{
    static struct body bodies[BODIES];
    const double tick = 0.001;
    struct body *a, *b, *end = bodies + BODIES;
    int step;
    for (a = bodies; a < end; a++) {
        a->position.x = random_unit();
        a->position.y = random_unit();
        a->position.z = random_unit();
        a->velocity.x = a->velocity.y = a->velocity.z = 0;
        a->mass = 0.5 + random_unit();
    }
    for (step = 0; step < 600; step++) {
        for (a = bodies; a < end; a++) {
            for (b = a + 1; b < end; b++) {
                struct vector gap = add_scaled(b->position, a->position, -1);
                double square = gap.x * gap.x + gap.y * gap.y + gap.z * gap.z + 0.01;
                double pull = tick / (square * sqrt(square));
                a->velocity = add_scaled(a->velocity, gap, b->mass * pull);
                b->velocity = add_scaled(b->velocity, gap, -a->mass * pull);
            }
        }
        for (a = bodies; a < end; a++)
            a->position = add_scaled(a->position, a->velocity, tick);
    }
    for (a = bodies; a < end; a++)
        record_real(a->position.x + a->position.y + a->position.z);
}

/* The matrix is diagonally dominant, so it needs no pivoting. */
static void solve_linear_system(void)
{
    static double matrix[ORDER][ORDER + 1];
    int pivot, row, column;
    for (row = 0; row < ORDER; row++) {
        for (column = 0; column <= ORDER; column++)
            matrix[row][column] = random_unit();
        matrix[row][row] += ORDER;
    }
    for (pivot = 0; pivot < ORDER; pivot++) {
        for (row = 0; row < ORDER; row++) {
            double factor = matrix[row][pivot] / matrix[pivot][pivot];
            if (row == pivot)
                continue;
            for (column = pivot; column <= ORDER; column++)
                matrix[row][column] -= factor * matrix[pivot][column];
        }
    }
    for (row = 0; row < ORDER; row++)
        record_real(matrix[row][ORDER] / matrix[row][row]);
}

static int escape_time(double real, double imaginary)
{
    double x = 0, y = 0;
    int steps;
    for (steps = 0; steps < 150 && x * x + y * y <= 4; steps++) {
        double next = x * x - y * y + real;
        y = 2 * x * y + imaginary;
        x = next;
    }
    return steps;
}

static void mandelbrot(void)
{
    double left = -2 + random_unit() / 10;
    int row, column;
    for (row = 0; row < GRID; row++)
        for (column = 0; column < GRID; column++)
            record(escape_time(left + 2.5 * column / GRID, -1.25 + 2.5 * row / GRID));
}

static void diffuse_heat(void)
{
    static float plates[2][GRID][GRID];
    int step, row, column;
    for (row = 1; row < GRID - 1; row++)
        for (column = 1; column < GRID - 1; column++)
            plates[0][row][column] = (float)random_unit();
    for (step = 0; step < 100; step++) {
        float (*from)[GRID] = plates[step % 2], (*to)[GRID] = plates[1 - step % 2];
        for (row = 1; row < GRID - 1; row++)
            for (column = 1; column < GRID - 1; column++)
                to[row][column] = 0.25F * (from[row - 1][column] + from[row + 1][column]
                                           + from[row][column - 1] + from[row][column + 1]);
    }
    for (row = 0; row < GRID; row++)
        record_real(plates[0][row][row]);
}

static void simulate(void)
{
    gravity();
    solve_linear_system();
    mandelbrot();
    diffuse_heat();
}

int main(int argc, char **argv)
{
    return run_rounds(argc, argv, simulate);
}

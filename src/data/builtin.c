/* This file lists the built-in datasets, and generates those that are shapes or curves. */
#include "data/builtin.h"

/* How far along its curve a point is, from 0 to 1, when two classes take turns. */
static double along(size_t index, size_t count)
{
    const size_t step = index / 2, steps = (count - 1) / 2;
    return (double)step / (double)MAX(steps, 1);
}

static void place(double *example, double radius, double angle, size_t class)
{
    example[0] = radius * cos(angle);
    example[1] = radius * sin(angle);
    example[2] = (double)class;
}

static void circles(size_t index, size_t count G_GNUC_UNUSED, Random *random, double *example)
{
    place(example, index % 2 ? 1 : 2, random_between(random, 0, 2 * M_PI), index % 2);
}

static void moons(size_t index, size_t count, Random *random G_GNUC_UNUSED, double *example)
{
    place(example, 1, M_PI * along(index, count), index % 2);
    if (index % 2) {
        example[0] = 1 - example[0];
        example[1] = 0.5 - example[1];
    }
}

static void spiral(size_t index, size_t count, Random *random G_GNUC_UNUSED, double *example)
{
    const double out = 0.05 + 0.95 * along(index, count);
    place(example, 5 * out, 3.5 * M_PI * out + M_PI * (double)(index % 2), index % 2);
}

static void blobs(size_t index, size_t count G_GNUC_UNUSED, Random *random G_GNUC_UNUSED,
                  double *example)
{
    place(example, 2.5, M_PI / 2 + 2 * M_PI / 3 * (double)(index % 3), index % 3);
}

static void sine(size_t index G_GNUC_UNUSED, size_t count G_GNUC_UNUSED, Random *random,
                 double *example)
{
    example[0] = random_between(random, 0, 1);
    example[1] = sin(6 * example[0]);
}

const Builtin builtins[] = {
    {"iris", "three species of iris from four measurements",
     .credit = "R. A. Fisher (1936) and E. Anderson; UCI repository, CC BY 4.0"},
    {"wine", "three cultivars from 13 chemical measurements",
     .credit = "M. Forina and S. Aeberhard; UCI repository, CC BY 4.0"},
    {"cancer", "benign or malignant, from 30 features of cell nuclei",
     .credit = "W. Wolberg, W. N. Street and O. Mangasarian; UCI repository, CC BY 4.0"},
    {"digits", "handwritten digits as pictures of 8x8 pixels",
     .credit = "E. Alpaydin and C. Kaynak; UCI repository, CC BY 4.0", .image_side = 8},
    {"diabetes", "regression: a year's progression from ten measurements",
     .credit = "B. Efron, T. Hastie, I. Johnstone and R. Tibshirani (2004); scikit-learn, BSD"},
    {"linnerud", "regression: three body measurements from three exercises",
     .credit = "A. C. Linnerud, in M. Tenenhaus (1998); scikit-learn, BSD",
     .target = "weight,waist,pulse"},
    {"penguins", "three species, with text inputs and missing values",
     .credit = "K. Gorman and Palmer Station LTER; A. Horst and A. Hill, CC0"},
    {.name = "xor", "the four rows that no perceptron can learn"},
    {"circles", "one ring inside another", .generate = circles, 2, 400, 0.2},
    {"moons", "two interleaved half circles", .generate = moons, 2, 400, 0.2},
    {"spiral", "two arms wound round each other", .generate = spiral, 2, 600, 0.1},
    {"blobs", "three round clouds", .generate = blobs, 2, 300, 1},
    {"sine", "regression: sin 6x between 0 and 1", .generate = sine, 1, 200, 0.1},
    {.name = "encoder", "eight patterns to pass through a narrow hidden layer"},
    {"mazur", "the one row of a well-known worked example",
     .credit = "M. Mazur, A Step by Step Backpropagation Example (2015)", .target = "r1,r2"},
    {0},
};

const Builtin *builtin_find(const char *source)
{
    if (g_file_test(source, G_FILE_TEST_EXISTS) && !g_file_test(source, G_FILE_TEST_IS_DIR))
        return NULL;
    for (const Builtin *builtin = builtins; builtin->name; builtin++)
        if (strcmp(builtin->name, source) == 0)
            return builtin;
    return NULL;
}

Table *builtin_generate(const Builtin *builtin, const DataOptions *options, GError **error)
{
    static const char *const curve[] = {"x", "y"}, *const plane[] = {"x1", "x2", "class"};
    const gboolean is_curve = builtin->inputs == 1;
    const int width = is_curve ? 2 : 3;
    const size_t count = (size_t)(options->rows > 0 ? options->rows : builtin->rows);
    const double noise = options->has_noise ? options->noise : builtin->noise;

    g_autoptr(Table) table = table_new(builtin->name);
    table->origins = FROM_GENERATOR;
    table->format = "generated";
    table->named = TRUE;
    if (!table_set_width(table, (size_t)width, error) || !table_reserve(table, count, error))
        return NULL;
    for (int c = 0; c < width; c++) {
        table->columns[c].name = g_strdup(is_curve ? curve[c] : plane[c]);
        table->columns[c].precision = PRECISION_SINGLE;
    }
    Random random = random_stream((uint64_t)options->seed, RANDOM_DATA, 0);
    for (; table->rows < count; table->rows++) {
        double example[3];
        builtin->generate(table->rows, count, &random, example);
        /* Noise moves a point in the plane, but only the height of a curve. */
        for (int c = is_curve; c < 2; c++)
            example[c] += noise * random_normal(&random);
        for (int c = 0; c < width; c++)
            table_set_number(table, table->rows, c, example[c]);
    }
    table_note(table, "Generated with noise %s (--noise, --rows, --seed)",
               number_exact(noise).text);
    return g_steal_pointer(&table);
}

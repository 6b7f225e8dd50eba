#include "data/builtin.h"

#include "base/portable_math.h"

#define VISITS 5 /* by each patient */

/* How far along its curve a point is, from 0 to 1, when two classes take turns. */
static double along(size_t index, size_t count)
{
    const size_t step = index / 2, steps = (count - 1) / 2;
    return (double)step / (double)MAX(steps, 1);
}

static void place(double *example, double radius, double angle, size_t class)
{
    example[0] = radius * portable_cos(angle);
    example[1] = radius * portable_sin(angle);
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
    example[1] = portable_sin(6 * example[0]);
}

/* Each quadrant in turn gets a point, a little away from the axes. */
static void quadrants(size_t index, size_t count G_GNUC_UNUSED, Random *random, double *example)
{
    example[0] = random_between(random, 0.3, 5) * (index % 2 ? -1 : 1);
    example[1] = random_between(random, 0.3, 5) * (index / 2 % 2 ? -1 : 1);
    example[2] = example[0] * example[1] < 0;
}

/* Two hills and a hollow. */
static void hills(size_t index G_GNUC_UNUSED, size_t count G_GNUC_UNUSED, Random *random,
                  double *example)
{
    static const double bumps[][3] = {
        {-1.5, 1.2, 1}, {1.5, 1, 0.7}, {0, -1.4, -1}}; /* x1, x2, height */
    example[0] = random_between(random, -3, 3);
    example[1] = random_between(random, -3, 3);
    example[2] = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(bumps); i++) {
        const double across = example[0] - bumps[i][0], up = example[1] - bumps[i][1];
        example[2] += bumps[i][2] * portable_exp(-(across * across + up * up) / 2);
    }
}

static gboolean start_table(Table *table, const char *names, size_t count, GError **error)
{
    g_auto(GStrv) list = g_strsplit(names, ",", -1);
    if (!table_set_width(table, g_strv_length(list), error) || !table_reserve(table, count, error))
        return FALSE;
    for (int c = 0; c < table->width; c++) {
        table->columns[c].name = g_strdup(list[c]);
        table->columns[c].precision = PRECISION_SINGLE;
    }
    return TRUE;
}

/* Noise moves the points of a classification, but only the heights of a regression. */
static gboolean points(const Builtin *builtin, Table *table, size_t count, double noise,
                       Random *random, GError **error)
{
    const gboolean has_classes = builtin->task == TASK_CLASSIFICATION;
    const char *names = has_classes ? "x1,x2,class" : builtin->inputs == 1 ? "x,y" : "x1,x2,y";
    if (!start_table(table, names, count, error))
        return FALSE;
    for (; table->rows < count; table->rows++) {
        double example[3] = {0};
        builtin->shape(table->rows, count, random, example);
        for (int c = 0; c < table->width; c++) {
            if (has_classes == (c < builtin->inputs))
                example[c] += noise * random_normal(random);
            table_set_number(table, table->rows, c, example[c]);
        }
    }
    return TRUE;
}

/* The measurements say nothing about who is sick, so any score above 50% comes from a leak: from
 * the other visits of the same patient, or from the column `treated`. */
static gboolean patients(const Builtin *builtin, Table *table, size_t count, double noise,
                         Random *random, GError **error)
{
    if (!start_table(table, "patient,pulse,pressure,sugar,iron,treated,sick", count, error))
        return FALSE;
    g_autofree uint32_t *rows = g_new(uint32_t, count);
    for (size_t i = 0; i < count; i++)
        rows[i] = (uint32_t)i;
    random_shuffle(random, rows, count);
    for (size_t patient = 0; patient * VISITS < count; patient++) {
        char name[32];
        g_snprintf(name, sizeof name, "p%zu", patient + 1);
        for (int c = 0; c < table->width; c++) {
            const gboolean is_measured = c > 0 && c <= builtin->inputs;
            const double usual = is_measured ? random_normal(random) : 0;
            const char *word = c == 0 ? name : patient % 2 ? "yes" : "no";
            for (size_t i = patient * VISITS; i < MIN((patient + 1) * VISITS, count); i++)
                if (is_measured)
                    table_set_number(table, rows[i], c, usual + noise * random_normal(random));
                else
                    table_row(table, rows[i])[c] = column_intern(&table->columns[c], word, 0);
        }
    }
    table->rows = count;
    return TRUE;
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
    {"circles", "one ring inside another", .generate = points, circles, TASK_CLASSIFICATION, 2, 400,
     0.2},
    {"moons", "two interleaved half circles", .generate = points, moons, TASK_CLASSIFICATION, 2,
     400, 0.2},
    {"spiral", "two arms wound round each other", .generate = points, spiral, TASK_CLASSIFICATION,
     2, 600, 0.1},
    {"blobs", "three round clouds", .generate = points, blobs, TASK_CLASSIFICATION, 2, 300, 1},
    {"sine", "regression: sin 6x between 0 and 1", .generate = points, sine, TASK_REGRESSION, 1,
     200, 0.1},
    {.name = "encoder", "eight patterns to pass through a narrow hidden layer"},
    {"mazur", "the one row of a well-known worked example",
     .credit = "M. Mazur, A Step by Step Backpropagation Example (2015)", .target = "r1,r2"},
    {"quadrants", "XOR as a cloud: opposite quadrants share a class", .generate = points, quadrants,
     TASK_CLASSIFICATION, 2, 400, 0.1},
    {"hills", "regression: the height of two hills and a hollow", .generate = points, hills,
     TASK_REGRESSION, 2, 600, 0.05},
    {.name = "exam", "eight made-up students, whom one straight line separates"},
    {"patients", "made-up visits to a doctor, with two leaks to find", .target = "sick",
     .is_guarded = TRUE, patients, NULL, TASK_CLASSIFICATION, 4, 300, 0.1},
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
    const size_t count = (size_t)(options->rows > 0 ? options->rows : builtin->rows);
    const double noise = options->has_noise ? options->noise : builtin->noise;

    g_autoptr(Table) table = table_new(builtin->name);
    table->origins = FROM_GENERATOR;
    table->format = "generated";
    table->named = TRUE;
    Random random = random_stream((uint64_t)options->seed, RANDOM_DATA, 0);
    if (!builtin->generate(builtin, table, count, noise, &random, error))
        return NULL;
    table_note(table, "Generated with noise %s (--noise, --rows, --seed)",
               number_exact(noise).text);
    return g_steal_pointer(&table);
}

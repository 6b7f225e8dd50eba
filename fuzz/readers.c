/* The fuzz targets of all data formats share this: read the bytes, and use what was read. */
#include "fuzz.h"

#include "data/describe.h"
#include "data/findings.h"
#include "data/prepare/match.h"
#include "data/prepare/model.h"

#define MOST_CELLS 10000 /* a few bytes of a sparse format can stand for many */

static gboolean encode_batch(Table *batch, void *context, GError **error)
{
    const Model *model = context;
    gboolean has_targets;
    table_clear(model->table);
    if (!match_append(model->table, model->columns, batch, &has_targets, error))
        return FALSE;
    const RowSet rows = {NULL, model->table->rows};
    g_autofree float *inputs =
        g_new(float, rows.count *(size_t)encoder_input_count(model->encoder));
    encoder_encode(model->encoder, model->table, rows, inputs);
    return TRUE;
}

static void use_problem(const Problem *problem, const DataOptions *options, Source *again)
{
    g_strfreev(describe_lines(problem->dataset, problem, TRUE));
    g_ptr_array_unref(problem_findings(problem));
    g_free(problem_fingerprint(problem));
    g_autoptr(Problem) fold G_GNUC_UNUSED = problem_fold(problem, 2, 1, NULL);
    json_auto_t *file = json_object();
    problem_save_encoding(problem, file);
    g_autoptr(GError) error = NULL;
    g_autoptr(Model) model = model_read(file, &error);
    g_assert_no_error(error);
    const ReadRequest request = {options, .like = model->table, .take = encode_batch,
                                 .context = model};
    table_free(table_read_source(again, &request, NULL));
}

int fuzz_reader(const Format *format, const uint8_t *bytes, size_t size)
{
    static const DataOptions choices[] = {
        {0},
        {.missing = "0,x", .scale = SCALE_UNIT, .rows = 12},
        {.derive = "1^2,sin(1)", .class_weight = "balanced"},
        {.split_by = "1", .log_target = TRUE},
        {.categorical = "1", .decimal = ",", .task = TASK_CLASSIFICATION},
        {.inputs = "1-2", .image = "2x1", .downsample = 2, .header = TRUE},
        {.encoding = "windows-1252", .target = "1-2", .no_header = TRUE},
    };
    const DataOptions *options = &choices[size % G_N_ELEMENTS(choices)];
    g_autoptr(GString) text = g_string_new_len((const char *)bytes, (gssize)size);
    if (format->recognize && !format->recognize((Span){text->str, text->str + size}))
        return -1;
    const ReadRequest request = {.options = options};
    g_autoptr(GError) error = NULL;
    g_autoptr(Table) table =
        table_read_source(source_of_bytes("fuzz", text->str, size), &request, &error);
    g_assert((table == NULL) == (error != NULL));
    if (!table || table->rows * (size_t)table->width > MOST_CELLS)
        return table ? -1 : 0;
    g_autoptr(Dataset) dataset = dataset_new(g_steal_pointer(&table), NULL, options, NULL);
    if (dataset && dataset->fault)
        g_strfreev(describe_lines(dataset, NULL, TRUE));
    g_autoptr(Problem) problem = dataset ? problem_new(dataset, options, NULL) : NULL;
    if (problem)
        use_problem(problem, options, source_of_bytes("again", text->str, size));
    return 0;
}

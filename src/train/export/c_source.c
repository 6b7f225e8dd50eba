/* This file writes a network as one C99 file, which needs only math.h and allocates nothing. */
#include "train/export/exported.h"

#include "base/text.h"

#include <string.h>

#define NUMBERS_ON_A_LINE 6
#define COLUMN_BYTES 48 /* of an entry in the file's table of columns */

/* A double as C must see it: 2 would make a division whole. */
static NumberText literal(double value)
{
    NumberText number = number_exact(value);
    if (isinf(value))
        g_strlcpy(number.text, value < 0 ? "-INFINITY" : "INFINITY", sizeof number.text);
    else if (!strpbrk(number.text, ".e"))
        g_strlcat(number.text, ".0", sizeof number.text);
    return number;
}

static size_t stack_bytes(const Exported *exported)
{
    const Encoder *encoder = exported->model->encoder;
    const Net *net = exported->net;
    size_t floats = net->layers[0].inputs + (encoder->downsample > 1 ? encoder->feature_count : 0);
    for (int l = 0; l < net->depth; l++)
        floats += net->layers[l].units;
    return floats * sizeof(float);
}

static void write_comment(FILE *out, const Exported *exported)
{
    g_autofree char *text = exported_description(exported);
    g_autoptr(GString) description = g_string_new(g_strchomp(text));
    /* With these JSON escapes, no name can end the comment, open another, or form a trigraph. */
    g_string_replace(description, "*/", "*\\/", 0);
    g_string_replace(description, "/*", "/\\u002a", 0);
    g_string_replace(description, "??", "?\\u003f", 0);
    g_string_replace(description, "\n", "\n * ", 0);
    g_string_replace(description, " \n", "\n", 0);
    const size_t flash = net_weight_count(exported->net) * sizeof(float) +
                         (size_t)exported->model->encoder->feature_count * COLUMN_BYTES;
    fprintf(out,
            "/* A neural network that was trained with mlpscope. Link it with -lm, and call:\n *\n"
            " *     void %s_predict(const float *input, float *output);\n *\n * %s\n *\n"
            " * Flash: %zu bytes for its tables, plus its code and that of math.h.\n"
            " * Stack: %zu bytes for its arrays, plus a few variables. It allocates nothing.\n"
            " * Do not compile it with -ffast-math, which hides NaN.\n */\n#include <math.h>\n\n",
            exported->name, description->str, flash, stack_bytes(exported));
}

static void write_columns(FILE *out, const Encoder *encoder)
{
    fprintf(out,
            "/* A missing cell becomes `fill`. A cell is then clipped to `low` and `high`, and "
            "scaled. */\n"
            "static const struct column {\n    double fill, low, high, offset, multiplier;\n"
            "    int categories; /* 0 for a number */\n} columns[%d] = {\n",
            encoder->feature_count);
    for (int i = 0; i < encoder->feature_count; i++) {
        const Feature *feature = &encoder->features[i];
        const ColumnRule rule = column_rule(feature);
        fprintf(out, "    {%s, %s, %s, %s, %s, %d},\n", literal(rule.fill).text,
                literal(rule.low).text, literal(rule.high).text, literal(feature->offset).text,
                literal(feature->multiplier).text, feature->levels ? feature_width(feature) : 0);
    }
    fputs("};\n\n", out);
}

static void write_weights(FILE *out, const Net *net)
{
    fputs("/* Each layer lists its units in turn: a unit's bias, and then a weight for each input. "
          "*/\n",
          out);
    for (int l = 0; l < net->depth; l++) {
        const Layer *layer = &net->layers[l];
        fprintf(out, "static const float layer%d[%dL * (1 + %d)] = {", l + 1, layer->units,
                layer->inputs);
        for (int unit = 0; unit < layer->units; unit++)
            for (int source = 0; source <= layer->inputs; source++)
                fprintf(out, "%s%#.9gf,", source % NUMBERS_ON_A_LINE == 0 ? "\n    " : " ",
                        *layer_weight(layer, unit, source));
        fputs("\n};\n\n", out);
    }
}

static const char always_needed[] =
    "static double cell(const float *input, int c)\n"
    "{\n"
    "    const double value = isnan(input[c]) ? columns[c].fill : (double)input[c];\n"
    "    if (value < columns[c].low)\n"
    "        return columns[c].low;\n"
    "    return value > columns[c].high ? columns[c].high : value;\n"
    "}\n\n"
    "/* A number becomes one input. A category becomes a 0 or a 1 for each that there is. */\n"
    "static void encode(const float *input, int count, float *x)\n"
    "{\n"
    "    for (int c = 0; c < count; c++) {\n"
    "        const struct column *column = &columns[c];\n"
    "        const double value = cell(input, c);\n"
    "        if (column->categories == 0)\n"
    "            *x++ = (float)((value - column->offset) * column->multiplier);\n"
    "        for (int k = 0; k < column->categories; k++)\n"
    "            *x++ = (float)(((value == k) - column->offset) * column->multiplier);\n"
    "    }\n"
    "}\n\n"
    "static void weigh(const float *weights, const float *x, int inputs, float *sums, int units)\n"
    "{\n"
    "    for (int unit = 0; unit < units; unit++) {\n"
    "        float sum = *weights++;\n"
    "        for (int i = 0; i < inputs; i++)\n"
    "            sum += *weights++ * x[i];\n"
    "        sums[unit] = sum;\n"
    "    }\n"
    "}\n\n";

static const char for_derived_inputs[] =
    "/* Scales a derived input. Where its formula has no value, as log(0) has none, it takes "
    "`fill`. */\n"
    "static float derived(double value, double fill, double offset, double multiplier)\n"
    "{\n"
    "    return (float)(((fabs(value) <= 3.4028234663852886e38 ? value : fill) - offset) * "
    "multiplier);\n"
    "}\n\n";

static const char for_downsampling[] =
    "/* Averages each square of `side` by `side` pixels. Those at the edges may be smaller. */\n"
    "static void downsample(const float *pixels, int width, int height, int side, float *x)\n"
    "{\n"
    "    for (int top = 0; top < height; top += side)\n"
    "        for (int left = 0; left < width; left += side) {\n"
    "            float sum = 0, count = 0;\n"
    "            for (int row = top; row < top + side && row < height; row++)\n"
    "                for (int c = left; c < left + side && c < width; c++, count++)\n"
    "                    sum += pixels[row * width + c];\n"
    "            *x++ = sum / count;\n"
    "        }\n"
    "}\n\n";

static const char for_softmax[] = "static void apply_softmax(float *v, int count)\n"
                                  "{\n"
                                  "    float largest = v[0], total = 0;\n"
                                  "    for (int i = 0; i < count; i++)\n"
                                  "        largest = v[i] > largest ? v[i] : largest;\n"
                                  "    for (int i = 0; i < count; i++)\n"
                                  "        total += v[i] = expf(v[i] - largest);\n"
                                  "    for (int i = 0; i < count; i++)\n"
                                  "        v[i] /= total;\n"
                                  "}\n\n";

/* NULL for an activation that does nothing. */
static char *function_for(Activation activation)
{
    if (activation != ACTIVATION_SOFTMAX && !activation_table[activation].c_value)
        return NULL;
    return g_strdelimit(g_strconcat("apply_", activation_names[activation], NULL), "-", '_');
}

static void write_activations(FILE *out, const Net *net)
{
    gboolean written[G_N_ELEMENTS(activation_table)] = {0};
    for (int l = 0; l < net->depth; l++) {
        const Activation activation = net->layers[l].activation;
        g_autofree char *function = function_for(activation);
        if (activation == ACTIVATION_SOFTMAX)
            fputs(for_softmax, out);
        else if (function && !written[activation])
            fprintf(out,
                    "static void %s(float *v, int count)\n{\n    for (int i = 0; i < count; i++)\n "
                    "       v[i] = %s;\n}\n\n",
                    function, activation_table[activation].c_value);
        written[activation] = TRUE;
    }
}

static char *expression_of(const Encoder *encoder, const Formula *formula)
{
    g_autoptr(GPtrArray) stack = g_ptr_array_new();
    for (const FormulaStep *step = formula->steps; step < formula->steps + formula->count; step++) {
        const FormulaOperation operation = step->operation;
        const char *name = formula_operation_names[operation];
        const gboolean takes_two = operation >= FORMULA_ADD && operation <= FORMULA_POWER;
        g_autofree char *top =
            operation >= FORMULA_ADD ? g_ptr_array_steal_index(stack, stack->len - 1) : NULL;
        g_autofree char *left = takes_two ? g_ptr_array_steal_index(stack, stack->len - 1) : NULL;
        char *result;
        if (operation == FORMULA_NUMBER)
            result = g_strdup(literal(step->number).text);
        else if (operation == FORMULA_COLUMN)
            result =
                g_strdup_printf("cell(input, %d)", (int)(encoder->derived.feature_of[step->column] -
                                                         encoder->features));
        else if (operation == FORMULA_POWER)
            result = g_strdup_printf("pow(%s, %s)", left, top);
        else if (takes_two)
            result = g_strdup_printf("(%s %s %s)", left, name, top);
        else
            result = g_strdup_printf("%s(%s)", operation == FORMULA_NEGATE ? "-" : name, top);
        g_ptr_array_add(stack, result);
    }
    return g_ptr_array_steal_index(stack, 0);
}

static void write_encoding(FILE *out, const Encoder *encoder, int inputs)
{
    fprintf(out, "    float z0[%d];\n", inputs);
    if (encoder->downsample > 1)
        fprintf(out,
                "    float pixels[%d];\n    encode(input, %d, pixels);\n    downsample(pixels, %d, "
                "%d, %d, z0);\n",
                encoder->feature_count, encoder->feature_count, encoder->image_width,
                encoder->image_height, encoder->downsample);
    else
        fprintf(out, "    encode(input, %d, z0);\n", encoder->feature_count);
    for (int k = 0; k < encoder->derived.count; k++) {
        const DerivedInput *input = &encoder->derived.inputs[k];
        g_autofree char *expression = expression_of(encoder, &input->formula);
        fprintf(out, "    z0[%d] = derived(%s,\n        %s, %s, %s);\n",
                inputs - encoder->derived.count + k, expression, literal(input->feature.fill).text,
                literal(input->feature.offset).text, literal(input->feature.multiplier).text);
    }
}

static void write_answers(FILE *out, const Exported *exported)
{
    const Encoder *encoder = exported->model->encoder;
    const int last = exported->net->depth, outputs = net_outputs(exported->net);
    if (outputs < exported_answer_count(exported))
        fprintf(out, "    output[0] = 1 - z%d[0];\n    output[1] = z%d[0];\n", last, last);
    else if (exported->model->classes)
        fprintf(out, "    for (int k = 0; k < %d; k++)\n        output[k] = z%d[k];\n", outputs,
                last);
    for (int t = 0; t < encoder->target_count; t++) {
        const Feature *target = &encoder->targets[t];
        g_autofree char *value =
            g_strdup_printf("%s + (double)z%d[%d] / %s", literal(target->offset).text, last, t,
                            literal(target->multiplier).text);
        if (target->logarithmic)
            fprintf(out, "    output[%d] = (float)(exp(%s) - %s);\n", t, value,
                    literal(target->shift).text);
        else
            fprintf(out, "    output[%d] = (float)(%s);\n", t, value);
    }
}

static void write_predict(FILE *out, const Exported *exported)
{
    const Net *net = exported->net;
    g_autofree char *signature =
        g_strdup_printf("void %s_predict(const float *input, float *output)", exported->name);
    fprintf(out,
            "%s;\n\n/* z0 holds the inputs of the network, z1 the outputs of its first layer, and "
            "so on. */\n%s\n{\n",
            signature, signature);
    write_encoding(out, exported->model->encoder, net->layers[0].inputs);
    for (int l = 1; l <= net->depth; l++) {
        const Layer *layer = &net->layers[l - 1];
        fprintf(out, "\n    float z%d[%d];\n    weigh(layer%d, z%d, %d, z%d, %d);\n", l,
                layer->units, l, l - 1, layer->inputs, l, layer->units);
        g_autofree char *function = function_for(layer->activation);
        if (function)
            fprintf(out, "    %s(z%d, %d);\n", function, l, layer->units);
    }
    fputc('\n', out);
    write_answers(out, exported);
    fputs("}\n", out);
}

void c_source_write(FILE *stream, void *context)
{
    const Exported *exported = context;
    const Encoder *encoder = exported->model->encoder;
    write_comment(stream, exported);
    write_columns(stream, encoder);
    write_weights(stream, exported->net);
    fputs(always_needed, stream);
    if (encoder->derived.count > 0)
        fputs(for_derived_inputs, stream);
    if (encoder->downsample > 1)
        fputs(for_downsampling, stream);
    write_activations(stream, exported->net);
    write_predict(stream, exported);
}

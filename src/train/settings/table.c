#include "train/settings/settings.h"

const char *const setting_group_names[] = {
    "Network", "Learning", "Stopping", "Data", "Reading", "Single commands", "Results", "Screen",
};

static const char *const task_names[] = {"auto", "classification", "regression", NULL};
static const char *const scale_names[] = {"standard", "unit", "symmetric", "none", NULL};
static const char *const format_names[] = {"text", "markdown", "latex", NULL};
static const char *const figure_names[] = {"overview",  "curves",  "weights", "boundary",
                                           "confusion", "surface", NULL};
static const char *const glyph_names[] = {"braille", "block", "ascii", NULL};
static const char *const theme_names[] = {"dark", "light", "mono", NULL};

#define HUGE_COUNT 1e15
#define ROW(name_, group_, type_, field, change_)                   \
    .name = (name_), .group = GROUP_##group_, .type = TYPE_##type_, \
    .offset = offsetof(Settings, field), .change = CHANGE_##change_

const Setting settings_table[] = {
    {ROW("hidden", NETWORK, SIZES, hidden, LIVE), .argument = "N,...", .max = NET_MAX_UNITS,
     .help = "units in each hidden layer, as 8 or 16,8 or 16x8; 0 is the perceptron"},
    {ROW("activation", NETWORK, CHOICES, activation, LIVE), .argument = "NAME,...",
     .initial = "sigmoid", .choices = activation_names,
     .help = "of the hidden units, one for all or one a layer: " HIDDEN_ACTIVATION_NAMES},
    {ROW("output", NETWORK, CHOICE, output, RESTART), .argument = "NAME",
     .choices = activation_names,
     .help = "activation of the output units: sigmoid, softmax, linear or step"},
    {ROW("init", NETWORK, REAL, init, RESTART), .argument = "R", .initial = "glorot", .max = 1000,
     .least = 0.01, .word = "glorot", .word_value = INIT_GLOROT,
     .help = "draw starting weights between -R and R, or by Glorot's rule"},
    {ROW("weights", NETWORK, FILE, weights, RESTART), .argument = "FILE",
     .help = "take starting weights, sizes and activations from a JSON file"},
    {ROW("freeze-bias", NETWORK, FLAG, freeze_bias, LIVE), .help = "never change the biases"},

    {ROW("loss", LEARNING, CHOICE, loss, RESTART), .argument = "NAME", .choices = loss_names,
     .help = "what is descended: squared or cross-entropy"},
    {ROW("rate", LEARNING, REAL, rate, LIVE), .argument = "X", .max = 1e30, .least = 1e-6,
     .help = "learning rate"},
    {ROW("momentum", LEARNING, REAL, momentum, LIVE), .argument = "X", .max = 0.9999, .step = 0.1,
     .help = "share of the previous change added to each update, from 0 to under 1"},
    {ROW("batch", LEARNING, INTEGER, batch, LIVE), .argument = "N", .min = 1, .max = 1e9,
     .word = "all", .word_value = BATCH_ALL,
     .help = "rows in an update: 1 is online learning, and all is offline"},
    {ROW("sum-batch", LEARNING, FLAG, sum_batch, LIVE),
     .help = "sum a batch's gradients instead of averaging them"},
    {ROW("decay", LEARNING, REAL, decay, LIVE), .argument = "D", .initial = "0", .max = 1e6,
     .least = 1e-4, .help = "divide the rate by 1 + D * epochs"},
    {ROW("l1", LEARNING, REAL, l1, LIVE), .argument = "X", .initial = "0", .max = 1e6,
     .least = 1e-5, .help = "add X * sign(w) to each weight's gradient"},
    {ROW("l2", LEARNING, REAL, l2, LIVE), .argument = "X", .initial = "0", .max = 1e6,
     .least = 1e-4, .help = "add X * w to each weight's gradient"},
    {ROW("optimizer", LEARNING, CHOICE, optimizer, LIVE), .argument = "NAME", .initial = "sgd",
     .choices = optimizer_names, .help = "sgd, nesterov or adam"},
    {ROW("no-shuffle", LEARNING, FLAG, no_shuffle, RESTART),
     .help = "take the rows in the file's order in every epoch"},
    {ROW("seed", LEARNING, INTEGER, seed, RESTART), .argument = "N", .initial = "1",
     .max = HUGE_COUNT, .step = 1, .help = "seed of the split, the weights and the shuffling"},
    {ROW("at", LEARNING, LINES, at, NEVER), .argument = "U:NAME=VALUE",
     .help = "change a setting once U updates are done; may be repeated"},

    {ROW("epochs", STOPPING, INTEGER, epochs, LIMIT), .argument = "N", .max = HUGE_COUNT,
     .least = 1, .help = "stop after N epochs in all"},
    {ROW("updates", STOPPING, INTEGER, updates, LIMIT), .argument = "N", .initial = "0",
     .max = HUGE_COUNT, .least = 1, .help = "stop after N updates in all; 0 never does"},
    {ROW("patience", STOPPING, INTEGER, patience, LIMIT), .argument = "N", .max = HUGE_COUNT,
     .least = 1, .help = "stop after N epochs with no new low in validation loss; 0 never does"},
    {ROW("stop-error", STOPPING, REAL, stop_error, LIMIT), .argument = "E", .initial = "0",
     .max = 1e30, .least = 1e-4, .help = "stop when the training loss falls to E; 0 never does"},
    {ROW("eval-every", STOPPING, INTEGER, eval_every, LIVE), .argument = "N", .initial = "1",
     .min = 1, .max = HUGE_COUNT, .help = "measure the errors every N epochs, and at both ends"},

    {ROW("target", DATA, TEXT, data.target, RESTART), .argument = "COLUMNS",
     .help = "what to predict: names, or numbers from 1, with commas; 5-7 is a range"},
    {ROW("ignore", DATA, TEXT, data.ignore, RESTART), .argument = "COLUMNS",
     .help = "leave these columns out"},
    {ROW("inputs", DATA, TEXT, data.inputs, RESTART), .argument = "COLUMNS",
     .help = "use exactly these columns as inputs"},
    {ROW("categorical", DATA, TEXT, data.categorical, RESTART), .argument = "COLUMNS",
     .help = "read these columns as categories"},
    {ROW("task", DATA, CHOICE, data.task, RESTART), .argument = "NAME", .initial = "auto",
     .choices = task_names, .help = "classification or regression"},
    {ROW("split", DATA, SPLIT, data.split, RESTART), .argument = "A,B,C",
     .help = "proportions for training, validation and test (60,20,20)"},
    {ROW("validation", DATA, FILE, data.validation, RESTART), .argument = "FILE",
     .help = "take the validation rows from this file"},
    {ROW("test", DATA, FILE, data.test, RESTART), .argument = "FILE",
     .help = "take the test rows from this file"},
    {ROW("scale", DATA, CHOICE, data.scale, RESTART), .argument = "NAME", .initial = "standard",
     .choices = scale_names,
     .help = "of inputs and regression targets: standard, unit, symmetric or none"},
    {ROW("rows", DATA, INTEGER, data.rows, RESTART), .argument = "N", .min = 1, .max = 1e9,
     .help = "use only N rows, or generate N"},
    {ROW("noise", DATA, REAL, data.noise, RESTART), .argument = "S", .max = 1000, .step = 0.05,
     .help = "standard deviation of the noise in generated data"},

    {ROW("header", READING, FLAG, data.header, RESTART), .help = "the first row holds names"},
    {ROW("no-header", READING, FLAG, data.no_header, RESTART), .help = "the first row is data"},
    {ROW("separator", READING, TEXT, data.separator, RESTART), .argument = "C",
     .help = "between fields: a character, tab or space"},
    {ROW("decimal", READING, TEXT, data.decimal, RESTART), .argument = "C",
     .help = "the decimal mark: a point or a comma"},
    {ROW("missing", READING, TEXT, data.missing, RESTART), .argument = "WORDS",
     .help = "what marks a missing value, in place of the usual words"},
    {ROW("encoding", READING, TEXT, data.encoding, RESTART), .argument = "NAME",
     .help = "of text that is not UTF-8, such as windows-1252"},
    {ROW("labels", READING, FILE, data.labels, RESTART), .argument = "FILE",
     .help = "the labels of IDX images"},
    {ROW("test-labels", READING, FILE, data.test_labels, RESTART), .argument = "FILE",
     .help = "the labels of the IDX images in --test"},
    {ROW("image", READING, TEXT, data.image, RESTART), .argument = "WxH",
     .help = "the inputs are the pixels of a picture"},
    {ROW("downsample", READING, INTEGER, data.downsample, RESTART), .argument = "N", .min = 1,
     .max = 10000, .step = 1, .help = "average each square of N by N pixels"},

    {ROW("folds", COMMAND, INTEGER, folds, NEVER), .argument = "K", .initial = "5", .min = 2,
     .max = 10000, .step = 1, .help = "kfold: the number of folds"},
    {ROW("vary", COMMAND, LINES, vary, NEVER), .argument = "NAME=A,B",
     .help = "sweep: a setting and the values to try; may be repeated"},
    {ROW("repeats", COMMAND, INTEGER, repeats, NEVER), .argument = "N", .initial = "1", .min = 1,
     .max = 10000, .step = 1, .help = "sweep: runs of each combination, from new weights"},
    {ROW("blank", COMMAND, FLAG, blank, NEVER), .help = "step: leave the answers out"},
    {ROW("format", COMMAND, CHOICE, format, NEVER), .argument = "NAME", .initial = "text",
     .choices = format_names, .help = "step: text, markdown or latex"},

    {ROW("save", RESULTS, FILE, save, NEVER), .argument = "FILE",
     .help = "save the run, for predict, --load and --weights"},
    {ROW("load", RESULTS, FILE, load, NEVER), .argument = "FILE",
     .help = "go on with a saved run; other options override its settings"},
    {ROW("log", RESULTS, FILE, log, NEVER), .argument = "FILE",
     .help = "write the errors as CSV, a line for each evaluation"},
    {ROW("plot", RESULTS, FILE, plot, NEVER), .argument = "FILE",
     .help = "draw the result as .png, .svg or .pdf"},
    {ROW("figure", RESULTS, CHOICE, figure, NEVER), .argument = "NAME", .initial = "overview",
     .choices = figure_names,
     .help = "what --plot draws: overview, curves, weights, boundary, confusion or surface"},
    {ROW("json", RESULTS, FLAG, json, NEVER), .help = "print the result as JSON"},

    {ROW("paused", SCREEN, FLAG, paused, NEVER), .help = "open paused"},
    {ROW("pace", SCREEN, REAL, pace, NEVER), .argument = "N", .min = 1e-6, .max = 1e9,
     .word = "max", .word_value = PACE_MAX, .help = "epochs a second, or max"},
    {ROW("glyphs", SCREEN, CHOICE, glyphs, NEVER), .argument = "NAME", .choices = glyph_names,
     .help = "what curves are drawn with: braille, block or ascii"},
    {ROW("theme", SCREEN, CHOICE, theme, NEVER), .argument = "NAME", .choices = theme_names,
     .help = "dark, light or mono"},
    {ROW("no-mouse", SCREEN, FLAG, no_mouse, NEVER), .help = "leave the mouse to the terminal"},
    {ROW("threads", SCREEN, INTEGER, threads, NEVER), .argument = "N", .min = 1, .max = 1024,
     .step = 1, .help = "cores to use, in any command (all of them); results do not depend on it"},
};

const size_t settings_count = G_N_ELEMENTS(settings_table);

G_STATIC_ASSERT(G_N_ELEMENTS(settings_table) <= 64); /* the bits of Settings.given */

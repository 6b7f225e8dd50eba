/* The table of everything that defines a run. */
#include "train/settings/settings.h"

const char *const setting_group_names[] = {
    "Network", "Learning", "Stopping", "Data", "Reading", "Single commands", "Results", "Screen",
};

static const char *const task_names[] = {"auto", "classification", "regression", NULL};
static const char *const scale_names[] = {"standard", "unit", "symmetric", "none", NULL};

#define HUGE_COUNT 1e15
#define ROW(id, name_, group_, type_, field, change_, ...) \
    [SETTING_##id] = {.name = (name_),                     \
                      .group = GROUP_##group_,             \
                      .type = TYPE_##type_,                \
                      .offset = offsetof(Settings, field), \
                      .change = CHANGE_##change_,          \
                      __VA_ARGS__}

const Setting settings_table[SETTING_COUNT] = {
    ROW(HIDDEN, "hidden", NETWORK, SIZES, hidden, LIVE, .argument = "N,...", .max = NET_MAX_UNITS,
        .help = "units in each hidden layer, as 8 or 16,8 or 16x8; 0 is the perceptron"),
    ROW(ACTIVATION, "activation", NETWORK, CHOICES, activation, LIVE, .argument = "NAME,...",
        .initial = "sigmoid", .choices = activation_names,
        .help = "of the hidden units, one for all or one a layer: " HIDDEN_ACTIVATION_NAMES),
    ROW(OUTPUT, "output", NETWORK, CHOICE, output, RESTART, .argument = "NAME",
        .choices = activation_names,
        .help = "activation of the output units: softmax, " HIDDEN_ACTIVATION_NAMES),
    ROW(INIT, "init", NETWORK, REAL, init, RESTART, .argument = "R", .initial = "glorot",
        .max = 1000, .least = 0.01, .word = "glorot", .word_value = INIT_GLOROT,
        .help = "draw starting weights between -R and R, or by Glorot's rule"),
    ROW(WEIGHTS, "weights", NETWORK, FILE, weights, RESTART, .argument = "FILE",
        .help = "take starting weights, sizes and activations from a JSON file"),
    ROW(FREEZE_BIAS, "freeze-bias", NETWORK, FLAG, freeze_bias, LIVE,
        .help = "never change the biases"),

    ROW(LOSS, "loss", LEARNING, CHOICE, loss, RESTART, .argument = "NAME", .choices = loss_names,
        .help = "what is descended: squared or cross-entropy"),
    ROW(RATE, "rate", LEARNING, REAL, rate, LIVE, .argument = "X", .max = 1e30, .least = 1e-6,
        .help = "learning rate"),
    ROW(MOMENTUM, "momentum", LEARNING, REAL, momentum, LIVE, .argument = "X", .max = 0.9999,
        .step = 0.1,
        .help = "share of the previous change added to each update, from 0 to under 1"),
    ROW(BATCH, "batch", LEARNING, INTEGER, batch, LIVE, .argument = "N", .min = 1, .max = 1e9,
        .word = "all", .word_value = BATCH_ALL,
        .help = "rows in an update: 1 is online learning, and all is offline"),
    ROW(SUM_BATCH, "sum-batch", LEARNING, FLAG, sum_batch, LIVE,
        .help = "sum a batch's gradients instead of averaging them"),
    ROW(DECAY, "decay", LEARNING, REAL, decay, LIVE, .argument = "D", .initial = "0", .max = 1e6,
        .least = 1e-4, .help = "divide the rate by 1 + D * epochs"),
    ROW(L1, "l1", LEARNING, REAL, l1, LIVE, .argument = "X", .initial = "0", .max = 1e6,
        .least = 1e-5, .help = "add X * sign(w) to each weight's gradient"),
    ROW(L2, "l2", LEARNING, REAL, l2, LIVE, .argument = "X", .initial = "0", .max = 1e6,
        .least = 1e-4, .help = "add X * w to each weight's gradient"),
    ROW(OPTIMIZER, "optimizer", LEARNING, CHOICE, optimizer, LIVE, .argument = "NAME",
        .initial = "sgd", .choices = optimizer_names, .help = "sgd, nesterov or adam"),
    ROW(NO_SHUFFLE, "no-shuffle", LEARNING, FLAG, no_shuffle, RESTART,
        .help = "take the rows in the file's order in every epoch"),
    ROW(SEED, "seed", LEARNING, INTEGER, seed, RESTART, .argument = "N", .initial = "1",
        .max = HUGE_COUNT, .step = 1, .help = "seed of the split, the weights and the shuffling"),
    ROW(AT, "at", LEARNING, LINES, at, NEVER, .argument = "WHEN:NAME=VALUE",
        .help = "change a setting after 500 updates (500) or 10 epochs (10e); may be repeated"),

    ROW(EPOCHS, "epochs", STOPPING, INTEGER, epochs, LIMIT, .argument = "N", .max = HUGE_COUNT,
        .least = 1, .help = "stop after N epochs in all"),
    ROW(UPDATES, "updates", STOPPING, INTEGER, updates, LIMIT, .argument = "N", .initial = "0",
        .max = HUGE_COUNT, .least = 1, .help = "stop after N updates in all; 0 never does"),
    ROW(PATIENCE, "patience", STOPPING, INTEGER, patience, LIMIT, .argument = "N",
        .max = HUGE_COUNT, .least = 1,
        .help = "stop after N epochs with no new low in validation loss; 0 never does"),
    ROW(STOP_ERROR, "stop-error", STOPPING, REAL, stop_error, LIMIT, .argument = "E",
        .initial = "0", .max = 1e30, .least = 1e-4,
        .help = "stop when the training loss falls to E; 0 never does"),
    ROW(EVAL_EVERY, "eval-every", STOPPING, INTEGER, eval_every, LIVE, .argument = "N",
        .initial = "1", .min = 1, .max = HUGE_COUNT,
        .help = "measure the errors every N epochs, and at both ends"),

    ROW(TARGET, "target", DATA, TEXT, data.target, RESTART, .argument = "COLUMNS",
        .help = "what to predict: names, or numbers from 1, with commas; 5-7 is a range"),
    ROW(IGNORE, "ignore", DATA, TEXT, data.ignore, RESTART, .argument = "COLUMNS",
        .help = "leave these columns out"),
    ROW(INPUTS, "inputs", DATA, TEXT, data.inputs, RESTART, .argument = "COLUMNS",
        .help = "use exactly these columns as inputs"),
    ROW(CATEGORICAL, "categorical", DATA, TEXT, data.categorical, RESTART, .argument = "COLUMNS",
        .help = "read these columns as categories"),
    ROW(TASK, "task", DATA, CHOICE, data.task, RESTART, .argument = "NAME", .initial = "auto",
        .choices = task_names, .help = "classification or regression"),
    ROW(SPLIT, "split", DATA, SPLIT, data.split, RESTART, .argument = "A,B,C",
        .help = "proportions for training, validation and test (60,20,20)"),
    ROW(VALIDATION, "validation", DATA, FILE, data.validation, RESTART, .argument = "FILE",
        .help = "take the validation rows from this file"),
    ROW(TEST, "test", DATA, FILE, data.test, RESTART, .argument = "FILE",
        .help = "take the test rows from this file"),
    ROW(SCALE, "scale", DATA, CHOICE, data.scale, RESTART, .argument = "NAME",
        .initial = "standard", .choices = scale_names,
        .help = "of inputs and regression targets: standard, unit, symmetric or none"),
    ROW(ROWS, "rows", DATA, INTEGER, data.rows, RESTART, .argument = "N", .min = 1, .max = 1e9,
        .help = "use only N rows, or generate N"),
    ROW(NOISE, "noise", DATA, REAL, data.noise, RESTART, .argument = "S", .max = 1000, .step = 0.05,
        .help = "standard deviation of the noise in generated data"),

    ROW(HEADER, "header", READING, FLAG, data.header, RESTART, .help = "the first row holds names"),
    ROW(NO_HEADER, "no-header", READING, FLAG, data.no_header, RESTART,
        .help = "the first row is data"),
    ROW(SEPARATOR, "separator", READING, TEXT, data.separator, RESTART, .argument = "C",
        .help = "between fields: a character, tab or space"),
    ROW(DECIMAL, "decimal", READING, TEXT, data.decimal, RESTART, .argument = "C",
        .help = "the decimal mark: a point or a comma"),
    ROW(MISSING, "missing", READING, TEXT, data.missing, RESTART, .argument = "WORDS",
        .help = "what marks a missing value, in place of the usual words"),
    ROW(EXACT_TEXT, "exact-text", READING, FLAG, data.exact_text, RESTART,
        .help = "keep spellings such as Yes and yes apart"),
    ROW(ENCODING, "encoding", READING, TEXT, data.encoding, RESTART, .argument = "NAME",
        .help = "of text that is not UTF-8, such as windows-1252"),
    ROW(LABELS, "labels", READING, FILE, data.labels, RESTART, .argument = "FILE",
        .help = "the labels of IDX images"),
    ROW(TEST_LABELS, "test-labels", READING, FILE, data.test_labels, RESTART, .argument = "FILE",
        .help = "the labels of the IDX images in --test"),
    ROW(IMAGE, "image", READING, TEXT, data.image, RESTART, .argument = "WxH",
        .help = "the inputs are the pixels of a picture"),
    ROW(DOWNSAMPLE, "downsample", READING, INTEGER, data.downsample, RESTART, .argument = "N",
        .min = 1, .max = 10000, .step = 1, .help = "average each square of N by N pixels"),
};

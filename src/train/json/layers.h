/* These functions turn networks into JSON and back. There are two forms: the plain numbers of
 * "layers", which people and other programs read, and a packed form for the rest of a run. */
#pragma once

#include "net/net.h"
#include "train/json/writer.h"

/* A "layers" array, with a row of numbers for each unit. The weights must be finite. */
void saved_write_layers(JsonWriter *writer, const Net *net);
Net *saved_read_layers(const json_t *layers, GError **error);

/* The network of a --weights file, or of the built-in weights of that name. */
Net *saved_read_weights(const char *path, GError **error);

/* The packed form, which holds any float bit for bit. */
void saved_pack_net(JsonWriter *writer, const Net *net);
Net *saved_unpack_net(const json_t *packed, GError **error);

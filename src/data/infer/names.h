/* This header has moved. */
#include "data/names.h"

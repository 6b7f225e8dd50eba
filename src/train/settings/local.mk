libmlpscope_a_SOURCES += src/train/settings/defaults.c src/train/settings/defaults.h
libmlpscope_a_SOURCES += src/train/settings/json.c src/train/settings/json.h
libmlpscope_a_SOURCES += src/train/settings/nudge.c
libmlpscope_a_SOURCES += src/train/settings/options.c src/train/settings/options.h
libmlpscope_a_SOURCES += src/train/settings/settings.c src/train/settings/settings.h
libmlpscope_a_SOURCES += src/train/settings/shape.c src/train/settings/shape.h
libmlpscope_a_SOURCES += src/train/settings/table.c
libmlpscope_a_SOURCES += src/train/settings/value.c src/train/settings/value.h

check_PROGRAMS += tests/train/settings/test_defaults
check_PROGRAMS += tests/train/settings/test_settings

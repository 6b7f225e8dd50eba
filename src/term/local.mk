libmlpscope_a_SOURCES += src/term/connection.c src/term/connection.h
libmlpscope_a_SOURCES += src/term/graphics.c src/term/graphics.h
libmlpscope_a_SOURCES += src/term/input.c src/term/input.h
libmlpscope_a_SOURCES += src/term/key.c src/term/key.h
libmlpscope_a_SOURCES += src/term/output.c src/term/output.h
libmlpscope_a_SOURCES += src/term/palette.c src/term/palette.h
libmlpscope_a_SOURCES += src/term/rescue.c src/term/rescue.h
libmlpscope_a_SOURCES += src/term/signals.c src/term/signals.h
libmlpscope_a_SOURCES += src/term/terminal.c src/term/terminal.h

libmlpscope_a_SOURCES += src/term/canvas/canvas.c src/term/canvas/canvas.h
libmlpscope_a_SOURCES += src/term/canvas/cell.h
libmlpscope_a_SOURCES += src/term/canvas/dots.c
libmlpscope_a_SOURCES += src/term/canvas/ink.c src/term/canvas/ink.h
libmlpscope_a_SOURCES += src/term/canvas/rect.c src/term/canvas/rect.h
libmlpscope_a_SOURCES += src/term/canvas/spelling.c src/term/canvas/spelling.h
libmlpscope_a_SOURCES += src/term/canvas/text.c

check_PROGRAMS += tests/term/canvas/test_canvas
check_PROGRAMS += tests/term/test_input
check_PROGRAMS += tests/term/test_output

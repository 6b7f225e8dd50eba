libmlpscope_a_SOURCES += src/term/canvas.c src/term/canvas.h
libmlpscope_a_SOURCES += src/term/canvas_dots.c
libmlpscope_a_SOURCES += src/term/canvas_text.c
libmlpscope_a_SOURCES += src/term/cell.h
libmlpscope_a_SOURCES += src/term/connection.c src/term/connection.h
libmlpscope_a_SOURCES += src/term/graphics.c src/term/graphics.h
libmlpscope_a_SOURCES += src/term/ink.c src/term/ink.h
libmlpscope_a_SOURCES += src/term/input.c src/term/input.h
libmlpscope_a_SOURCES += src/term/key.c src/term/key.h
libmlpscope_a_SOURCES += src/term/palette.c src/term/palette.h
libmlpscope_a_SOURCES += src/term/rect.c src/term/rect.h
libmlpscope_a_SOURCES += src/term/rescue.c src/term/rescue.h
libmlpscope_a_SOURCES += src/term/signals.c src/term/signals.h
libmlpscope_a_SOURCES += src/term/spelling.c src/term/spelling.h
libmlpscope_a_SOURCES += src/term/terminal.c src/term/terminal.h

check_PROGRAMS += tests/term/test_canvas
check_PROGRAMS += tests/term/test_input

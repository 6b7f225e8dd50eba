libmlpscope_a_SOURCES += src/data/builtin.c src/data/builtin.h
libmlpscope_a_SOURCES += src/data/dataset.c src/data/dataset.h
libmlpscope_a_SOURCES += src/data/describe.c src/data/describe.h
libmlpscope_a_SOURCES += src/data/findings.c src/data/findings.h
libmlpscope_a_SOURCES += src/data/limits.h
libmlpscope_a_SOURCES += src/data/names.c src/data/names.h
libmlpscope_a_SOURCES += src/data/options.h
libmlpscope_a_SOURCES += src/data/problem.c src/data/problem.h
libmlpscope_a_SOURCES += src/data/table.c src/data/table.h

libmlpscope_a_SOURCES += src/data/formats/arff.c
libmlpscope_a_SOURCES += src/data/formats/fann.c
libmlpscope_a_SOURCES += src/data/formats/format.h
libmlpscope_a_SOURCES += src/data/formats/idx.c
libmlpscope_a_SOURCES += src/data/formats/libsvm.c
libmlpscope_a_SOURCES += src/data/formats/number.c src/data/formats/number.h
libmlpscope_a_SOURCES += src/data/formats/read.c src/data/formats/read.h
libmlpscope_a_SOURCES += src/data/formats/reading.c src/data/formats/reading.h
libmlpscope_a_SOURCES += src/data/formats/unpack.c src/data/formats/unpack.h

libmlpscope_a_SOURCES += src/data/formats/csv/chunk.c src/data/formats/csv/chunk.h
libmlpscope_a_SOURCES += src/data/formats/csv/delimited.c
libmlpscope_a_SOURCES += src/data/formats/csv/fields.c src/data/formats/csv/fields.h
libmlpscope_a_SOURCES += src/data/formats/csv/footer.c src/data/formats/csv/footer.h
libmlpscope_a_SOURCES += src/data/formats/csv/header.c src/data/formats/csv/header.h
libmlpscope_a_SOURCES += src/data/formats/csv/header_guess.c src/data/formats/csv/header_guess.h
libmlpscope_a_SOURCES += src/data/formats/csv/number_format.c src/data/formats/csv/number_format.h
libmlpscope_a_SOURCES += src/data/formats/csv/orange.c src/data/formats/csv/orange.h
libmlpscope_a_SOURCES += src/data/formats/csv/preview.c src/data/formats/csv/preview.h
libmlpscope_a_SOURCES += src/data/formats/csv/rows.c src/data/formats/csv/rows.h

libmlpscope_a_SOURCES += src/data/formats/xlsx/sheet.c src/data/formats/xlsx/sheet.h
libmlpscope_a_SOURCES += src/data/formats/xlsx/workbook.c src/data/formats/xlsx/workbook.h
libmlpscope_a_SOURCES += src/data/formats/xlsx/xml.c src/data/formats/xlsx/xml.h

libmlpscope_a_SOURCES += src/data/infer/dates.c src/data/infer/dates.h
libmlpscope_a_SOURCES += src/data/infer/groups.c src/data/infer/groups.h
libmlpscope_a_SOURCES += src/data/infer/kinds.c src/data/infer/kinds.h
libmlpscope_a_SOURCES += src/data/infer/levels.c src/data/infer/levels.h
libmlpscope_a_SOURCES += src/data/infer/other_targets.c src/data/infer/other_targets.h
libmlpscope_a_SOURCES += src/data/infer/roles.c src/data/infer/roles.h
libmlpscope_a_SOURCES += src/data/infer/summary.c src/data/infer/summary.h
libmlpscope_a_SOURCES += src/data/infer/target.c src/data/infer/target.h
libmlpscope_a_SOURCES += src/data/infer/twins.c src/data/infer/twins.h

libmlpscope_a_SOURCES += src/data/input/archive.c src/data/input/archive.h
libmlpscope_a_SOURCES += src/data/input/input.c src/data/input/input.h
libmlpscope_a_SOURCES += src/data/input/source.c src/data/input/source.h
libmlpscope_a_SOURCES += src/data/input/span.c src/data/input/span.h
libmlpscope_a_SOURCES += src/data/input/unsupported.c src/data/input/unsupported.h

libmlpscope_a_SOURCES += src/data/prepare/derived.c src/data/prepare/derived.h
libmlpscope_a_SOURCES += src/data/prepare/encoder.c src/data/prepare/encoder.h
libmlpscope_a_SOURCES += src/data/prepare/entry.c src/data/prepare/entry.h
libmlpscope_a_SOURCES += src/data/prepare/feature.c src/data/prepare/feature.h
libmlpscope_a_SOURCES += src/data/prepare/formula.c src/data/prepare/formula.h
libmlpscope_a_SOURCES += src/data/prepare/match.c src/data/prepare/match.h
libmlpscope_a_SOURCES += src/data/prepare/model.h
libmlpscope_a_SOURCES += src/data/prepare/model_read.c
libmlpscope_a_SOURCES += src/data/prepare/model_write.c
libmlpscope_a_SOURCES += src/data/prepare/outliers.c src/data/prepare/outliers.h
libmlpscope_a_SOURCES += src/data/prepare/split.c src/data/prepare/split.h
libmlpscope_a_SOURCES += src/data/prepare/weights.c src/data/prepare/weights.h

check_PROGRAMS += tests/data/formats/csv/test_delimited
check_PROGRAMS += tests/data/formats/test_formats
check_PROGRAMS += tests/data/formats/test_number
check_PROGRAMS += tests/data/formats/test_unpack
check_PROGRAMS += tests/data/infer/test_roles
check_PROGRAMS += tests/data/prepare/test_derived
check_PROGRAMS += tests/data/prepare/test_encoder
check_PROGRAMS += tests/data/prepare/test_entry
check_PROGRAMS += tests/data/prepare/test_predict
check_PROGRAMS += tests/data/prepare/test_split
check_PROGRAMS += tests/data/test_findings
check_PROGRAMS += tests/data/test_problem
THREAD_TESTS += tests/data/formats/csv/test_delimited
THREAD_TESTS += tests/data/test_problem

EMBEDDED += data/sets/cancer.csv
EMBEDDED += data/sets/diabetes.csv
EMBEDDED += data/sets/digits.csv
EMBEDDED += data/sets/encoder.csv
EMBEDDED += data/sets/exam.csv
EMBEDDED += data/sets/iris.csv
EMBEDDED += data/sets/linnerud.csv
EMBEDDED += data/sets/mazur.csv
EMBEDDED += data/sets/penguins.csv
EMBEDDED += data/sets/wine.csv
EMBEDDED += data/sets/xor.csv

nobase_dist_doc_DATA += data/CREDITS.md

tests_libsupport_a_SOURCES += tests/data/support.c tests/data/support.h

nobase_dist_doc_DATA += docs/code.md
nobase_dist_doc_DATA += docs/data.md
nobase_dist_doc_DATA += docs/defaults.md
nobase_dist_doc_DATA += docs/experiments.md
nobase_dist_doc_DATA += docs/figures.md
nobase_dist_doc_DATA += docs/lessons.md
nobase_dist_doc_DATA += docs/mathematics.md
nobase_dist_doc_DATA += docs/overview.png
nobase_dist_doc_DATA += docs/screen.md
nobase_dist_doc_DATA += docs/speed.md
nobase_dist_doc_DATA += docs/step.png
nobase_dist_doc_DATA += docs/teaching.md
nobase_dist_doc_DATA += docs/training.md
nobase_dist_doc_DATA += docs/worksheets.md

check_PROGRAMS += tests/docs/test_bootstrap
check_PROGRAMS += tests/docs/test_examples
